"""What a layer is, and what layers share while they read one document."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from redolent.corpus.document import Document
from redolent.layers.encoder import Reading
from redolent.layers.models import Model, Models

Output = dict[str, Any]
"""What a layer says about one sentence, in plain JSON types."""

SCORE_DIGITS = 4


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

    def reads(self, language: str) -> bool:
        return self.languages is None or language in self.languages

    def version(self, models: Models) -> str:
        parts = self.model and models[self.model].version, self.resources and self.resources()
        return "-".join([str(self.revision), *filter(None, parts)])
