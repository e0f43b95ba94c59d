"""Valence and arousal: a weighted sum of the emotion scores of a sentence and its neighbours."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from redolent import assets
from redolent.layers.base import Output
from redolent.layers.labels import EMOTIONS

ARC = assets.MODEL / "arc.tsv"
"""Made by scripts/fit_arc.py. It reads any model's scores, so it serves a user's model too."""
REACH = 4


def neighbourhoods(scores: ArrayLike) -> NDArray[Any]:
    """A row for each sentence: the scores of those within reach, the ends being repeated."""
    padded = np.pad(np.asarray(scores), ((REACH, REACH), (0, 0)), "edge")
    return np.hstack([padded[i : len(padded) - 2 * REACH + i] for i in range(2 * REACH + 1)])


@cache
def _weights() -> NDArray[Any]:
    return np.loadtxt(ARC, usecols=(2, 3))


def arc(emotions: Sequence[Output]) -> list[tuple[float, float]]:
    """Each sentence's valence, from -1 to 1, and arousal, from 0 to 1."""
    scores = [[felt["scores"][name] for name in EMOTIONS] for felt in emotions]
    # einsum adds in one order on every machine, and starts no threads.
    summed = np.einsum("sf,fd->sd", neighbourhoods(scores), _weights())
    return [(v, a) for v, a in (summed.clip((-1, 0), 1).round(3) + 0.0).tolist()]
