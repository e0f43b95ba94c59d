"""A process that runs one job at a time and may be killed at any moment: a line in, a line out."""

import gzip
import json
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.parsers import expat

from pyoxigraph import NamedNode, QueryResultsFormat, QueryTriples, RdfFormat, parse, serialize

from redolent.errors import QueryError, RedolentError
from redolent.graph.iris import own_default_graph
from redolent.graph.terms import prefixes_for
from redolent.query.guard import guarded
from redolent.query.jobs import Job
from redolent.store.dumping import dump_graphs
from redolent.store.generations import Snapshot
from redolent.store.manifest import read_manifest

if TYPE_CHECKING:
    from redolent.query.relay import Relay
    from redolent.store.own_graphs import OwnGraphs

# The parser lists every range of characters that could have come next.
_EXPECTED_CHARACTERS = re.compile(r", \[.*", re.DOTALL)
Reply = dict[str, Any]
_WRITER_WAIT_SECONDS = 10.0


class Worker:
    def __init__(self, store: Path, allowed: list[str]) -> None:
        self._store, self._allowed = store, allowed
        self._snapshot: Snapshot | None = None
        self._relay: Relay | None = None

    def current(self) -> Snapshot:
        if self._snapshot is None or self._snapshot.manifest != read_manifest(self._store):
            old, self._snapshot = self._snapshot, Snapshot(self._store)
            if old:
                old.close()
        return self._snapshot

    def _route(self, endpoint: str, must_be_allowed: bool) -> str:
        if self._relay is None:
            from redolent.query.relay import Relay

            self._relay = Relay(self._allowed)
        return self._relay.route(endpoint, must_be_allowed)

    def answer(self, job: Job, out: Path) -> Reply:
        if self._relay:
            self._relay.reset()
        try:
            if job.writes:
                return self._write(job)
            snapshot = self.current()
            media_type = getattr(self, f"_{job.kind}")(job, snapshot, out)
            if media_type.endswith("xml"):
                _check_xml(out)
            return {"media_type": media_type, "version": snapshot.manifest.version}
        except RedolentError as error:
            failure = error
        except SyntaxError as error:
            failure = QueryError(f"syntax: {_EXPECTED_CHARACTERS.sub('', str(error.msg))[:400]}")
        except ValueError as error:
            failure = QueryError(str(error))
        except (OSError, RuntimeError) as error:
            failure = (self._relay and self._relay.failure) or QueryError(f"failed: {error}", 422)
        except Exception as error:  # Nobody reads a worker's traceback, so the caller is told.
            failure = QueryError(f"a fault in Redolent: {error!r}", 500)
        return {"error": str(failure), "status": failure.status}

    def _query(self, job: Job, snapshot: Snapshot, out: Path) -> str:
        base = snapshot.manifest.base
        dataset: dict[str, Any] = {}
        if job.default_graphs or job.named_graphs:
            dataset = dict(zip(("default_graph", "named_graphs"), _dataset(job), strict=True))
        query = guarded(job.text, base, self._route)
        result = snapshot.graph.query(query, base_iri=base, **dataset)
        if isinstance(result, QueryTriples):
            return _write_triples(result, job, out)
        if not job.solutions_type:
            raise QueryError("no acceptable format: ask for SPARQL JSON, XML, CSV or TSV", 406)
        result.serialize(out, QueryResultsFormat.from_media_type(job.solutions_type))
        return job.solutions_type

    def _graph(self, job: Job, snapshot: Snapshot, out: Path) -> str:
        graph = NamedNode(job.text or own_default_graph(snapshot.manifest.base))
        if job.text and not snapshot.graph.contains_named_graph(graph):
            raise QueryError(f"there is no graph {graph}", 404)
        quads = snapshot.graph.quads_for_pattern(None, None, None, graph)
        return _write_triples((quad.triple for quad in quads), job, out)

    def _dump(self, job: Job, snapshot: Snapshot, out: Path) -> str:
        with gzip.open(out, "wb", compresslevel=3) as file:
            dump_graphs(snapshot.graph, file, _rdf_format(job.triples_type))  # type: ignore[arg-type]
        return "application/gzip"

    @contextmanager
    def _own_graphs(self) -> Iterator[OwnGraphs]:
        from redolent.store.own_graphs import OwnGraphs
        from redolent.store.writer import open_writer

        with open_writer(self._store, wait=_WRITER_WAIT_SECONDS) as writer:
            yield OwnGraphs(writer)
            writer.commit()

    def _write(self, job: Job) -> Reply:
        from redolent.query.updates import run_update

        with self._own_graphs() as graphs:
            if job.kind == "update":
                run_update(job.text, graphs, _dataset(job), self._route)
                return {}
            graph = graphs.writable(NamedNode(job.text) if job.text else graphs.default)
            existed = not job.text or graphs.store.contains_named_graph(graph)
            if job.kind == "delete" and not existed:
                raise QueryError(f"there is no graph {graph}", 404)
            if job.kind != "post":
                graphs.drop(graph)
            for media_type, text in job.uploads:
                syntax = _rdf_format(media_type)
                options: dict[str, Any] = {"without_named_graphs": True, "rename_blank_nodes": True}
                graphs.add_to(graph, parse(text, syntax, base_iri=graph.value, **options))
            return {"created": not existed}


def _dataset(job: Job) -> tuple[list[NamedNode], list[NamedNode]]:
    default, named = (dict.fromkeys(names) for names in (job.default_graphs, job.named_graphs))
    return list(map(NamedNode, default)), list(map(NamedNode, named))


def _rdf_format(media_type: str) -> RdfFormat:
    if (syntax := RdfFormat.from_media_type(media_type)) is None:
        raise QueryError(f"'{media_type}' is not an RDF media type", 415)
    return syntax


def _write_triples(triples: Any, job: Job, out: Path) -> str:
    if not job.triples_type:
        raise QueryError("no acceptable format: ask for Turtle, N-Triples, RDF/XML or JSON-LD", 406)
    syntax = _rdf_format(job.triples_type)
    if isinstance(triples, QueryTriples) and syntax != RdfFormat.TURTLE:
        triples.serialize(out, syntax)
    else:
        serialize(triples, out, syntax, prefixes=prefixes_for(syntax))
    return job.triples_type


def _check_xml(path: Path) -> None:
    """Imports can hold what XML cannot, such as a form feed, and Oxigraph writes it anyway."""
    try:
        with path.open("rb") as file:
            expat.ParserCreate(namespace_separator=" ").ParseFile(file)
    except expat.ExpatError:
        raise QueryError("XML cannot hold this result; ask for another format", 406) from None


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()
    worker = Worker(Path(sys.argv[1]), sys.argv[2:])
    with suppress(RedolentError):  # The first job will say what is wrong.
        _ = worker.current().graph
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin.buffer:
        fields, out = json.loads(line)
        print(json.dumps(worker.answer(Job(**fields), Path(out))), flush=True)
    os._exit(0)


if __name__ == "__main__":
    main()
