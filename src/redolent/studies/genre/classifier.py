"""Kernel ridge classifiers on words and sentiment, chosen inside each training set."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax, softmax
from sklearn.preprocessing import normalize

from redolent.sentiment.scores import SECTIONS, Array
from redolent.studies.genre.features import Features
from redolent.studies.genre.folds import Labelled, pooled
from redolent.studies.genre.paper import standardised

KINDS = ("sentiment", "words", "combined")
_PENALTIES = (0.3, 1.0, 3.0)
_SENTIMENT_SHARES = (0.02, 0.06)
_LEAST_SPREAD = 0.1
_SHARPNESS = np.geomspace(0.5, 60, 30)
_KEPT = 6


@dataclass(frozen=True)
class Prediction:
    scores: Array
    """A row for each document, and a column for each class."""
    sharpness: float
    chosen: str

    @property
    def probabilities(self) -> Array:
        return np.asarray(softmax(self.sharpness * self.scores, 1))


def _kernel(sections: Array, known: int, by_length: bool = True) -> Array:
    """From all the documents to the first `known`."""
    centred = pooled(sections)
    centred = centred - centred[:known].mean(0)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    centred /= (lengths if by_length else lengths[:known].mean()) + 1e-9
    return np.asarray(centred @ centred[:known].T, float)


def _kernels(features: Features, train: Array, test: Array) -> Iterator[tuple[str, str, Array]]:
    """Each with its kind and name."""
    rows, known = np.concatenate([train, test]), len(train) // SECTIONS
    percents = np.sqrt(np.hstack(list(features.sentiment.values())))
    felt = _kernel(standardised(percents, train)[rows], known, by_length=False)
    yield "sentiment", "sentiment", felt
    for name, counts in (("words", features.words), ("lemmas", features.lemmas)):
        # A word that only a few of the documents have marks them, and not their genre.
        counts = counts[:, (pooled(counts[train]) > 0).mean(0) >= _LEAST_SPREAD]
        if not counts.size:
            counts = np.ones((len(counts), 1), np.float32)
        rarity = 1 - np.log((counts[train] > 0).mean(0, dtype=np.float32))
        kernel = _kernel(normalize(np.log1p(counts[rows]) * rarity), known)
        yield "words", f"tf-idf of {name}", kernel
        for share in _SENTIMENT_SHARES:
            yield "combined", f"tf-idf of {name} with {share:g} sentiment", kernel + share * felt


def predict(
    features: Features, data: Labelled, way: str, train: Array, test: Array
) -> dict[str, Prediction]:
    """For whole documents. For each kind, the mean of the few models that do best with each
    group left out in turn; 'combined' chooses among all of them.
    """
    labels, size = data.labels[train][::SECTIONS], len(train) // SECTIONS
    marks = np.eye(data.labels.max() + 1)[labels]
    # Each class counts alike, however few its documents.
    targets = marks / np.maximum(marks.mean(0), 1e-9) / marks.shape[1]
    targets = targets - targets.mean(0) - (marks.sum(0) == 0)
    groups = data.groups[way][train][::SECTIONS]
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
            scaled = _SHARPNESS[:, None, None] * left_out
            losses = -(log_softmax(scaled, 2) * marks).sum(2).mean(1)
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
