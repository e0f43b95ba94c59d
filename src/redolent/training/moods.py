"""What the moods layer needs to know of ordinary prose, and the directions of its own markers."""

import random
import re
from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge
from transformers import pipeline

from redolent.datasets import masc
from redolent.datasets.prose import other_sentences
from redolent.layers.labels import EMOTIONS
from redolent.moods.by_encoder import Array, directions, read_features
from redolent.moods.markers import built_in

TEACHER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
_CLAUSES, _SENTENCES = 12_000, 8_000


def fit_moods(data: Path) -> dict[str, Array]:
    chance = random.Random(0)
    novels = chance.sample(list(other_sentences(data)), 5 * _CLAUSES)
    pieces = (piece.strip() for sentence in novels for piece in re.split("[,;:]", sentence))
    clauses = sorted([c for c in pieces if 5 <= len(c.split()) <= 12][:_CLAUSES], key=len)
    modern = chance.sample([example.text for example in masc.sentences(data)], _SENTENCES)
    prose = read_features(clauses + novels[-_SENTENCES:] + modern)
    spread = np.cov(prose.T)
    judged = pipeline("text-classification", TEACHER)(
        clauses, batch_size=200, function_to_apply="none"
    )
    liking = [each["score"] * (1 if each["label"] == "POSITIVE" else -1) for each in judged]
    taught = Ridge().fit(prose[: len(clauses)], liking).coef_

    def standard(axis: Array) -> Array:
        return np.asarray(axis / np.sqrt(axis @ spread @ axis))

    emotion = dict(zip(EMOTIONS, np.eye(len(spread))[-len(EMOTIONS) :], strict=True))
    felt = emotion["joy"] - sum(emotion[e] for e in ("anger", "disgust", "fear", "sadness")) / 4
    axes = [standard(taught) + standard(felt) / 2]
    axes += [emotion[name] - emotion["neutral"] for name in EMOTIONS[:-1]]
    known = {"centre": prose.mean(0), "spread": spread, "affect": np.array([*map(standard, axes)])}
    known = {name: values.astype(np.float32) for name, values in known.items()}
    return known | {"markers": directions(list(built_in().values()), known)}
