"""Changing named graphs, while keeping the default graph their set union."""

from collections.abc import Iterable, Mapping

from pyoxigraph import DefaultGraph, NamedNode, Quad, RdfFormat, Store

from redolent.graph.terms import PROLOGUE

# Below this, a transaction is quicker than the files that a bulk load makes.
_BULK_ABOVE_CHARACTERS = 100_000


def replace_graphs(store: Store, graphs: Mapping[str, str | None]) -> set[str]:
    """Give each graph that Turtle, or drop it for None. Return the subjects that lost triples."""
    lost: set[str] = set()
    for name in graphs:
        if store.contains_named_graph(NamedNode(name)):
            rows = store.query(f"SELECT DISTINCT ?s {{ GRAPH <{name}> {{ ?s ?p ?o }} }}")
            lost.update(row[0].value for row in rows if isinstance(row[0], NamedNode))  # type: ignore[union-attr,index]
            store.update(
                f"""DELETE {{ ?s ?p ?o }} WHERE {{
                    GRAPH <{name}> {{ ?s ?p ?o }}
                    FILTER NOT EXISTS {{ GRAPH ?other {{ ?s ?p ?o }} FILTER (?other != <{name}>) }}
                }}"""
            )
            store.remove_graph(NamedNode(name))
    trig = "".join(
        f"<{name}> {{\n{turtle}}}\n{turtle}" for name, turtle in graphs.items() if turtle
    )
    load = store.bulk_load if len(trig) > _BULK_ABOVE_CHARACTERS else store.load
    load(PROLOGUE + trig, RdfFormat.TRIG, lenient=True)
    for name, turtle in graphs.items():
        if turtle == "":
            store.add_graph(NamedNode(name))
    return lost
