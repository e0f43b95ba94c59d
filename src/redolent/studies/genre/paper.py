"""The paper's experiments: trees on sentiment, and its two baselines."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from redolent.sentiment.scores import Array
from redolent.studies.genre.features import BY_VOICE, WHOLE, Features
from redolent.studies.genre.folds import Folds, Labelled, weighted_f1

DEPTHS, DRAWN_DEPTH = range(1, 16), 3
_FREQUENT_WORDS = 5_000

Predict = Callable[[Array, Array], Array]
"""From the rows to learn from and the rows to label, the labels."""


def _scored(predict: Predict, labels: Array, runs: Sequence[Folds]) -> float:
    def once(folds: Folds) -> float:
        predicted = np.zeros_like(labels)
        for train, test in folds:
            predicted[test] = predict(train, test)
        return weighted_f1(labels, predicted)

    return round(fmean(map(once, runs)), 3)


def _tree(given: Array, labels: Array, depth: int, train: Array) -> Any:
    return DecisionTreeClassifier(max_depth=depth, random_state=0).fit(given[train], labels[train])


def _sets(features: Features) -> Iterator[tuple[str, bool, Array]]:
    for name, columns in features.sentiment.items():
        yield name, False, columns[:, : len(WHOLE)]
        yield name, True, columns[:, len(WHOLE) :]


def grid(features: Features, data: Labelled, runs: dict[str, list[Folds]]) -> list[dict[str, Any]]:
    def predict(given: Array, depth: int, train: Array, test: Array) -> Array:
        return np.asarray(_tree(given, data.labels, depth, train).predict(given[test]))

    return [
        {"lexicon": name, "speech": by_voice, "depth": depth}
        | {
            way: _scored(partial(predict, given, depth), data.labels, own)
            for way, own in runs.items()
        }
        for name, by_voice, given in _sets(features)
        for depth in DEPTHS
    ]


def baselines(
    features: Features, data: Labelled, runs: dict[str, list[Folds]]
) -> dict[str, dict[str, float]]:
    labels, counts = data.labels, features.words[: len(data.labels)]
    shares = (counts / np.maximum(counts.sum(1, keepdims=True), 1))[:, :_FREQUENT_WORDS]

    def commonest(train: Array, test: Array) -> Array:
        return np.full(len(test), np.bincount(labels[train]).argmax())

    def by_words(train: Array, test: Array) -> Array:
        if len(set(labels[train].tolist())) < 2:
            return commonest(train, test)
        scaled = standardised(shares, train)
        kernel = scaled @ scaled[train].T
        model = SVC(kernel="precomputed").fit(kernel[train], labels[train])
        return np.asarray(model.predict(kernel[test]))

    return {
        name: {way: _scored(predict, labels, own) for way, own in runs.items()}
        for name, predict in (("most frequent class", commonest), ("frequent words", by_words))
    }


def standardised(given: Array, train: Array) -> Array:
    spread = given[train].std(0)
    return np.asarray((given - given[train].mean(0)) / np.where(spread > 1e-9, spread, np.inf))


def drawn_tree(features: Features, data: Labelled) -> tuple[Any, dict[str, float]]:
    """For the first lexicon with speech apart, as the paper draws it; and its importances."""
    given = next(columns for _, by_voice, columns in _sets(features) if by_voice)
    tree = _tree(given, data.labels, DRAWN_DEPTH, np.arange(len(data.labels)))
    ranked = sorted(zip(tree.feature_importances_.round(3).tolist(), BY_VOICE, strict=True))
    return tree, {name: share for share, name in reversed(ranked) if share}
