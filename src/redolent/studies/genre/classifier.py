"""Kernel ridge classifiers on words and sentiment, chosen inside each training set."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax, softmax

from redolent.sentiment.scores import SECTIONS, Array
from redolent.studies.genre.features import Features
from redolent.studies.genre.folds import Labelled, pooled
from redolent.studies.genre.paper import standardised

KINDS = ("sentiment", "words", "combined")
_PENALTIES = (0.3, 1.0, 3.0, 10.0, 30.0)
_SENTIMENT_SHARES = (0.03, 0.1, 0.3)
_SHARPNESS = np.geomspace(0.5, 60, 30)
_KEPT = 3


@dataclass(frozen=True)
class Prediction:
    scores: Array
    """A row for each section, and a column for each class."""
    sharpness: float
    chosen: str

    @property
    def probabilities(self) -> Array:
        """For each document."""
        return np.asarray(softmax(self.sharpness * pooled(self.scores), 1))


def _kernel(given: Array, train: Array, rows: Array, by_length: bool = True) -> Array:
    centred = given[rows] - given[train].mean(0)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    centred /= (lengths if by_length else lengths[: len(train)].mean()) + 1e-9
    return np.asarray(centred @ centred[: len(train)].T, float)


def _kernels(features: Features, train: Array, test: Array) -> Iterator[tuple[str, str, Array]]:
    """Each with its kind and name, from the training and test rows to the training rows."""
    rows = np.concatenate([train, test])
    # A word that only a few of the documents have marks them, and not their genre.
    spread = (pooled(features.lemmas[train]) > 0).mean(0)
    counts = features.lemmas[:, spread >= 0.1]
    sections = (counts[train] > 0).mean(0) + np.float32(1e-3)
    roots = np.sqrt(counts / np.maximum(counts.sum(1, keepdims=True), 1))
    views = {
        "tf-idf": np.log1p(counts) * (1 - np.log(sections)),
        "root shares": roots,
        "z-scores": standardised(roots[:, :5_000], train),
    }
    views["tf-idf"] /= np.linalg.norm(views["tf-idf"], axis=1, keepdims=True) + 1e-9
    percents = np.sqrt(np.hstack(list(features.sentiment.values())))
    felt = _kernel(standardised(percents, train), train, rows, by_length=False)
    yield "sentiment", "sentiment", felt
    for name, given in views.items():
        kernel = _kernel(given, train, rows)
        yield "words", name, kernel
        for share in _SENTIMENT_SHARES:
            yield "combined", f"{name} with {share:g} sentiment", kernel + share * felt


def predict(
    features: Features, data: Labelled, way: str, train: Array, test: Array
) -> dict[str, Prediction]:
    """For each kind, the mean of the few models that do best with each group left out in turn.

    'combined' chooses among all of them.
    """
    labels, size = data.labels[train], len(train)
    marks = np.eye(data.labels.max() + 1)[labels]
    # Each class counts alike, however few its documents.
    targets = marks / np.sqrt(np.maximum(marks.mean(0), 1e-9))
    targets = targets - targets.mean(0) - (marks.sum(0) == 0)
    groups = data.groups[way][train]
    blocks = [np.flatnonzero(groups == group) for group in np.unique(groups)]
    tried = []
    for kind, name, kernel in _kernels(features, train, test):
        # The constant lets the classes' shares change as a group is left out.
        values, axes = np.linalg.eigh(kernel[:size] + 1)
        for penalty in _PENALTIES:
            inverse = (axes / (values + penalty)) @ axes.T
            weights, left_out = inverse @ targets, targets.copy()
            for block in blocks:
                left_out[block] -= np.linalg.solve(inverse[np.ix_(block, block)], weights[block])
            scaled = _SHARPNESS[:, None, None] * pooled(left_out)
            losses = -(log_softmax(scaled, 2) * marks[::SECTIONS]).sum(2).mean(1)
            found = Prediction(
                (kernel[size:] + 1) @ weights,
                float(_SHARPNESS[losses.argmin()]),
                f"{name}, penalty {penalty:g}",
            )
            tried.append((float(losses.min()), kind, found))
    tried.sort(key=lambda each: each[0])
    chosen = {}
    for wanted in KINDS:
        best = [found for _, kind, found in tried if wanted in (kind, "combined")][:_KEPT]
        scores = np.mean([found.sharpness * found.scores for found in best], 0)
        chosen[wanted] = Prediction(scores, 1.0, best[0].chosen)
    return chosen
