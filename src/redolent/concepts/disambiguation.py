"""Choosing among a word's senses by their frequency and by what the sentence is about."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redolent.concepts.index import Index, Sense

SURE = 0.75
"""Below this probability, nothing is linked."""
CONTEXT_WEIGHT = 16.0
"""What best predicts the senses of WordNet's example sentences."""


def projected(vectors: NDArray[Any], contexts: dict[str, NDArray[Any]]) -> NDArray[Any]:
    placed = np.einsum("...d,kd->...k", vectors - contexts["centre"], contexts["axes"])
    unit: NDArray[Any] = placed / np.linalg.norm(placed, axis=-1, keepdims=True)
    return unit


@lru_cache(2**14)
def _contexts(index: Index, key: str) -> NDArray[Any]:
    rows = index.contexts["senses"][[sense.context for sense in index.senses(key)]]
    return np.asarray(rows * np.float32(CONTEXT_WEIGHT / 127))


def choose(index: Index, key: str, vector: NDArray[Any] | None) -> tuple[Sense, float] | None:
    """The sense to link, with the probability of all the senses that have its article.

    `vector` is the sentence's, projected.
    """
    senses = index.senses(key)
    weights = [sense.prior for sense in senses]
    if len(senses) > 1 and vector is not None:
        # A matrix product would give up the interpreter's lock for a few dozen numbers.
        likeness = (_contexts(index, key) * vector).sum(1).tolist()
        scaled = [weight * math.exp(own) for weight, own in zip(weights, likeness, strict=True)]
        total = sum(scaled)
        weights = [each / total for each in scaled]
    shares: dict[str, float] = {}
    for sense, weight in zip(senses, weights, strict=True):
        shares[sense.title] = shares.get(sense.title, 0) + weight
    return next(((s, shares[s.title]) for s in senses if s.title and shares[s.title] >= SURE), None)
