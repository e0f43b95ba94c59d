"""The student's smell branch learns once more, straight from the labelled frames.

Distillation leaves it timid about the rarer roles, and it has seen few old spellings.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from redolent.datasets import Example
from redolent.datasets.prose import may_smell
from redolent.layers.labels import WORD, plain
from redolent.progress import Progress
from redolent.training.augment import respelt
from redolent.training.curriculum import Curriculum
from redolent.training.fit import Schedule, best_device, fit, label
from redolent.training.lessons import Targets, Tokenised, gold_targets
from redolent.training.network import Network

_GOLD_SHARE = 0.6
"""How far a labelled word's targets move from the student's own to the labels, which are noisy."""
_RESPELLINGS = 3
_REMINDERS = 4000
"""Unlabelled sentences with the student's own answers, so that it keeps what it knows."""


def specialise(
    student: Network,
    tokenizer: Tokenizer,
    curriculum: Curriculum,
    seed: int,
    work: Path,
    progress: Progress,
) -> None:
    rng, device = random.Random(seed), best_device()
    labelled = curriculum.frames
    near = [text for text in curriculum.unlabelled if may_smell(text)]
    reminders = [
        *rng.sample(near, min(len(near), _REMINDERS)),
        *rng.sample(curriculum.unlabelled, min(len(near), _REMINDERS // 4)),
    ]
    texts = [example.text for example in labelled] + reminders
    own = label([student], Tokenised(texts, tokenizer, device), progress)
    targets = _blended(own, labelled)
    copies = [texts] + [[respelt(text, rng) for text in texts] for _ in range(_RESPELLINGS)]
    often = np.array(
        [1 if e.smell or may_smell(e.text) else 0.3 for e in labelled] + [0.3] * len(reminders)
    )
    often += 4 * np.abs(targets.smell - own.smell)
    student.requires_grad_(False)
    student.set_dropout(0.1)
    for part in student.branch():
        part.requires_grad_(True)
    fit(
        student,
        Tokenised([text for copy in copies for text in copy], tokenizer, device),
        Targets(**{name: np.concatenate([a] * len(copies)) for name, a in vars(targets).items()}),
        repeats=np.concatenate([often, *[0.4 * often / _RESPELLINGS] * _RESPELLINGS]),
        schedule=Schedule(
            "Specialising",
            seed,
            epochs=5,
            learning_rate=3e-4,
            batch_tokens=1200,
            temperature=1.0,
            checkpoint=work / "specialist.pt",
            noun_weight=0.1,
            role_weight=0.25,
        ),
        progress=progress,
        after_epoch=lambda _: None,
    )


def _blended(own: Targets, labelled: Sequence[Example]) -> Targets:
    """The student's answers, moved towards the labels in the first sentences, which have some."""
    gold, count = gold_targets(labelled), len(labelled)
    smell, words, has_roles = own.smell.copy(), own.words.copy(), own.has_roles.copy()
    smell[:count] = 0.9 * gold.smell + 0.1 * smell[:count]
    has_roles[:count] = gold.has_roles
    rows = np.flatnonzero(
        gold.has_roles.repeat([len(WORD.findall(plain(e.text))) for e in labelled])
    )
    mixed = _GOLD_SHARE * gold.words[rows, :-1] + (1 - _GOLD_SHARE) * words[rows, :-1]
    words[rows, :-1] = np.round(mixed)
    unknown = np.full_like(own.emotion, np.nan)
    return replace(own, smell=smell, emotion=unknown, words=words, has_roles=has_roles)
