"""A folder for a data repository: the graph, what it is and who may use it, and tidy tables."""

import gzip
import hashlib
import json
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pyoxigraph import NamedNode, Quad, RdfFormat, serialize

from redolent.corpus.files import Messages, listed
from redolent.errors import InputError
from redolent.exports.streams import document_rows, write_sorted
from redolent.exports.table_files import TABLE_FORMATS
from redolent.exports.tables import TABLES
from redolent.graph.terms import prefixes_for
from redolent.progress import Progress
from redolent.query.void import void_graph, void_query
from redolent.store.catalogue import open_catalogue
from redolent.store.generations import Snapshot
from redolent.store.mirror import own_graph_names

_GRAPH, _VOID = "graph.nq.gz", "void.ttl"


def deposit(store: Path, folder: Path, format: str, progress: Progress) -> Messages:
    if format not in TABLE_FORMATS:
        raise InputError(f"a folder's tables are {' or '.join(TABLE_FORMATS)}, not '{format}'")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists; give a new or empty folder")
    with Snapshot(store) as held:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".") as name:
            draft = Path(name)
            _write_tables(held, draft, format, progress)
            progress("Graph", 0, 1)
            _write_graph(held, draft)
            with open_catalogue(store, held.manifest.generation) as records:
                collections = sorted({key[0] for key in records.sources()})
            package = json.dumps(_package(held, collections, draft, format), indent=1)
            for file in list(draft.iterdir()):
                file.rename(folder / file.name)
            (folder / "datapackage.json").write_text(package + "\n", encoding="utf-8")
        return Messages(notes=_unclear_terms(held, collections))


def _write_tables(held: Snapshot, folder: Path, format: str, progress: Progress) -> None:
    with ExitStack() as stack:
        adders = {}
        for name, layout in TABLES.items():
            file = stack.enter_context((folder / f"{name}.{format}").open("wb"))
            adders[name] = stack.enter_context(TABLE_FORMATS[format](file, layout.columns))
        for rows in document_rows(held, progress):
            for name, add in adders.items():
                add(rows.of(name))


def _write_graph(held: Snapshot, folder: Path) -> None:
    found: Any = held.graph.query(void_query(held.manifest))
    void, home = sorted(set(found), key=str), NamedNode(void_graph(held.manifest.base))
    serialize(void, folder / _VOID, RdfFormat.TURTLE, prefixes=prefixes_for(RdfFormat.TURTLE))
    # With no time in it, one store always gives the same bytes.
    with gzip.GzipFile(folder / _GRAPH, "wb", compresslevel=3, mtime=0) as file:
        quads = (Quad(t.subject, t.predicate, t.object, home) for t in void)
        write_sorted(held, file, RdfFormat.N_QUADS, quads)  # type: ignore[arg-type]


def _package(held: Snapshot, collections: list[str], folder: Path, format: str) -> dict[str, Any]:
    """A Frictionless Data Package."""

    def resource(name: str, path: str, description: str, **more: object) -> dict[str, object]:
        with (folder / path).open("rb") as file:
            digest, size = hashlib.file_digest(file, "sha256").hexdigest(), file.tell()
        checked = {"bytes": size, "hash": f"sha256:{digest}"}
        return {"name": name, "path": path, "description": description, **checked, **more}

    tables = [
        resource(
            name,
            f"{name}.{format}",
            layout.description,
            schema={"fields": [{"name": n, "type": kind} for n, kind in layout.columns.items()]},
        )
        for name, layout in TABLES.items()
    ]
    terms = {name: held.manifest.rights_of(name) for name in collections}
    licences = [
        {"path": own.licence, "title": f"Of {n}"} for n, own in terms.items() if own.licence
    ]
    return {
        "name": "redolent-knowledge-graph",
        "description": f"Annotations made by Redolent {version('redolent')}.",
        "created": held.manifest.modified,
        **({"licenses": licences} if licences else {}),
        "sources": [
            {"title": f"{name}: {own.attribution}" if own.attribution else name}
            for name, own in terms.items()
        ],
        "resources": [
            resource("graph", _GRAPH, "The named graphs and their VoID, as sorted N-Quads."),
            resource("void", _VOID, "Counts, licences and model versions."),
            *tables,
        ],
    }


def _unclear_terms(held: Snapshot, collections: list[str]) -> list[str]:
    notes = []
    if unlicensed := [name for name in collections if not held.manifest.rights_of(name).licence]:
        notes.append(f"no licence is stated for {listed(unlicensed)}; 'redolent rights' sets one")
    if own := own_graph_names(held.graph, held.manifest.base):
        notes.append(f"{_GRAPH} has {len(own)} imported or uploaded graphs, on their makers' terms")
    return notes
