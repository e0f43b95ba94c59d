"""The paper's two experiments: their data, splits and settings."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from redolent.datasets import alm, odeuropa
from redolent.datasets.quarantine import Quarantine

Labelled = list[tuple[str, int]]
Split = tuple[Labelled, Labelled, Labelled]
"""For training, for choosing the epoch and the seed, and for the test."""


@dataclass(frozen=True)
class Protocol:
    labels: tuple[str, ...]
    split: Callable[[Path, int], Split]
    batch: int
    epochs: int
    patience: int | None
    """Stop after this many epochs without a better figure."""
    chosen_by: str
    paper: str


def _shuffled(items: Labelled, seed: int) -> Labelled:
    return random.Random(seed).sample(items, len(items))


def _smell_split(data: Path, seed: int) -> Split:
    test = odeuropa.smell_sentences(data, "test")
    held = Quarantine(example.text for example in test)
    given = odeuropa.smell_sentences(data, "train") + odeuropa.smell_sentences(data, "val")
    free = _shuffled([(e.text, int(bool(e.smell))) for e in given if e.text not in held], seed)
    cut = round(0.15 * len(free))
    return free[cut:], free[:cut], [(e.text, int(bool(e.smell))) for e in test]


def _tenths(items: Labelled, seed: int) -> Split:
    items, tenth = _shuffled(items, seed), round(len(items) / 10)
    return items[2 * tenth :], items[tenth : 2 * tenth], items[:tenth]


def _emotion_split(data: Path, seed: int) -> Split:
    return _tenths([(text, alm.AGREED.index(label)) for text, label in alm.agreed(data)], seed)


def _neutral_split(data: Path, seed: int) -> Split:
    """The same, with as many again on which all four labels are neutral."""
    felt = _emotion_split(data, seed)
    calm = {e.text for e in alm.sentences(data, "train") if e.emotion and e.emotion[-1] == 1}
    drawn = _shuffled([(text, len(alm.AGREED)) for text in sorted(calm)], seed)
    train, dev, test = _tenths(drawn[: sum(map(len, felt))], seed)
    return felt[0] + train, felt[1] + dev, felt[2] + test


PROTOCOLS = {
    "smell": Protocol(
        ("other", "smell"),
        _smell_split,
        batch=64,
        epochs=30,
        patience=None,
        chosen_by="f1",
        paper="BERT 90.43, RoBERTa 92.11, MacBERTh 92.72, with 106 test sentences in its training",
    ),
    "emotion": Protocol(
        alm.AGREED,
        _emotion_split,
        batch=16,
        epochs=100,
        patience=15,
        chosen_by="accuracy",
        paper="DistilBERT 76.8, BERT 79.2, XLM-RoBERTa 78.6",
    ),
    "emotion-neutral": Protocol(
        (*alm.AGREED, "neutral"),
        _neutral_split,
        batch=16,
        epochs=100,
        patience=15,
        chosen_by="accuracy",
        paper="no figure, since it has no neutral class",
    ),
}
