"""The concepts of a SKOS file, with what layers need to know of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from pyoxigraph import Literal, Quad, Triple

from redolent.graph.terms import PREFIXES, shortened


@dataclass(frozen=True)
class Described:
    iri: str
    facts: dict[str, list[str]]
    """IRIs and English or untagged texts, under properties such as 'skos:altLabel'."""

    def __getitem__(self, name: str) -> list[str]:
        return self.facts.get(name, [])

    @property
    def label(self) -> str:
        return next(iter(self["skos:prefLabel"] or self["rdfs:label"]), "")


def skos_concepts(triples: Iterable[Quad | Triple]) -> dict[str, Described]:
    facts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, value in ((t.subject, t.predicate, t.object) for t in triples):
        if isinstance(subject, Triple) or isinstance(value, Triple):
            continue
        if not isinstance(value, Literal) or (value.language or "en").partition("-")[0] == "en":
            facts[subject.value][shortened(predicate.value)].append(value.value)
    return {
        iri: Described(iri, dict(own))
        for iri, own in facts.items()
        if PREFIXES["skos"] + "Concept" in own.get("rdf:type", ()) or "skos:inScheme" in own
    }
