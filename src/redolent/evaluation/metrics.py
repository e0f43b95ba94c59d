"""Macro-F1, and the two ways of scoring emotions against Alm's annotators."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_RESAMPLES = 1000


@dataclass(frozen=True)
class Score:
    """An F1 in percent, with its 95% bootstrap interval over the sentences."""

    name: str
    sentences: int
    f1: float
    low: float
    high: float
    paper: float | None = None


def macro_f1(gold: NDArray[Any], predicted: NDArray[Any]) -> float:
    scores = [
        2 * np.sum((gold == c) & (predicted == c)) / (np.sum(gold == c) + np.sum(predicted == c))
        for c in np.union1d(gold, predicted)
    ]
    return 100 * float(np.mean(scores)) if scores else float("nan")


def score(name: str, gold: ArrayLike, predicted: ArrayLike, paper: float | None = None) -> Score:
    right, given = np.asarray(gold), np.asarray(predicted)
    return bootstrapped(name, len(right), lambda rows: macro_f1(right[rows], given[rows]), paper)


def bootstrapped(
    name: str, sentences: int, measure: Callable[[NDArray[Any]], float], paper: float | None = None
) -> Score:
    draws = np.random.default_rng(0).integers(max(sentences, 1), size=(_RESAMPLES, sentences))
    low, high = np.percentile([measure(rows) for rows in draws], [2.5, 97.5]).tolist()
    whole = measure(np.arange(sentences))
    return Score(name, sentences, round(whole, 2), round(low, 2), round(high, 2), paper)


def emotion_scores(votes: ArrayLike, probabilities: ArrayLike) -> Sequence[Score]:
    """Score the sentences on which all four votes agree, once anger and disgust are merged."""
    merged_votes, merged = _merged(votes), _merged(probabilities)
    agreed = merged_votes.max(1) == 1
    gold, merged = merged_votes[agreed].argmax(1), merged[agreed]
    felt = gold != merged.shape[1] - 1
    # The six-class figure scores the label that is published: the best of seven, then merged.
    published = np.maximum(np.asarray(probabilities)[agreed].argmax(1) - 1, 0)
    return (
        score("Emotion, five classes", gold[felt], merged[felt, :-1].argmax(1), paper=79.2),
        score("Emotion, six classes with neutral", gold, published),
    )


def _merged(columns: ArrayLike) -> NDArray[np.float64]:
    table = np.asarray(columns, float)
    return np.column_stack([table[:, 0] + table[:, 1], table[:, 2:]])
