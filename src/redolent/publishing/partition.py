"""Which triples go to the outside store's shared graph.

Most stores count a triple once for each graph that has it, so we send none twice. What a
document's graph says of other things (its author, a concept's title), and whatever two graphs
have, goes to one shared graph, and stays there while any graph has it.
"""

from collections.abc import Collection, Iterable, Iterator
from io import BytesIO
from itertools import islice

from pyoxigraph import NamedNode, Quad, RdfFormat, Store, parse, serialize

from redolent.publishing.target import has_blank_node
from redolent.store.mirror import holders

_QUADS_AT_ONCE = 50_000


def shared_graph(base: str) -> str:
    return f"{base}publication/shared"


def lines_of(store: Store, graph: str) -> Iterator[bytes]:
    """N-Triples, in little memory."""
    quads = store.quads_for_pattern(None, None, None, NamedNode(graph))
    triples = (quad.triple for quad in quads)
    while text := serialize(islice(triples, _QUADS_AT_ONCE), format=RdfFormat.N_TRIPLES):
        yield from BytesIO(text)


def _quads(lines: Iterable[bytes]) -> Iterator[Quad]:
    return parse(b"".join(lines), RdfFormat.N_TRIPLES, lenient=True)


def _document_of(graph: str, base: str) -> str | None:
    return graph.removesuffix("/graph") if graph.startswith(f"{base}document/") else None


def to_share(store: Store, graph: str, base: str) -> set[bytes]:
    elsewhere = f"EXISTS {{ GRAPH ?other {{ ?s ?p ?o }} FILTER (?other != <{graph}>) }}"
    if document := _document_of(graph, base):
        own = (f'isIRI({v}) && STRSTARTS(STR({v}), "{document}")' for v in ("?s", "?o"))
        elsewhere = f"!({' || '.join(own)}) || {elsewhere}"
    found = store.query(
        f"CONSTRUCT {{ ?s ?p ?o }} {{ GRAPH <{graph}> {{ ?s ?p ?o }} FILTER ({elsewhere}) }}"
    )
    text: bytes = found.serialize(format=RdfFormat.N_TRIPLES)  # type: ignore[arg-type,assignment]
    return {line for line in BytesIO(text) if not has_blank_node(line)}


def former_homes(store: Store, lines: Collection[bytes], base: str) -> set[str]:
    """The graphs in which those triples went out, if they did before they were shared."""
    return {
        graph
        for line, quad in zip(lines, _quads(lines), strict=True)
        for graph in (str(holder.graph_name)[1:-1] for holder in holders(store, quad))
        if f"<{_document_of(graph, base) or ''}".encode() in line
    }


def vanished(store: Store, lines: Collection[bytes]) -> list[bytes]:
    return [line for line, quad in zip(lines, _quads(lines), strict=True) if quad not in store]
