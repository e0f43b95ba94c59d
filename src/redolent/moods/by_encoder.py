"""The default method: a marker is a direction among the encoder's vectors and emotion scores.

Each is measured in deviations from ordinary prose, so none wins by being close to everything.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redolent import assets
from redolent.layers.base import Analysis, Passages
from redolent.layers.encoder import load_encoder
from redolent.moods.markers import Marker, texts_of
from redolent.vocab.skos import Described

PROSE = assets.MODEL / "moods.npz"
_SHRINKAGE, _VALENCE_WEIGHT, _EMOTION_WEIGHT = 3.0, 0.6, 0.1
_DEVIATIONS_AT_A_HALF = 2.0

Array = NDArray[Any]


def features(passages: Passages) -> Array:
    return np.hstack([passages.vectors, np.log(passages.emotions + 1e-3)]).astype(np.float32)


def read_features(texts: list[str]) -> Array:
    return features(Passages.of(texts, load_encoder().read(texts, True)))


def directions(concepts: list[Described], prose: Mapping[str, Array]) -> Array:
    """From the concepts' labels, definitions and examples."""
    spread, axes = prose["spread"].astype(float), prose["affect"]
    width = len(spread) - len(axes)  # Valence and six emotions, as many as the emotion scores.
    topical = spread[:width, :width]
    inverse = np.linalg.inv(topical + _SHRINKAGE * np.eye(width) * topical.diagonal().mean())
    weights = np.array([_VALENCE_WEIGHT, *[_EMOTION_WEIGHT] * (len(axes) - 1)])
    found = []
    for concept in concepts:
        own = read_features(texts_of(concept)).mean(0) - prose["centre"]
        topic = np.pad(inverse @ own[:width], (0, len(axes)))
        direction = topic / np.sqrt(topic @ spread @ topic) + (weights * (axes @ own)) @ axes
        found.append(direction / np.sqrt(direction @ spread @ direction))
    return np.array(found, np.float32)


class ByEncoder:
    name, threshold = "encoder", 0.3

    def __init__(self, concepts: Mapping[Marker, Described]) -> None:
        prose = np.load(PROSE)
        own = [concept for marker, concept in concepts.items() if marker.kind == "markers"]
        self.markers, self.notes = list(concepts), list[str]()
        self._centre = prose["centre"]
        self._directions = np.vstack([prose["markers"], *([directions(own, prose)] if own else [])])

    def scores(self, analysis: Analysis) -> Iterator[Array]:
        for part in analysis.in_parts():
            # Unlike a matrix product, einsum gives a row the same digits whatever its neighbours.
            deviations = np.einsum("sd,md->sm", features(part) - self._centre, self._directions)
            yield 1 / (1 + np.exp(_DEVIATIONS_AT_A_HALF - deviations))
