"""Odeuropa's vocabularies, from our table of their facts."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from redolent import assets
from redolent.graph.terms import PREFIXES

_HOME = "http://data.odeuropa.eu/vocabulary"
OBJECTS = f"{_HOME}/olfactory-objects"
PLACES = f"{_HOME}/fragrant-spaces"
NOSES = f"{_HOME}/noses"
GESTURES = f"{_HOME}/olfactory-gestures"
HEDONIC = f"{_HOME}/vdi-hedonic"
INTENSITY = f"{_HOME}/vdi-intensity"
SCHEMES = {
    "olf": OBJECTS,
    "space": PLACES,
    "nose": NOSES,
    "gesture": GESTURES,
    "hedonic": HEDONIC,
    "intensity": INTENSITY,
    "plu": f"{_HOME}/plutchik/",
}
TABLE = assets.VOCABULARIES / "odeuropa.tsv"


@dataclass(frozen=True)
class Concept:
    iri: str
    scheme: str
    label: str
    language: str
    """English, but for the few concepts that Odeuropa names only in Dutch or Italian."""
    other_labels: tuple[str, ...]
    broader: tuple[str, ...]
    wikidata: tuple[str, ...]


def expand(curie: str) -> str:
    """A whole IRI stays as it is."""
    prefix, _, number = curie.partition(":")
    return PREFIXES[prefix] + number if prefix in PREFIXES else curie


def scheme_name(scheme: str) -> str:
    return scheme.removeprefix(_HOME).strip("/")


def read_table(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated table that may begin with comment lines."""
    with path.open(encoding="utf-8") as lines:
        rows = (line for line in lines if not line.startswith("#"))
        return list(csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


@cache
def concepts() -> tuple[Concept, ...]:
    def several(cell: str) -> tuple[str, ...]:
        return tuple(filter(None, cell.split("|")))

    return tuple(
        Concept(
            iri=expand(row["concept"]),
            scheme=SCHEMES[row["concept"].partition(":")[0]],
            label=row["label"],
            language=row["language"],
            other_labels=several(row["other_labels"]),
            broader=tuple(map(expand, several(row["broader"]))),
            wikidata=several(row["wikidata"]),
        )
        for row in read_table(TABLE)
    )
