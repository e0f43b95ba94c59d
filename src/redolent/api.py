"""The Python interface to a store. The command line is a thin front over this."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self

from pyoxigraph import NamedNode

from redolent.errors import InputError, QueryError
from redolent.graph import iris
from redolent.graph.terms import PROLOGUE, tidy
from redolent.progress import Progress, silent
from redolent.query import jobs
from redolent.query.canned import canned_query
from redolent.query.pool import Pool, Result
from redolent.query.table import Table
from redolent.settings import Settings
from redolent.store.catalogue import KeyTuple
from redolent.store.manifest import read_manifest
from redolent.store.status import Status, read_status
from redolent.store.writer import Writer, open_writer

if TYPE_CHECKING:
    from redolent.annotation import Options, PathLike
    from redolent.corpus.files import Messages
    from redolent.curation.api import Curator
    from redolent.ingestion import IngestReport
    from redolent.moods.recommending import Recommender
    from redolent.publishing.copying import PublishReport

# The methods that write import what they need themselves: a query should not wait for ONNX Runtime.


class KnowledgeGraph:
    """A store on disk. The first `ingest` or `import_rdf` makes it."""

    def __init__(self, store: str | Path = "kg", settings: Settings | None = None) -> None:
        self.path = Path(store)
        self.settings = settings or Settings.load()
        self._recommender: Recommender | None = None

    @cached_property
    def _pool(self) -> Pool:
        read_manifest(self.path)
        return Pool(self.path, self.settings)

    @contextmanager
    def _writing(
        self, progress: Progress, create: bool = False, base: str | None = None
    ) -> Iterator[Writer]:
        from redolent.store.documents import bring_up_to_date
        from redolent.store.enrichment import prune_enrichment

        base = base and iris.checked_base(base)
        with open_writer(self.path, create, base) as writer:
            if create and base and base != writer.manifest.base:
                raise InputError(
                    f"{self.path} has the base {writer.manifest.base}; 'redolent rebase' changes it"
                )
            bring_up_to_date(writer, base, progress)
            yield writer
            prune_enrichment(writer)
            writer.finish()

    def ingest(
        self,
        paths: PathLike | Iterable[PathLike],
        options: Options | None = None,
        *,
        collection: str | None = None,
        metadata: PathLike | None = None,
        base: str | None = None,
        prune: bool = False,
        progress: Progress = silent,
    ) -> IngestReport:
        """Annotate and store what is new or changed. Files left out are in the `errors`."""
        from redolent.annotation import Options, as_paths
        from redolent.corpus.files import find_files, folder_name
        from redolent.ingestion import Ingestion, IngestReport

        report, given = IngestReport(), as_paths(paths)
        options = options or Options()
        if collection is not None and not (collection := tidy(collection)):
            raise InputError("the collection's name is empty")
        files = find_files(given, Path(metadata) if metadata else None, options.input, report)
        options = replace(options, settings=options.settings or self.settings)
        if files:
            report.notes += options.annotator.notes()
            with self._writing(progress, create=True, base=base) as writer:
                if writer.vocabulary.markers:
                    options = replace(options, vocabulary=writer.vocabulary)
                ingestion = Ingestion(writer, collection, options, report)
                ingestion.run(files, progress)
                for folder in given:
                    ingestion.settle_vanished(folder, collection or folder_name(folder), prune)
        return report

    def import_rdf(
        self, paths: PathLike | Iterable[PathLike], progress: Progress = silent
    ) -> Messages:
        """Put each RDF file in a named graph of its own, in place of its earlier import."""
        return self.import_files(paths, progress=progress)

    def import_files(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        collection: str | None = None,
        annotator: str | None = None,
        metadata: PathLike | None = None,
        progress: Progress = silent,
    ) -> Messages:
        """Import RDF, and people's annotations (WebAnno TSV, tables), which the options are for."""
        from redolent.annotation import as_paths
        from redolent.store.importing import import_files

        files = as_paths(paths)
        if files and not any(file.exists() for file in files):
            raise InputError(f"{files[0]}: no such file")
        with self._writing(progress, create=True) as writer:
            return import_files(
                writer,
                files,
                progress,
                collection=collection,
                annotator=annotator,
                metadata=Path(metadata) if metadata else None,
            )

    def enrich(self, refresh: bool = False, progress: Progress = silent) -> Messages:
        """Ask Wikidata about the linked concepts, and keep its answers in a graph of their own."""
        from redolent.corpus.files import Messages
        from redolent.remote.wikidata import Wikidata
        from redolent.store.enrichment import enrichment_graph, put_enrichment

        linked = self.select(PROLOGUE + "SELECT DISTINCT ?concept { ?concept rdl:title ?title }")
        if not linked.rows:
            raise InputError(f"{self.path} has no concepts yet; ingest texts with that layer")
        triples = Wikidata(self.settings, refresh, progress).triples(
            [str(r["concept"]) for r in linked]
        )
        with self._writing(progress) as writer:
            graph = enrichment_graph(writer)
            put_enrichment(writer, triples)
        count = f"{len(set(triples)):,} triples about {len(linked):,} concepts"
        return Messages(notes=[f"{count} in {graph.value}"])

    def study(
        self, name: str, out: PathLike | None = None, progress: Progress = silent, **options: Any
    ) -> dict[str, Any]:
        """Run a study, put its findings in the graph, and with `out` write its report there."""
        from redolent.store.findings import put_findings
        from redolent.studies import run_study

        outcome = run_study(name, self.path, options, progress)
        if out:
            outcome.save(Path(out))
        with self._writing(progress) as writer:
            put_findings(writer, outcome.findings, outcome.html)
        return outcome.result

    def recommend(
        self,
        like: str | Iterable[str] = (),
        moods: str | Iterable[str] = (),
        collection: str | None = None,
        limit: int = 10,
    ) -> Table:
        """Documents like one or several others (by id, title or IRI), or with some moods."""
        from redolent.moods.recommending import Recommender

        known = self._recommender
        if not known or known.version != read_manifest(self.path).version:
            known = self._recommender = Recommender(self.path)
        liked = [like] if isinstance(like, str) else list(like)
        names = (moods if isinstance(moods, str) else ",".join(moods)).split(",")
        return known.recommend(liked, list(filter(None, map(tidy, names))), collection, limit)

    @property
    def vocab(self) -> Curator:
        """For looking at the vocabularies, and extending them."""
        from redolent.curation.api import Curator

        return Curator(self.path, self._writing)

    def correct(
        self,
        action: str,
        layer: str,
        sentence: str,
        by: str,
        *,
        words: str | None = None,
        role: str | None = None,
        label: str | None = None,
        was: str | None = None,
        collection: str | None = None,
    ) -> int:
        """Accept, reject, relabel or add an annotation of a sentence: its IRI, or 'a.txt:12'."""
        from redolent.curation.correcting import correct
        from redolent.layers.corrections import Correction

        details = (tidy(each or "") or None for each in (words, role, label, was))
        asked = Correction("", 0, layer, action, tidy(by), "", *details)
        with self._writing(silent) as writer:
            return correct(writer, sentence, collection, asked)

    def corrections(self) -> Table:
        from redolent.curation.correcting import COLUMNS, listed
        from redolent.studies.corpus import Corpus

        return Table(
            COLUMNS, [row for record in Corpus(self.path).records for row in listed(record)]
        )

    def corrected_sentences(self) -> list[dict[str, Any]]:
        """As training data."""
        from redolent.curation.correcting import examples
        from redolent.studies.corpus import Corpus

        corpus = Corpus(self.path)
        return [each for record in corpus.records for each in examples(record, corpus.vocabulary)]

    def remove(
        self, documents: Iterable[str] = (), collection: str | None = None
    ) -> list[KeyTuple]:
        """Remove documents by id or IRI, or, with none named, the whole collection."""
        from redolent.store.documents import find_documents, remove_document

        with self._writing(silent) as writer:
            keys = find_documents(
                writer, [documents] if isinstance(documents, str) else [*documents], collection
            )
            for key in keys:
                remove_document(writer, key)
        return keys

    def remove_graph(self, graph: str) -> None:
        """Remove a graph that was imported or uploaded."""
        self._pool.run(jobs.Job("delete", graph))

    def backup(self, file: str | Path) -> None:
        """Write the store as it is now to a new zip file. Others may read and write meanwhile."""
        from redolent.store.backups import back_up

        back_up(self.path, Path(file))

    def restore(self, file: str | Path, replace: bool = False) -> Path | None:
        """Make this store from a backup. One that it replaces moves to the folder returned."""
        from redolent.store.backups import restore

        return restore(Path(file), self.path, replace)

    def publish(
        self, url: str, replace: bool = False, progress: Progress = silent
    ) -> PublishReport:
        """Copy what changed to a Graph Store Protocol address; with `replace`, everything."""
        from redolent.publishing.copying import publish

        return publish(self.path, url, self.settings, replace, progress)

    def rebase(self, base: str, progress: Progress = silent) -> None:
        """Publish under another base IRI. Nothing is annotated again."""
        with self._writing(progress, base=iris.checked_base(base)):
            pass

    def set_rights(
        self,
        collection: str,
        *,
        licence: str | None = None,
        attribution: str | None = None,
        withhold_text: bool | None = None,
        progress: Progress = silent,
    ) -> None:
        """Change the terms given, and keep the others. A collection need not have documents yet."""
        from redolent.store.documents import set_rights

        try:
            licence = licence and NamedNode(licence).value
        except ValueError:
            raise InputError(f"the licence must be an IRI, not '{licence}'") from None
        attribution = attribution and tidy(attribution)
        given = {"licence": licence, "attribution": attribution, "withhold_text": withhold_text}
        changes = {name: value for name, value in given.items() if value is not None}
        with self._writing(progress) as writer:
            rights = replace(writer.manifest.rights_of(tidy(collection)), **changes)  # type: ignore[arg-type]
            set_rights(writer, tidy(collection), rights, progress)

    def query(self, name: str, /, **parameters: object) -> Table:
        """Run a canned query."""
        return self.select(canned_query(name, self.settings.queries).bind(parameters))

    def select(self, sparql: str) -> Table:
        """Run a SELECT or ASK query."""
        result = self.run(sparql)
        content = result.read()
        if result.media_type != jobs.JSON_RESULTS:
            raise QueryError("this query gives triples, not rows; use run()")
        return Table.from_sparql_json(content)

    def run(self, sparql: str) -> Result:
        """Run any query, within the settings' limits. Its result is SPARQL JSON or Turtle."""
        return self._pool.run(jobs.Job("query", sparql))

    def status(self) -> Status:
        return read_status(self.path)

    def export(self, file: IO[bytes], format: str = "nq") -> None:
        """Write the store as nq, nt, ttl, jsonld, csv, parquet (a row a sentence) or tva."""
        from redolent.exports.streams import export

        export(self.path, file, format)

    def deposit(
        self, folder: str | Path, tables: str = "csv", progress: Progress = silent
    ) -> Messages:
        """Fill a new folder for a repository: sorted N-Quads, VoID, and csv or parquet tables."""
        from redolent.exports.deposit import deposit

        return deposit(self.path, Path(folder), tables, progress)

    def serve(self, host: str = "127.0.0.1", port: int = 8000) -> None:
        """Serve until interrupted."""
        from redolent.web.server import serve

        serve(self.path, self.settings, host, port)

    def close(self) -> None:
        """Stop the query workers. They also stop when this object is collected."""
        if pool := vars(self).pop("_pool", None):
            pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
