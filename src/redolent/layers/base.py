"""What a layer is, and what layers share while they read one document."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from redolent.corpus.document import Document
from redolent.layers.encoder import Encoder, Reading

Output = dict[str, Any]
"""What a layer says about one sentence, in plain JSON types."""

SCORE_DIGITS = 4


class Analysis:
    """Computes each thing that layers need once, when the first of them asks for it."""

    def __init__(self, document: Document, encoder: Encoder) -> None:
        self.document = document
        self._encoder = encoder
        self._encoding: list[Reading] | None = None

    @cached_property
    def texts(self) -> list[str]:
        return [self.document.text[start:end] for start, end in self.document.sentences]

    @property
    def encoding(self) -> list[Reading]:
        # Before Python 3.12 cached_property has one lock, which would queue all documents here.
        if self._encoding is None:
            self._encoding = self._encoder.read(self.texts)
        return self._encoding


@dataclass(frozen=True)
class Layer:
    languages: tuple[str, ...]
    revision: int
    """Raise this when the layer's output changes, so that stored documents are read again."""
    needs: tuple[Literal["encoding"], ...]
    run: Callable[[Analysis], list[Output]]

    def version(self, encoder: Encoder) -> str:
        return (
            f"{self.revision}-{encoder.version}" if "encoding" in self.needs else f"{self.revision}"
        )
