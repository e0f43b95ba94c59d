"""Scoring the spans that `annotate` prints against those of Odeuropa's annotators."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from redolent.corpus.sentences import Span
from redolent.datasets import Example
from redolent.evaluation.metrics import Score, calibration, overlap_score
from redolent.layers import smell
from redolent.layers.labels import ROLES, WORD, plain
from redolent.layers.models import Model
from redolent.layers.smell_frames import frames
from redolent.layers.smell_parts import Part
from redolent.vocab.linker import default_linker

Units = Callable[[str, Sequence[Span]], set[Any]]


def _tokens(text: str, spans: Sequence[Span]) -> set[int]:
    starts = (word.start() for word in WORD.finditer(plain(text))) if spans else ()
    return {start for start in starts if any(a <= start < b for a, b in spans)}


def _whole(_: str, spans: Sequence[Span]) -> set[Hashable]:
    return set(spans)


def _parts(examples: Sequence[Example], model: Model) -> Iterator[list[Part]]:
    for example, reading in zip(examples, model.read([e.text for e in examples]), strict=True):
        found = frames(
            example.text, (0, len(example.text)), smell.output(reading, 0), default_linker()
        )
        yield [part for each in found.smells for part in (*each.words, *each.parts)]


def _gold(example: Example, role: str) -> list[Span]:
    return [(start, end) for name, start, end in example.roles or () if name == role]


def role_scores(examples: Sequence[Example], model: Model) -> Iterator[Score]:
    """Over all the sentences, so that a missed or an invented smell counts too."""
    found = list(zip(examples, _parts(examples, model), strict=True))
    written = [(example, [p for p in parts if not p.doubtful]) for example, parts in found]
    for role in ROLES:
        yield _f1(f"Role {role}", "token F1", found, role, _tokens)
        yield _f1(f"Role {role}", "exact-span F1", found, role, _whole)
        yield _f1(f"Role {role}, in the graph", "token F1", written, role, _tokens)
        smells = [pair for pair in found if pair[0].smell]
        yield _f1(f"Role {role}, smell sentences only", "token F1", smells, role, _tokens)
    scores, outcomes = [], []
    for example, parts in found:
        scored = [part for part in parts if part.score is not None]
        own = [_tokens(example.text, [(part.start, part.end)]) for part in scored]
        gold = [_tokens(example.text, _gold(example, part.role)) for part in scored]
        scores.append([part.score or 0 for part in scored])
        outcomes.append([len(a & b) / max(len(a), 1) for a, b in zip(own, gold, strict=True)])
    yield calibration("Span scores", scores, outcomes)


def _f1(
    name: str, measure: str, found: Sequence[tuple[Example, list[Part]]], role: str, units: Units
) -> Score:
    counts = np.zeros((len(found), 3))
    for row, (example, parts) in zip(counts, found, strict=True):
        gold = units(example.text, _gold(example, role))
        given = units(example.text, [(p.start, p.end) for p in parts if p.role == role])
        row[:] = len(gold & given), len(gold), len(given)
    return overlap_score(name, measure, counts)
