"""What people marked in a text, and their smells laid over a stored document's sentences."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from redolent.corpus.document import Document
from redolent.corpus.webanno import AnnotatedText, Labelled
from redolent.layers.labels import role_named
from redolent.layers.negation import is_negated
from redolent.layers.smell_frames import assigned
from redolent.layers.smell_parts import THING_ROLES, Frames, Part, Smell, items, linked, qualities
from redolent.vocab.linker import Linker

_DISTINCTIVE = 20
"""A shorter sentence must follow the one before it, or be a sentence of theirs too."""


@dataclass(frozen=True)
class HumanAnnotation:
    """One file of annotations. It keeps its own text, so an edit of the document loses nothing."""

    source: str
    """The file's full path, which is never published."""
    name: str
    annotator: str | None
    content: AnnotatedText

    @property
    def has_smells(self) -> bool:
        """A file of values alone says nothing of a text's smells."""
        return any(role_named(span.label) for span in self.content.spans)

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> HumanAnnotation:
        saved = fields.pop("content")
        content = AnnotatedText(
            saved["text"],
            [*map(tuple, saved["sentences"])],
            [Labelled(*span) for span in saved["spans"]],
            [*map(tuple, saved["relations"])],
        )
        return cls(**fields, content=content)


def squeezed(text: str) -> str:
    """Two texts are the same to an annotator if only their white space differs."""
    return "".join(text.split())


def _visible(text: str) -> list[int]:
    return [character.start() for character in re.finditer(r"\S", text)]


def _occurrences(whole: str, part: str, first: int) -> Iterator[int]:
    """From that offset to the end, then from the beginning."""
    for start in (first, 0):
        while (start := whole.find(part, start) + 1) > 0:
            yield start - 1


def align(document: Document, content: AnnotatedText) -> tuple[list[int], dict[int, int]]:
    """The sentences that are in their text, and our offset for each of theirs."""
    text, whole, places = document.text, squeezed(content.text), _visible(content.text)
    their_starts = {start for start, _ in content.sentences}
    offsets: dict[int, int] = {}
    covered, reached = [], 0
    for index, (start, end) in enumerate(document.sentences):
        own = squeezed(text[start:end])
        for found in _occurrences(whole, own, reached):
            is_sure = found == reached or len(own) >= _DISTINCTIVE or places[found] in their_starts
            if is_sure and places[found] not in offsets:
                reached = found + len(own)
                ours = (start + offset for offset in _visible(text[start:end]))
                offsets.update(zip(places[found:reached], ours, strict=True))
                covered.append(index)
                break
    return covered, offsets


class Overlay:
    """`frames` has an entry for each sentence of the document that the annotators read."""

    def __init__(self, document: Document, content: AnnotatedText, linker: Linker) -> None:
        self._document, self._linker = document, linker
        self._english = document.language == "en"
        self._starts = [start for start, _ in document.sentences]
        covered, offsets = align(document, content)
        parts = {
            place: Part(role, offsets[start], offsets[end - 1] + 1)
            for place, (label, start, end) in enumerate(content.spans)
            if (role := role_named(label)) and start in offsets and end - 1 in offsets
        }
        smells = self._smells(parts, content.relations)
        self.frames = {index: _frames(smells.get(index, [])) for index in covered}

    def _smells(
        self, parts: dict[int, Part], relations: list[tuple[int, int]]
    ) -> dict[int, list[Smell]]:
        related = defaultdict(list)
        for one, other in relations:
            if one in parts and other in parts:
                related[parts[one]].append(parts[other])
                related[parts[other]].append(parts[one])
        text, loose = self._document.text, {p for p in parts.values() if p.role != "word"}
        smells: dict[int, list[Smell]] = defaultdict(list)
        for word in sorted({p for p in parts.values() if p.role == "word"}, key=_order):
            own = {part for part in related[word] if part.role != "word"}
            # A pronoun is related to its smell word, and what it stands for to the pronoun.
            own |= {other for part in own for other in related[part] if other.role == part.role}
            loose -= own
            negated = self._english and is_negated(text, word.start, word.end)
            smells[self._sentence(word)].append(Smell([word], negated, self._linked(own)))
        strays = defaultdict(set)
        for part in loose:
            strays[self._sentence(part)].add(part)
        for index, unrelated in strays.items():
            if smells[index]:
                smells[index] = assigned(text, smells[index], self._linked(unrelated))
        return smells

    def _sentence(self, part: Part) -> int:
        return bisect(self._starts, part.start) - 1

    def _linked(self, parts: set[Part]) -> list[Part]:
        ordered, text = sorted(parts, key=_order), self._document.text
        if not self._english:
            return ordered
        return [each for part in ordered for each in linked_part(text, part, self._linker)]


def linked_part(text: str, part: Part, linker: Linker) -> Iterator[Part]:
    span = part.start, part.end
    if part.role not in (*THING_ROLES, "quality"):
        yield part
    elif part.role == "quality":
        yield from qualities(text, part, linker)
    else:
        terms = list(linker.find(text, span, range(*span)))
        for item in items(text, part, {term.start for term in terms}):
            own = [term for term in terms if item.start <= term.start < item.end]
            yield from linked(text, item, own) or [item]


def _order(part: Part) -> tuple[int, int, str]:
    return part.start, part.end, part.role


def _frames(smells: list[Smell]) -> Frames:
    things = (p for smell in smells for p in smell.parts if p.role not in ("quality", "perceiver"))
    return Frames(smells, [((p.start, p.end), p.concept) for p in things if p.concept])
