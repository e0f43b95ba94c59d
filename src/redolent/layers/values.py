"""The values layer: VAST's keywords, from what a sentence is about and from its cue words.

Each keyword or pole has a prototype among the sentence vectors. A logistic model weighs the
likeness to it with the cues, so a cue in another sense is passed over.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redolent import assets
from redolent.corpus.lemmas import lemmas
from redolent.layers.base import Analysis, Layer, Output
from redolent.vocab.values import LINKS, SCHEME, Cues, Values, values

WEIGHTS = assets.MODEL / "values.npz"
_SURE_WITH_CUE, _SURE_WITHOUT = 0.75, 0.55
"""Uncued cases are few, so they can be held to less without costing the whole much precision."""
_FEWEST_WORDS = 5
_MOST_A_SENTENCE = 2

Array = NDArray[Any]


@dataclass(frozen=True)
class Evidence:
    """A row for each sentence, and a column for each keyword or pole."""

    likeness: Array
    cues: list[list[int]]
    cued: Array
    barred: Array
    """Too short, or with its cue denied: 'he felt no pity'."""
    length: Array

    def features(self, rows: Array, columns: Array) -> Array:
        likeness, cued = self.likeness[rows, columns], self.cued[rows, columns]
        behind = self.likeness.max(1)[rows] - likeness
        shared = np.stack([np.ones(len(rows)), likeness, behind, self.length[rows]], 1)
        return np.concatenate([shared, shared * cued[:, None]], 1)


def evidence(texts: Sequence[str], vectors: Array, cues: Cues, prototypes: Array) -> Evidence:
    # Unlike a matrix product, einsum gives a row the same digits whatever its neighbours.
    likeness = np.einsum("sd,pd->sp", vectors, prototypes[:, 1:]) + prototypes[:, 0]
    cued, barred = np.zeros((2, *likeness.shape), bool)
    found, lengths = [], []
    for row, words in enumerate(map(lemmas, texts)):
        own = dict(cues.find(words))
        for number, is_denied in own.items():
            (barred if is_denied else cued)[row, cues.names[number][0]] = True
        barred[row] |= len(words) < _FEWEST_WORDS
        found.append(list(own))
        lengths.append(len(words))
    return Evidence(likeness, found, cued, barred, np.log(np.clip(lengths, 5, 100) / 20))


class Tagger:
    def __init__(self, vocabulary: Values, weights: dict[str, Array]) -> None:
        self._vocabulary, self._weights = vocabulary, weights
        self._cues = Cues(vocabulary.detected)
        self._tags = [vocabulary.tags_for(concept.iri) for concept in vocabulary.detected]

    def scores(self, texts: Sequence[str], vectors: Array) -> Array:
        """Zero where it is not sure enough."""
        weights, vectors = self._weights, vectors.astype(np.float32)
        seen = evidence(texts, vectors, self._cues, weights["prototypes"])
        rows, columns = np.nonzero(((seen.likeness > 2) | seen.cued) & ~seen.barred)
        own = weights["own"][columns]
        logits = np.full(seen.likeness.shape, -30.0)
        logits[rows, columns] = (
            (seen.features(rows, columns) * weights["shared"]).sum(1)
            + own[:, 0]
            + (own[:, 1:] * vectors[rows]).sum(1)
        )
        for row, numbers in enumerate(seen.cues):
            for number in numbers:
                logits[row, self._cues.names[number][0]] += weights["cues"][number]
        scores = 1 / (1 + np.exp(-logits))
        sure = scores >= np.where(seen.cued, _SURE_WITH_CUE, _SURE_WITHOUT)
        return np.asarray(np.where(sure, scores, 0))

    def tag(self, texts: Sequence[str], vectors: Array) -> list[list[Output]]:
        scores = self.scores(texts, vectors)
        found: list[list[Output]] = [[] for _ in texts]
        for row in np.flatnonzero(scores.max(1)):
            best = np.argsort(-scores[row], kind="stable")[:_MOST_A_SENTENCE]
            tags: dict[str, Output] = {}
            for column in best[scores[row, best] > 0]:
                for keyword, pole in self._tags[column]:
                    score = round(float(scores[row, column]), 2)
                    tags.setdefault(keyword, {"concept": keyword, "pole": pole, "score": score})
            found[row] = list(tags.values())
        return found


@cache
def tagger() -> Tagger:
    return Tagger(values(), dict(np.load(WEIGHTS)))


@cache
def _version() -> str:
    files = b"".join(path.read_bytes() for path in (WEIGHTS, SCHEME, LINKS))
    return hashlib.sha256(files).hexdigest()[:12]


def _run(analysis: Analysis) -> list[list[Output]]:
    return [tags for part in analysis.in_parts() for tags in tagger().tag(part.texts, part.vectors)]


LAYER = Layer(("en",), revision=1, model="general", run=_run, resources=_version)
