"""Readers for the public data that the model is trained and scored on."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from redolent.corpus.sentences import Span
from redolent.errors import InputError
from redolent.settings import Settings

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
    """The folder of public data: the one given, else REDOLENT_DATA, else where `fetch` puts it."""
    found = Path(folder or os.environ.get("REDOLENT_DATA") or Settings.load().data_folder)
    if not any((found / name).is_dir() for name in ("odeuropa", "emotion", "lexica")):
        raise InputError(
            f"{found}: no public data here; name its folder with --data, or run 'redolent fetch'"
        )
    return found
