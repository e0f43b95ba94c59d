"""Choosing among a word's senses by their frequency and by what the sentence is about."""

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


def choose(index: Index, key: str, vector: NDArray[Any] | None) -> tuple[Sense, float] | None:
    """The sense to link, with the probability of all the senses that have its article."""
    senses = index.senses(key)
    weights = [sense.prior for sense in senses]
    if len(senses) > 1 and vector is not None:
        rows = index.contexts["senses"][[sense.context for sense in senses]]
        likeness = rows @ projected(vector, index.contexts) / 127
        scaled = weights * np.exp(CONTEXT_WEIGHT * likeness)
        weights = (scaled / scaled.sum()).tolist()
    shares: dict[str, float] = {}
    for sense, weight in zip(senses, weights, strict=True):
        shares[sense.title] = shares.get(sense.title, 0) + weight
    return next(((s, shares[s.title]) for s in senses if s.title and shares[s.title] >= SURE), None)
