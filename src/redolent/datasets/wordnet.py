"""WordNet 3.0's synsets with SentiWordNet's scores, and the Spanish WordNet's lemmas."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from redolent.errors import InputError


class Synset(NamedTuple):
    id: str
    """As in '00001740-a'."""
    positive: float
    negative: float
    ranks: dict[str, int]
    """Each lemma, with this sense's place among its senses, from 1."""
    definition: str
    examples: list[str]


def _rows(path: Path) -> Iterator[list[str]]:
    if not path.is_file():
        raise InputError(f"{path}: no such file; 'redolent fetch lexica' gets it")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from (line.rstrip("\n").split("\t") for line in lines if line[0] not in "#\t")


def synsets(data: Path) -> Iterator[Synset]:
    for kind, offset, positive, negative, terms, gloss in _rows(
        data / "lexica/SentiWordNet_3.0.0.txt.gz"
    ):
        named = (term.replace("_", " ").rpartition("#") for term in terms.split())
        yield Synset(
            f"{offset}-{kind}",
            float(positive),
            float(negative),
            {word: int(rank) for word, _, rank in named},
            gloss.partition('; "')[0],
            re.findall(r'"([^"]+)"', gloss),
        )


def spanish_lemmas(data: Path) -> dict[str, list[str]]:
    """By synset."""
    found = defaultdict(list)
    for synset, kind, word in _rows(data / "lexica/wn-data-spa.tab.gz"):
        if kind.endswith("lemma"):
            found[synset].append(word.lower())
    return dict(found)
