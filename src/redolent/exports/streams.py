"""A store as one file: RDF, or a table with a row for each sentence."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from pyoxigraph import Quad, RdfFormat, serialize

from redolent.errors import InputError
from redolent.exports.sorting import LineSorter
from redolent.exports.table_files import TABLE_FORMATS
from redolent.exports.tables import FLAT, Rows
from redolent.graph.terms import RDF_FORMATS
from redolent.progress import Progress, silent
from redolent.store import revisions
from redolent.store.catalogue import open_catalogue
from redolent.store.dumping import dump_graphs
from redolent.store.generations import Snapshot

_FORMATS = (*RDF_FORMATS, *TABLE_FORMATS, "tva")


def export(store: Path, file: IO[bytes], format: str) -> None:
    if format not in _FORMATS:
        raise InputError(f"unknown format '{format}'; the formats are {', '.join(_FORMATS)}")
    with Snapshot(store) as held:
        if format in ("nq", "nt"):
            write_sorted(held, file, RDF_FORMATS[format])
        elif format in RDF_FORMATS:
            dump_graphs(held.graph, file, RDF_FORMATS[format])
        elif format in TABLE_FORMATS:
            with TABLE_FORMATS[format](file, FLAT) as add:
                for rows in document_rows(held):
                    add(rows.flat())
        else:
            from redolent.exports.tva import write_tva

            with open_catalogue(store, held.manifest.generation) as records:
                write_tva(map(records.get, records.sources()), held.manifest.base, file)


def write_sorted(
    held: Snapshot, file: IO[bytes], syntax: RdfFormat, more: Iterable[Quad] = ()
) -> None:
    with LineSorter() as lines:
        dump_graphs(held.graph, lines, syntax)  # type: ignore[arg-type]
        serialize(more, lines, syntax)  # type: ignore[arg-type]
        lines.write_to(file)


def document_rows(held: Snapshot, progress: Progress = silent) -> Iterator[Rows]:
    manifest = held.manifest
    with open_catalogue(held.path, manifest.generation) as records:
        vocabulary = revisions.load(records, manifest.vocabulary, manifest.base)
        keys = sorted(records.sources())
        for done, key in enumerate(keys, 1):
            yield Rows(records.get(key), manifest, vocabulary)
            progress("Tables", done, len(keys))
