"""Large teachers learn from the annotators, and a small student learns from the teachers."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer

from redolent.datasets import Example
from redolent.evaluation.metrics import emotion_scores, macro_f1
from redolent.layers.labels import ROLES
from redolent.progress import Progress, silent
from redolent.training.correction import corrected_smells, revision_repeats, unblurred
from redolent.training.curriculum import Curriculum
from redolent.training.fit import Schedule, best_device, fit, label
from redolent.training.lessons import CERTAIN, Targets, Tokenised, gold_targets
from redolent.training.network import Network, pretrained
from redolent.training.recipe import Recipe

log = logging.getLogger(__name__)


def train_teacher(
    number: int, curriculum: Curriculum, recipe: Recipe, work: Path, progress: Progress
) -> tuple[Network, Tokenizer]:
    name, seed, device = f"Teacher {number + 1}", recipe.seed + number, best_device()
    torch.manual_seed(seed)
    encoder, tokenizer = pretrained(recipe.teacher)
    teacher = Network(encoder).to(device)
    targets = gold_targets(curriculum.labelled)
    fit(
        teacher,
        Tokenised([example.text for example in curriculum.labelled], tokenizer, device),
        targets,
        repeats=1.0 + 2.0 * targets.has_roles,
        schedule=Schedule(
            name,
            seed,
            recipe.teacher_epochs,
            learning_rate=2e-5,
            batch_tokens=1400,
            temperature=1.0,
            checkpoint=work / f"teacher-{number + 1}.pt",
        ),
        progress=progress,
        after_epoch=lambda epoch: validate(
            f"{name}, epoch {epoch}", [teacher], tokenizer, curriculum.validation
        ),
    )
    return teacher, tokenizer


def teachers_labels(
    curriculum: Curriculum, recipe: Recipe, work: Path, progress: Progress
) -> Targets:
    saved = work / "labels.npz"
    if not saved.exists():
        trained = [
            train_teacher(number, curriculum, recipe, work, progress)
            for number in range(recipe.teachers)
        ]
        teachers, tokenizer = [teacher for teacher, _ in trained], trained[0][1]
        validate("Teachers together", teachers, tokenizer, curriculum.validation)
        sentences = Tokenised(curriculum.unlabelled, tokenizer, best_device())
        np.savez_compressed(work / "partial.npz", **vars(label(teachers, sentences, progress)))
        (work / "partial.npz").replace(saved)
    return Targets(**np.load(saved))


def train_student(
    curriculum: Curriculum, targets: Targets, recipe: Recipe, work: Path, progress: Progress
) -> tuple[Network, Tokenizer]:
    device = best_device()
    torch.manual_seed(recipe.seed)
    encoder, tokenizer = pretrained(recipe.student)
    student = Network(encoder, recipe.trunk_layers).to(device)
    sentences = Tokenised(curriculum.unlabelled, tokenizer, device)
    sample = np.random.default_rng(recipe.seed).permutation(len(curriculum.unlabelled))[:2000]
    student.narrow_trunk(recipe.trunk_width, [*sentences.batches(sentences.plan(sample, 4000))])
    student.set_dropout(0.05)
    fit(
        student,
        sentences,
        targets,
        # Most sentences are neutral and smell of nothing, and teach little.
        repeats=0.3 + 1.6 * (1.0 - targets.emotion[:, -1].astype(float)) + 1.0 * targets.has_roles,
        schedule=Schedule(
            "Student",
            recipe.seed,
            recipe.student_epochs,
            learning_rate=5e-4,
            batch_tokens=20_000,
            temperature=2.0,
            checkpoint=work / "student.pt",
        ),
        progress=progress,
        after_epoch=lambda epoch: validate(
            f"Student, epoch {epoch}", [student], tokenizer, curriculum.validation
        ),
        original=pretrained(recipe.student)[0].to(device).requires_grad_(False),
    )
    return student, tokenizer


def revise(
    student: Network,
    tokenizer: Tokenizer,
    curriculum: Curriculum,
    taught: Targets,
    recipe: Recipe,
    work: Path,
    progress: Progress,
) -> None:
    """Train all that stands on the trunk again, on the corrected labels."""

    def judge(texts: list[str]) -> Targets:
        return label([student], Tokenised(texts, tokenizer, best_device()), progress)

    right = corrected_smells(curriculum, unblurred(curriculum, taught, judge))
    student.nouns_from_trunk = False
    student.requires_grad_(False)
    student.set_dropout(0.0)
    for part in (*student.branch(), student.first_look):
        part.requires_grad_(True)
    fit(
        student,
        Tokenised(curriculum.unlabelled, tokenizer, best_device()),
        right,
        repeats=revision_repeats(curriculum, taught, right),
        schedule=Schedule(
            "Revision",
            recipe.seed,
            epochs=2,
            learning_rate=3e-4,
            batch_tokens=2500,
            temperature=1.5,
            noun_weight=0.1,
            checkpoint=work / "revision.pt",
        ),
        progress=progress,
        after_epoch=lambda epoch: validate(
            f"Revision, epoch {epoch}", [student], tokenizer, curriculum.validation
        ),
    )


def validate(
    name: str, networks: Sequence[Network], tokenizer: Tokenizer, examples: list[Example]
) -> None:
    """Log the figures by which to choose between runs."""
    sentences = Tokenised([example.text for example in examples], tokenizer, best_device())
    gold, found = gold_targets(examples), label(networks, sentences, silent)
    smelt, voted = ~np.isnan(gold.smell), ~np.isnan(gold.emotion[:, 0])
    five, six = emotion_scores(gold.emotion[voted], found.emotion[voted])
    surprisal = -np.log(found.emotion[voted].astype(float) + 1e-6)
    figures = {
        "smell": macro_f1(gold.smell[smelt] > 0.5, found.smell[smelt] > 0.5),
        "smells per 1,000 in tales": 1000 * (found.smell[voted] > 0.5).sum() / (voted.sum() or 1),
        "emotion": five.value,
        "with neutral": six.value,
        "vote cross-entropy": (gold.emotion[voted] * surprisal).sum() / max(voted.sum(), 1),
    }
    framed = [example for example in examples if example.roles]
    if framed:
        sentences = Tokenised([example.text for example in framed], tokenizer, best_device())
        wanted = gold_targets(framed).words > 0
        tagged = label(networks, sentences, silent).words > CERTAIN / 2
        f1 = 200 * (wanted & tagged).sum(0) / np.maximum(wanted.sum(0) + tagged.sum(0), 1)
        figures |= {role: f1[ROLES.index(role)] for role in ("word", "source", "quality")}
    log.info("%s: %s", name, ", ".join(f"{key} {value:.4g}" for key, value in figures.items()))
