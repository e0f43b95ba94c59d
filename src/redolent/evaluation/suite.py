"""Every figure that `redolent evaluate` prints."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import numpy as np

from redolent.datasets import alm, odeuropa
from redolent.datasets.prose import SMELL_STEMS
from redolent.evaluation.linking import linking_scores
from redolent.evaluation.metrics import Score, calibration, correlation, emotion_scores, score
from redolent.evaluation.roles import role_scores
from redolent.evaluation.speech import speech_scores
from redolent.evaluation.tales import tale_scores
from redolent.layers import emotion
from redolent.layers.arc import arc
from redolent.layers.encoder import SMELL_THRESHOLD, Encoder, load_encoder
from redolent.progress import Progress, silent

Held = Literal["val", "test"]


def evaluate(
    data: Path, model: Path | None = None, partition: Held = "test", progress: Progress = silent
) -> list[Score]:
    encoder = load_encoder(model)
    scores = [*_smell_scores(data, partition, encoder), *_emotion_scores(data, partition, encoder)]
    if partition == "test":
        scores += [
            *tale_scores(data, encoder, progress),
            *linking_scores(data),
            *speech_scores(data),
        ]
    framed = odeuropa.frames(data, "test") if partition == "test" else odeuropa.held_frames(data)
    return [*scores, *role_scores(framed, encoder)]


def _smell_scores(data: Path, partition: Held, encoder: Encoder) -> Iterator[Score]:
    examples = odeuropa.smell_sentences(data, partition)
    texts = [example.text for example in examples]
    gold = np.array([example.smell for example in examples])
    scores = [reading.smell for reading in encoder.read(texts)]
    found = np.array(scores) >= SMELL_THRESHOLD
    yield score("Smell", gold, found, paper=92.72 if partition == "test" else None)
    if partition == "test":
        training = odeuropa.smell_sentences(data, "train") + odeuropa.smell_sentences(data, "val")
        repeated = {example.text for example in training}
        new = np.array([text not in repeated for text in texts])
        yield score("Smell, not in the paper's training file", gold[new], found[new])
    yield score("Smell, keyword baseline", gold, [bool(SMELL_STEMS.search(t)) for t in texts])
    yield calibration("Smell scores", scores, gold.tolist())


def _emotion_scores(data: Path, partition: Held, encoder: Encoder) -> Iterator[Score]:
    tales = alm.tales(data, partition).values()
    readings = [encoder.read([example.text for example in tale]) for tale in tales]
    votes = np.array([example.emotion for tale in tales for example in tale])
    found = np.array([reading.emotions for tale in readings for reading in tale])
    yield from emotion_scores(votes, found)
    shares = votes[np.arange(len(votes)), found.argmax(1)]
    yield calibration("Emotion scores", found.max(1).tolist(), shares.tolist())
    rated = np.array([example.affect for tale in tales for example in tale])
    arcs = np.vstack([arc([*map(emotion.output, tale)]) for tale in readings])
    for column, name in enumerate(("Valence", "Arousal")):
        yield correlation(name, rated[:, column], arcs[:, column])
