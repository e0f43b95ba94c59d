"""Mood profiles: the mean scores of a document's lines, and of each section's."""

from collections.abc import Iterator, Sequence
from typing import Any

from numpy.typing import NDArray

from redolent.graph import iris
from redolent.graph.terms import describe, double, literal
from redolent.moods.markers import Marker
from redolent.moods.scores import Scores

_STRONGEST_TERMS, _STRONGEST_OWN, _STRONGEST_IN_A_SECTION = 5, 12, 3


def score_property(marker: Marker, base: str) -> str:
    """A property for each marker keeps a score to one triple."""
    if marker.kind == "markers":
        return f"<{base}{iris.mint('marker', marker.label, marker.iri)}>"
    return f"rdl:{marker.kind}-score-{marker.label.lower().replace(' ', '-')}"


def declaration(marker: Marker, base: str) -> str:
    return (
        f"{score_property(marker, base)} a owl:DatatypeProperty ; rdl:scoreOf <{marker.iri}> ; "
        f"rdl:markerKind {literal(marker.kind)} ; rdfs:label {literal(marker.label.lower())} .\n"
    )


def mood_triples(work: str, base: str, scores: Scores, sections: dict[str, slice]) -> Iterator[str]:
    markers, tags = scores.markers, scores.columns("moods")

    def strongest(means: NDArray[Any], columns: Sequence[int], most: int) -> list[int]:
        return sorted(columns, key=lambda column: -means[column])[:most]

    def stated(means: NDArray[Any], columns: Sequence[int]) -> Iterator[str]:
        for column in columns:
            value = double(round(float(means[column]), 3))
            yield f"{score_property(markers[column], base)} {value}"

    means = scores.lines.mean(0)
    own = strongest(means, scores.columns("markers"), _STRONGEST_OWN)
    terms = strongest(means, scores.columns("atmosphere"), _STRONGEST_TERMS)
    yield from (declaration(markers[column], base) for column in own)
    whole = (means * 10_000).round().astype(">u2").tobytes().hex().upper()
    yield describe(
        work, f'rdl:moodProfile "{whole}"^^xsd:hexBinary', *stated(means, tags + terms + own)
    )
    for section, lines in sections.items() if tags else ():
        part = scores.lines[lines]
        means = part.mean(0)
        most = min(1 + len(part) // 4, _STRONGEST_IN_A_SECTION)
        yield describe(section, *stated(means, strongest(means, tags, most)))
