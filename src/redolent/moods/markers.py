"""The concepts that lines are scored against: our two schemes, and any of the user's."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import NamedNode, parse

from redolent import assets
from redolent.errors import InputError
from redolent.graph.terms import PREFIXES, tidy
from redolent.vocab.skos import Described, skos_concepts

SCHEME = assets.ONTOLOGY / "moods.ttl"
_KINDS = {PREFIXES["rdl"] + "moodTags": "moods", PREFIXES["rdl"] + "atmosphereTerms": "atmosphere"}
_MOST_OWN = 500


class Marker(NamedTuple):
    iri: str
    label: str
    kind: str
    """Its key in JSON Lines: moods, atmosphere, or markers for the user's."""


@cache
def built_in() -> dict[Marker, Described]:
    concepts = skos_concepts(parse(path=SCHEME)).values()
    return {Marker(c.iri, c.label, _KINDS[c["skos:inScheme"][0]]): c for c in concepts}


def tags() -> list[Marker]:
    """The paper's twelve, from happy to sad."""
    return [marker for marker in built_in() if marker.kind == "moods"]


def with_own(path: Path | None) -> dict[Marker, Described]:
    if path is None:
        return built_in()
    from redolent.store.importing import read_rdf

    home = "urn:redolent:markers"
    own = skos_concepts(read_rdf(path, NamedNode(home), home + "/"))
    ours = {marker.iri for marker in built_in()}
    found = {Marker(i, tidy(c.label), "markers"): c for i, c in own.items() if i not in ours}
    labels = [marker.label.lower() for marker in found]
    if not 0 < len(found) <= _MOST_OWN:
        raise InputError(f"{path}: has {len(found)} new SKOS concepts; give from 1 to {_MOST_OWN}")
    for marker in found:
        if not marker.label:
            raise InputError(f"{path}: {marker.iri} has no English or untagged skos:prefLabel")
        if labels.count(marker.label.lower()) > 1:
            raise InputError(f"{path}: two concepts are labelled '{marker.label}'")
    return built_in() | dict(sorted(found.items()))


def words_of(concept: Described) -> list[str]:
    return [concept.label, *concept["skos:altLabel"], *concept["skos:hiddenLabel"]]


def texts_of(concept: Described) -> list[str]:
    labels = (f"It is {word.lower()}." for word in words_of(concept))
    return [*labels, *concept["skos:definition"], *concept["skos:example"]]


def named(markers: Sequence[Marker], names: Iterable[str]) -> list[list[int]]:
    """The places of each label or IRI. 'sad' is both a tag and an atmosphere term."""
    return [
        [n for n, m in enumerate(markers) if name == m.iri or _bare(name) == _bare(m.label)]
        for name in names
    ]


def _bare(label: str) -> str:
    return "".join(filter(str.isalnum, label.lower()))
