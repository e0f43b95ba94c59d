"""Every figure that `redolent evaluate` prints."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from redolent.datasets import Example, alm, odeuropa
from redolent.datasets.prose import SMELL_STEMS
from redolent.evaluation.metrics import Score, bootstrapped, emotion_scores, score
from redolent.evaluation.tales import tale_scores
from redolent.layers import smell
from redolent.layers.encoder import SMELL_THRESHOLD, Encoder, load_encoder
from redolent.layers.labels import WORD, plain
from redolent.layers.smell_frames import LINKED_ROLES
from redolent.progress import Progress, silent

_PUBLISHED_ROLES = ("word", *LINKED_ROLES)


def evaluate(
    data: Path,
    model: Path | None = None,
    partition: Literal["val", "test"] = "test",
    progress: Progress = silent,
) -> list[Score]:
    encoder = load_encoder(model)
    voted = alm.sentences(data, partition)
    readings = encoder.read([example.text for example in voted])
    votes = np.array([example.emotion for example in voted])
    scores = [
        *_smell_scores(data, partition, encoder),
        *emotion_scores(votes, [reading.emotions for reading in readings]),
    ]
    if partition == "test":
        scores += tale_scores(data, encoder, progress)
        scores += _role_scores(odeuropa.frames(data, "test"), encoder)
    return scores


def _smell_scores(
    data: Path, partition: Literal["val", "test"], encoder: Encoder
) -> Iterator[Score]:
    examples = odeuropa.smell_sentences(data, partition)
    texts = [example.text for example in examples]
    gold = np.array([example.smell for example in examples])
    found = np.array([reading.smell >= SMELL_THRESHOLD for reading in encoder.read(texts)])
    yield score("Smell", gold, found, paper=92.72 if partition == "test" else None)
    if partition == "test":
        training = odeuropa.smell_sentences(data, "train") + odeuropa.smell_sentences(data, "val")
        repeated = {example.text for example in training}
        new = np.array([text not in repeated for text in texts])
        yield score("Smell, not in the paper's training file", gold[new], found[new])
    yield score("Smell, keyword baseline", gold, [bool(SMELL_STEMS.search(t)) for t in texts])


def _role_scores(examples: list[Example], encoder: Encoder) -> Iterator[Score]:
    """Word by word over all the sentences, so a missed or an invented smell counts too."""
    outputs = [smell.output(r, 0) for r in encoder.read([example.text for example in examples])]
    for role in _PUBLISHED_ROLES:
        counts = np.zeros((len(examples), 2))
        for row, (example, output) in enumerate(zip(examples, outputs, strict=True)):
            gold = _covered(example.text, [(a, b) for r, a, b in example.roles or () if r == role])
            spans = [(s["start"], s["end"]) for s in output.get("spans", ()) if s["role"] == role]
            found = _covered(example.text, spans)
            counts[row] = 2 * len(gold & found), len(gold) + len(found)

        def f1(rows: NDArray[Any], counts: NDArray[Any] = counts) -> float:
            return float(100 * counts[rows, 0].sum() / max(counts[rows, 1].sum(), 1))

        yield bootstrapped(f"Smell role, by word: {role}", len(examples), f1)


def _covered(text: str, spans: list[tuple[int, int]]) -> set[int]:
    starts = (word.start() for word in WORD.finditer(plain(text)))
    return {start for start in starts if any(a <= start < b for a, b in spans)}
