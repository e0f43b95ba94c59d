"""The whole graph as a file."""

from typing import IO

from pyoxigraph import DefaultGraph, RdfFormat, Store, serialize

from redolent.graph.terms import prefixes_for


def dump_graphs(store: Store, file: IO[bytes], syntax: RdfFormat) -> None:
    """N-Quads keep the named graphs, without their mirror; other formats have each triple once."""
    if syntax == RdfFormat.N_QUADS:
        for graph in sorted(store.named_graphs(), key=str):
            serialize(store.quads_for_pattern(None, None, None, graph), file, syntax)
    else:
        triples = store.quads_for_pattern(None, None, None, DefaultGraph())
        serialize(triples, file, syntax, prefixes=prefixes_for(syntax))
