"""Odeuropa's olfactory objects and fragrant spaces, from our tables of their facts."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from redolent import assets

OBJECTS = "http://data.odeuropa.eu/vocabulary/olfactory-objects"
PLACES = "http://data.odeuropa.eu/vocabulary/fragrant-spaces"
SCHEMES = {"olf": OBJECTS, "space": PLACES}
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
    prefix, _, number = curie.partition(":")
    return f"{SCHEMES[prefix]}/{number}"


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
