"""RDF for annotations that are not in a store."""

from collections.abc import Iterable
from typing import IO

from pyoxigraph import RdfFormat, parse, serialize

from redolent.graph import iris
from redolent.graph.document import document_turtle
from redolent.graph.record import Record
from redolent.graph.rights import Rights
from redolent.graph.terms import PROLOGUE, prefixes_for
from redolent.vocab.vocabulary import BUILT_IN, Vocabulary


def write_rdf(
    records: Iterable[Record],
    base: str,
    syntax: RdfFormat,
    file: IO[bytes],
    vocabulary: Vocabulary = BUILT_IN,
) -> None:
    """The triples that ingesting would give; in N-Quads, each document's are in its own graph."""

    def trig(record: Record) -> str:
        turtle = "".join(document_turtle(record, vocabulary, base, Rights()))
        graph = iris.graph_of(base + iris.document_path(record.key))
        return f"<{graph}> {{\n{turtle}}}" if syntax == RdfFormat.N_QUADS else turtle

    quads = (quad for r in records for quad in parse(PROLOGUE + trig(r), RdfFormat.TRIG))
    serialize(quads, file, syntax, prefixes=prefixes_for(syntax))
