"""Folds over sections, and the score of predictions."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedGroupKFold

from redolent.sentiment.scores import SECTIONS, Array

FOLDS = 5

Folds = list[tuple[Array, Array]]


@dataclass(frozen=True)
class Labelled:
    """A row for each section of the labelled documents, which come first among the features."""

    labels: Array
    groups: dict[str, Array]
    """Under each way of folding, what a fold keeps together."""

    @property
    def documents(self) -> Array:
        """Each document's label."""
        return self.labels[::SECTIONS]

    def folds(self, way: str, seed: int, rows: Array | None = None) -> Folds:
        rows = np.arange(len(self.labels)) if rows is None else rows
        groups = self.groups[way][rows]
        count = min(FOLDS, len(set(groups.tolist())))
        splitter = StratifiedGroupKFold(count, shuffle=True, random_state=seed)
        splits = splitter.split(rows, self.labels[rows], groups)
        return [(rows[train], rows[test]) for train, test in splits if len(test)]


def weighted_f1(right: Array, predicted: Array) -> float:
    return float(f1_score(right, predicted, average="weighted", zero_division=0))


def pooled(scores: Array) -> Array:
    """Each document's mean over its sections."""
    return np.asarray(scores.reshape(-1, SECTIONS, scores.shape[-1]).mean(1))
