"""The terms on which a collection is published."""

from dataclasses import dataclass

from redolent.graph.iris import collection_path
from redolent.graph.terms import describe, literal


@dataclass(frozen=True)
class Rights:
    licence: str | None = None
    """The licence's IRI."""
    attribution: str | None = None
    withhold_text: bool = False


def collection_turtle(name: str, base: str, rights: Rights) -> str:
    """Part of each document's graph, so that the terms travel with whatever is harvested."""
    return describe(
        base + collection_path(name),
        f"a rdl:Collection ; rdfs:label {literal(name)}",
        rights.licence and f"dct:license <{rights.licence}>",
        rights.attribution and f"schema:creditText {literal(rights.attribution)}",
        "rdl:textWithheld true" if rights.withhold_text else None,
    )
