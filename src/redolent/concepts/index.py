"""The concept index: for each word or phrase, its senses. scripts/build_concepts.py makes it."""

import gzip
import hashlib
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from redolent import assets
from redolent.layers.labels import plain

FOLDER = assets.ROOT / "data" / "concepts"
COMMONNESS = FOLDER / "commonness.tsv.gz"
LANGUAGES = ("en", "es")
WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f\xad]+[^\W\d_]*)*")

_IRREGULAR = {"children": "child", "feet": "foot", "teeth": "tooth", "geese": "goose"}
_IRREGULAR |= {"mice": "mouse", "oxen": "ox", "lice": "louse"}
_PLURALS = {
    "en": (("ies", "y"), ("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("men", "man")),
    "es": (("ces", "z"), ("ones", "ón"), ("ines", "ín"), ("anes", "án"), ("s", ""), ("es", "")),
}


class Sense(NamedTuple):
    title: str
    """Of the English Wikipedia's article; empty for a sense that is not to be linked."""
    qid: str
    prior: float
    context: int
    """Its row among the context vectors, or -1."""


def folded(word: str) -> str:
    """A word as the index spells it, but for its case."""
    return word if word.isascii() else unicodedata.normalize("NFC", plain(word).replace("\xad", ""))


def key_of(phrase: str) -> str:
    return " ".join(map(folded, WORD.findall(phrase)))


def singulars(key: str, language: str) -> Iterator[str]:
    """The key, and what it could be the plural of."""
    yield key
    before, space, last = key.rpartition(" ")
    if last in _IRREGULAR:
        yield before + space + _IRREGULAR[last]
    elif len(last) > 2 and not last.endswith("ss"):
        for plural, singular in _PLURALS[language]:
            if key.endswith(plural):
                yield key.removesuffix(plural) + singular


def _rows(name: str) -> Iterator[list[str]]:
    lines = gzip.decompress((FOLDER / name).read_bytes()).decode().splitlines()
    return (line.split("\t", 1) for line in lines)


class Index:
    """A name's key has its capitals. A key with no linked sense hides its own words."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.entries: dict[str, str] = dict(_rows(f"{language}.tsv.gz"))
        phrases = [key.lower().split() for key in self.entries if " " in key]
        self.phrase_starts = {
            " ".join(words[:n]) for words in phrases for n in range(1, len(words))
        }
        self.openings = {(words[0], words[1][:2]) for words in phrases}
        """How phrases begin, whatever their number: a quick test that most words fail."""
        self.senses, self.entry = cache(self._senses), lru_cache(2**16)(self._entry)

    def _senses(self, key: str) -> tuple[Sense, ...]:
        cells = (sense.split("|") for sense in self.entries[key].split("\t") if sense)
        return tuple(Sense(title, qid, float(prior), int(row)) for title, qid, prior, row in cells)

    def _entry(self, key: str) -> str | None:
        return next((form for form in singulars(key, self.language) if form in self.entries), None)

    @cached_property
    def contexts(self) -> dict[str, NDArray[Any]]:
        """`senses` has a vector for each; `centre` and `axes` bring a sentence's among them."""
        with np.load(FOLDER / "contexts.npz") as arrays:
            return dict(arrays)


@cache
def load_index(language: str) -> Index:
    return Index(language)


@cache
def commonness() -> dict[str, float]:
    """How often a million words of English novels name each article."""
    return {title: float(rate) for title, rate in _rows(COMMONNESS.name)}


@cache
def index_version() -> str:
    files = [*sorted(FOLDER.glob("*z")), assets.MODEL / "nouns.onnx"]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]
