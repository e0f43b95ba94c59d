"""The graph of what Wikidata says, which must not outlast the texts that it was asked about."""

from collections.abc import Iterable

from pyoxigraph import DefaultGraph, NamedNode, Triple

from redolent.graph.terms import PREFIXES
from redolent.store.own_graphs import OwnGraphs
from redolent.store.writer import Writer

_TITLE, _ABOUT = NamedNode(PREFIXES["rdl"] + "title"), NamedNode(PREFIXES["schema"] + "about")


def enrichment_graph(writer: Writer) -> NamedNode:
    return NamedNode(f"{writer.manifest.base}enrichment/wikidata")


def put_enrichment(writer: Writer, triples: Iterable[Triple]) -> None:
    OwnGraphs(writer).replace(enrichment_graph(writer), triples)


def prune_enrichment(writer: Writer) -> None:
    """Keep what is about a concept that is still published, its article, or its classes."""
    graph = enrichment_graph(writer)
    if not writer.graph.contains_named_graph(graph):
        return
    writer.flush()
    held = OwnGraphs(writer).quads(graph)
    kept: set[object] = {
        q.subject for q in writer.graph.quads_for_pattern(None, _TITLE, None, DefaultGraph())
    }
    kept |= {q.object for q in held if q.predicate == _ABOUT and q.subject in kept}
    kept |= {q.subject for q in held if q.predicate == _ABOUT and q.object in kept}
    classes = {q.object for q in held if q.subject in kept}
    label = NamedNode(PREFIXES["rdfs"] + "label")
    put_enrichment(
        writer,
        (
            q.triple
            for q in held
            if q.subject in kept or (q.subject in classes and q.predicate == label)
        ),
    )
