"""What a layer is, and what layers share while they read one document."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from redolent.corpus.document import Document
from redolent.layers.encoder import Floats, Reading
from redolent.layers.models import Model, Models

Output = dict[str, Any]
"""What a layer says about one sentence, in plain JSON types."""

SCORE_DIGITS = 4
_SENTENCES_A_PART = 2_000


class Passages(NamedTuple):
    texts: list[str]
    vectors: Floats
    emotions: Floats

    @classmethod
    def of(cls, texts: list[str], readings: list[Reading]) -> Passages:
        vectors = np.array([reading.vector for reading in readings], np.float32)
        return cls(texts, vectors, np.array([reading.emotions for reading in readings]))


class Analysis:
    """Computes each thing that layers need once, when the first of them asks for it."""

    def __init__(self, document: Document, models: Models, general: bool) -> None:
        self.document = document
        self._models, self._general = models, general
        self._readings: dict[Model, list[Reading]] = {}

    @cached_property
    def texts(self) -> list[str]:
        return [self.document.text[start:end] for start, end in self.document.sentences]

    def readings(self, task: str) -> list[Reading]:
        """Our model does every task in one pass."""
        model = self._models[task]
        if model not in self._readings:
            self._readings[model] = model.read(
                self.texts, self._general and model is self._models["general"]
            )
        return self._readings[model]

    def in_parts(self) -> Iterator[Passages]:
        """The sentences with our own model's vectors, few enough at a time to keep memory flat."""
        for start in range(0, len(self.texts), _SENTENCES_A_PART):
            here = slice(start, start + _SENTENCES_A_PART)
            yield Passages.of(self.texts[here], self.readings("general")[here])


@dataclass(frozen=True)
class Layer:
    languages: tuple[str, ...] | None
    """None for any."""
    revision: int
    """Raise this when the layer's output changes, so that stored documents are read again."""
    model: str | None
    """The task whose model it reads with."""
    run: Callable[[Analysis], list[Any]]
    resources: Callable[[], str] | None = None
    """The version of what else its output depends on."""
    about: Callable[[Document, list[Any]], dict[str, Any]] | None = None
    """What is needed to read its output, kept with each document's."""
    notes: Callable[[], list[str]] = list
    """What the user should know before it runs."""
    check: Callable[[Document], None] | None = None
    """Raises InputError for a document that it would misread."""

    def reads(self, language: str) -> bool:
        return self.languages is None or language in self.languages

    def version(self, models: Models) -> str:
        parts = self.model and models[self.model].version, self.resources and self.resources()
        return "-".join([str(self.revision), *filter(None, parts)])
