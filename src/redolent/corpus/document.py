"""A text with what is known about it."""

from dataclasses import dataclass, field, replace
from typing import Any

from redolent.corpus.sentences import Span, Unit


@dataclass(frozen=True)
class Metadata:
    id: str | None = None
    title: str | None = None
    author: str | None = None
    translator: str | None = None
    date: str | None = None
    """Of the work. An edition's or a translation's is among the extra columns."""
    language: str | None = None
    genre: str | None = None
    extra: dict[str, str] = field(default_factory=dict)

    def over(self, other: Metadata) -> Metadata:
        """These fields, and the other's where these are empty."""
        given: Any = {name: value for name, value in vars(self).items() if value}
        return replace(other, **given | {"extra": other.extra | self.extra})

    def without(self, other: Metadata) -> Metadata:
        """The fields in which this differs from the other."""
        own: Any = {name: value for name, value in vars(self).items() if value != vars(other)[name]}
        extra = {
            name: value for name, value in self.extra.items() if other.extra.get(name) != value
        }
        return Metadata(**own | {"extra": extra})


@dataclass(frozen=True)
class Document:
    name: str
    """The file's path, relative to the path that the user gave."""
    text: str
    language: str
    metadata: Metadata
    unit: Unit
    sentences: list[Span]
    marked_speech: list[Span] | None = None
    """Direct speech, where the file's markup gives it."""
    own_metadata: Metadata = field(default_factory=Metadata)
    """What the file says of itself, as against what a table or an option says."""
    is_cut: bool = False
    """Whether its file was cut into tales or chapters."""
    times: list[tuple[int, float]] = field(default_factory=list)
    """Offsets in the text, with the second at which each is sung."""
