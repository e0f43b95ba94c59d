"""Changing named graphs, while keeping the default graph their set union."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pyoxigraph import DefaultGraph, NamedNode, Quad, RdfFormat, Store

from redolent.graph.iris import is_generated
from redolent.graph.terms import PROLOGUE

# Below this, a transaction is quicker than the files that a bulk load makes.
_BULK_ABOVE_CHARACTERS = 100_000
_BULK_ABOVE_QUADS = 1_000


def drop_graphs(store: Store, names: Iterable[str]) -> set[str]:
    """Return the subjects that lost triples."""
    lost: set[str] = set()
    for graph in map(NamedNode, names):
        if store.contains_named_graph(graph):
            subjects = (quad.subject for quad in store.quads_for_pattern(None, None, None, graph))
            lost |= {subject.value for subject in subjects if isinstance(subject, NamedNode)}
            # As one update, which is twice as quick as removing quad by quad.
            store.update(
                f"DELETE {{ ?s ?p ?o }} WHERE {{ GRAPH {graph} {{ ?s ?p ?o }} FILTER NOT EXISTS"
                f" {{ GRAPH ?other {{ ?s ?p ?o }} FILTER (?other != {graph}) }} }};"
                f" DROP GRAPH {graph}"
            )
    return lost


def load_graphs(store: Store, graphs: Mapping[str, str]) -> None:
    """Add to each graph its Turtle."""
    trig = "".join(f"<{name}> {{\n{turtle}}}\n{turtle}" for name, turtle in graphs.items())
    load = store.bulk_load if len(trig) > _BULK_ABOVE_CHARACTERS else store.load
    load(PROLOGUE + trig, RdfFormat.TRIG, lenient=True)


def own_graph_names(store: Store, base: str) -> list[NamedNode]:
    """The graphs that users wrote, as against those that Redolent generates."""
    graphs = (NamedNode(graph.value) for graph in store.named_graphs())
    return [graph for graph in graphs if not is_generated(graph.value, base)]


def add_quads(store: Store, quads: Sequence[Quad]) -> None:
    extend = store.bulk_extend if len(quads) > _BULK_ABOVE_QUADS else store.extend
    extend(each for quad in quads for each in (quad, _mirrored(quad)))


def remove_quads(store: Store, quads: Sequence[Quad]) -> set[str]:
    """Return the IRIs that were their subjects."""
    for quad in quads:
        store.remove(quad)
        if not any(holders(store, quad)):
            store.remove(_mirrored(quad))
    return {quad.subject.value for quad in quads if isinstance(quad.subject, NamedNode)}


def holders(store: Store, quad: Quad) -> Iterator[Quad]:
    """The quad's triple, in each named graph that has it."""
    found = store.quads_for_pattern(quad.subject, quad.predicate, quad.object)
    return (each for each in found if not isinstance(each.graph_name, DefaultGraph))


def _mirrored(quad: Quad) -> Quad:
    return Quad(quad.subject, quad.predicate, quad.object)
