"""Measures with their confidence intervals, and the two ways of scoring emotions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_RESAMPLES = 1000
_BINS = 10


@dataclass(frozen=True)
class Score:
    """A figure in percent, with its 95% bootstrap interval over the sentences."""

    name: str
    measure: str
    sentences: int
    value: float
    low: float
    high: float
    precision: float | None = None
    recall: float | None = None
    paper: float | None = None


def confusion(gold: ArrayLike, predicted: ArrayLike, classes: int) -> NDArray[Any]:
    """A row for each right label, and a column for each label given."""
    pairs = np.asarray(gold, int) * classes + np.asarray(predicted, int)
    return np.bincount(pairs, minlength=classes**2).reshape(classes, classes)


def class_figures(matrix: NDArray[Any]) -> dict[str, float]:
    """Accuracy, and the other three as means over the classes that occur or are given."""
    right, gold, given = matrix.diagonal(), matrix.sum(1), matrix.sum(0)
    each = {
        "precision": right / np.maximum(given, 1),
        "recall": right / np.maximum(gold, 1),
        "f1": 2 * right / np.maximum(gold + given, 1),
    }
    classes = max(np.count_nonzero(gold + given), 1)
    figures = {"accuracy": right.sum() / max(gold.sum(), 1)}
    figures |= {name: values.sum() / classes for name, values in each.items()}
    return {name: round(100 * float(value), 2) for name, value in figures.items()}


def macro_f1(gold: NDArray[Any], predicted: NDArray[Any]) -> float:
    classes = 1 + int(max(gold.max(initial=0), predicted.max(initial=0)))
    return class_figures(confusion(gold, predicted, classes))["f1"]


def score(name: str, gold: ArrayLike, predicted: ArrayLike, paper: float | None = None) -> Score:
    right, given = np.asarray(gold), np.asarray(predicted)
    interval = bootstrapped(len(right), lambda rows: macro_f1(right[rows], given[rows]))
    return Score(name, "macro-F1", len(right), *interval, paper=paper)


def bootstrapped(
    sentences: int, measure: Callable[[NDArray[Any]], float]
) -> tuple[float, float, float]:
    """The figure, and the ends of its interval."""
    draws = np.random.default_rng(0).integers(max(sentences, 1), size=(_RESAMPLES, sentences))
    low, high = np.percentile([measure(rows) for rows in draws], [2.5, 97.5]).tolist()
    return round(measure(np.arange(sentences)), 2), round(low, 2), round(high, 2)


def overlap_score(name: str, measure: str, counts: NDArray[Any]) -> Score:
    """F1 from each sentence's counts of things right, things to find and things given."""

    def f1(rows: NDArray[Any]) -> float:
        return float(200 * counts[rows, 0].sum() / max(counts[rows, 1:].sum(), 1))

    right, wanted, given = counts.sum(0).tolist()
    precision, recall = (round(100 * right / n, 2) if n else None for n in (given, wanted))
    return Score(name, measure, len(counts), *bootstrapped(len(counts), f1), precision, recall)


def calibration(name: str, scores: Sequence[ArrayLike], outcomes: Sequence[ArrayLike]) -> Score:
    """The mean gap between scores and how often they came true, in ten bins.

    Each sentence may have any number of scores.
    """
    gaps = np.zeros((len(scores), _BINS))
    for row, given, right in zip(gaps, scores, outcomes, strict=True):
        own = np.atleast_1d(np.asarray(given, float))
        np.add.at(row, np.minimum(own * _BINS, _BINS - 1).astype(int), own - right)
    counts = np.array([np.size(given) for given in scores])

    def error(rows: NDArray[Any]) -> float:
        return float(100 * np.abs(gaps[rows].sum(0)).sum() / max(counts[rows].sum(), 1))

    return Score(name, "calibration error", len(scores), *bootstrapped(len(scores), error))


def correlation(name: str, gold: NDArray[Any], found: NDArray[Any]) -> Score:
    def pearson(rows: NDArray[Any]) -> float:
        return float(100 * np.corrcoef(gold[rows], found[rows])[0, 1])

    return Score(name, "Pearson's r", len(gold), *bootstrapped(len(gold), pearson))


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
