"""What a reader gives, and putting its text together from marked-up pieces."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from redolent.corpus.document import Metadata
from redolent.corpus.sentences import Span, Unit
from redolent.errors import InputError


class NotAText(InputError):
    """A sound file of another kind. In a folder it is passed over."""


class Heading(NamedTuple):
    start: int
    end: int
    rank: int
    """Higher for a greater division."""


@dataclass(frozen=True)
class Work:
    text: str
    metadata: Metadata = field(default_factory=Metadata)
    part: str = ""
    """Tells it from the other works of its file."""
    speech: list[Span] | None = None
    headings: list[Heading] = field(default_factory=list)
    is_cut: bool = False
    unit: Unit = "sentence"
    times: list[tuple[int, float]] = field(default_factory=list)


def one_line(text: str | None) -> str | None:
    return " ".join((text or "").split()) or None


class TextBuilder:
    """Folds white space as a browser does, and parts blocks by a blank line."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._gap = ""
        self.length = 0
        self.headings: list[Heading] = []
        self.speech: list[Span] = []

    def gap(self, kind: str) -> None:
        """White space before whatever comes next; the strongest kind wins."""
        self._gap = max(self._gap, kind, key=["", " ", "\n", "\n\n"].index)

    def close_up(self) -> None:
        self._gap = ""

    def add(self, text: str | None, spoken: bool = False, keep_lines: bool = False) -> None:
        if not text:
            return
        self.gap(" " * text[0].isspace())
        words = text.strip() if keep_lines else re.sub(r"[ \t\r\n]+", " ", text.strip())
        if words:
            before = self.length
            self._pieces += [self._gap if before else "", words]
            self.length += len(self._pieces[-2]) + len(words)
            self._gap = " " * text[-1].isspace()
            if spoken:
                goes_on = self.speech and self.speech[-1][1] == before
                self.speech.append(
                    (self.speech.pop()[0] if goes_on else self.length - len(words), self.length)
                )

    def work(self, metadata: Metadata, part: str = "") -> Work:
        return Work("".join(self._pieces), metadata, part, self.speech or None, self.headings)
