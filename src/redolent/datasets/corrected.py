"""Curators' corrections, as 'redolent corrections --format training' writes them."""

import json
from pathlib import Path

from redolent.corpus.text import read_text
from redolent.datasets import Example
from redolent.errors import InputError
from redolent.layers.labels import EMOTIONS, ROLES


def corrected(path: str | None) -> list[Example]:
    found = []
    for number, line in enumerate(read_text(Path(path)).split("\n") if path else (), 1):
        try:
            found += [_example(**json.loads(line))] if line.strip() else []
        except (ValueError, TypeError) as error:
            raise InputError(f"{path}, line {number}: not a corrected sentence: {error}") from error
    return found


def _example(
    text: str,
    smell: bool | None = None,
    emotion: str | None = None,
    roles: list[tuple[str, int, int]] | None = None,
) -> Example:
    votes = emotion and tuple(float(n == EMOTIONS.index(emotion)) for n in range(len(EMOTIONS)))
    spans = tuple((ROLES[ROLES.index(role)], start, end) for role, start, end in roles or ())
    return Example(text, smell, votes or None, None if roles is None else spans)
