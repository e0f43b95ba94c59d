"""A small graph in the outside store, which says whose copy is there and which graphs it has."""

from dataclasses import dataclass
from typing import Self

from pyoxigraph import Literal, NamedNode

from redolent.graph.terms import PREFIXES
from redolent.publishing.target import Target

_STORE, _STAMP = PREFIXES["prov"] + "wasDerivedFrom", PREFIXES["owl"] + "versionInfo"
_GRAPHS = PREFIXES["dct"] + "tableOfContents"
# A triple for each graph would pass the number of rows that stores answer with.
_NAMES_A_LITERAL = 1_000


def receipt_graph(base: str) -> str:
    return f"{base}publication/receipt"


@dataclass(frozen=True)
class Receipt:
    store: str
    stamp: str
    """New with each receipt, so a store that was emptied or rolled back has not the last one."""
    graphs: frozenset[str]

    @classmethod
    def read(cls, target: Target, base: str) -> Self | None:
        said: dict[str, list[str]] = {}
        for triple in target.read(receipt_graph(base)):
            if isinstance(triple.object, Literal | NamedNode):
                said.setdefault(triple.predicate.value, []).append(triple.object.value)
        if _STORE not in said or _STAMP not in said:
            return None
        graphs = frozenset(" ".join(said.get(_GRAPHS, [])).split(" ")) - {""}
        return cls(said[_STORE][0].removeprefix("urn:redolent:"), said[_STAMP][0], graphs)

    def write(self, target: Target, base: str) -> None:
        node, names = receipt_graph(base), sorted(self.graphs)
        statements = [f"<{_STORE}> <urn:redolent:{self.store}>", f'<{_STAMP}> "{self.stamp}"']
        statements += [
            f"<{_GRAPHS}> {Literal(' '.join(names[start : start + _NAMES_A_LITERAL]))}"
            for start in range(0, len(names), _NAMES_A_LITERAL)
        ]
        # As one piece, so that one request has it all.
        whole = "".join(f"<{node}> {each} .\n" for each in statements)
        target.write(node, [whole.encode()], replace=True)
