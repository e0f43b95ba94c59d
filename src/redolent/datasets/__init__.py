"""Readers for the public data that the model is trained and scored on."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from redolent.corpus.sentences import Span
from redolent.errors import InputError

Partition = Literal["train", "val", "test"]


@dataclass(frozen=True)
class Example:
    """A sentence with the labels that its data set gives; None means not labelled."""

    text: str
    smell: bool | None = None
    emotion: tuple[float, ...] | None = None
    """Each emotion's share of the annotators' votes."""
    roles: tuple[tuple[str, int, int], ...] | None = None
    nouns: tuple[Span, ...] | None = None
    affect: tuple[float, float] | None = None
    """Valence, from -1 to 1, and arousal, from 0 to 1."""


def public_data(folder: Path | None = None) -> Path:
    """The folder of public data: the one given, else the one that REDOLENT_DATA names."""
    name = folder or os.environ.get("REDOLENT_DATA")
    if not name:
        raise InputError("name the folder of public data with --data or REDOLENT_DATA")
    for needed in ("odeuropa/smell-sentences/test.jsonl", "emotion/alm/by-tale.tsv"):
        if not Path(name, needed).is_file():
            raise InputError(f"{name}: not the folder of public data, since {needed} is missing")
    return Path(name)
