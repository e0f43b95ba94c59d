"""A text with what is known about it."""

from dataclasses import dataclass, field

from redolent.corpus.sentences import Span, Unit


@dataclass(frozen=True)
class Metadata:
    id: str | None = None
    title: str | None = None
    author: str | None = None
    translator: str | None = None
    date: str | None = None
    language: str | None = None
    genre: str | None = None
    extra: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Document:
    name: str
    """The file's path, relative to the path that the user gave."""
    text: str
    language: str
    metadata: Metadata
    unit: Unit
    sentences: list[Span]
