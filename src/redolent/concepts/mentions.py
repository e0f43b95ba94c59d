"""Which words may name a concept: the longest entries that are nouns or known names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from redolent.concepts.index import WORD, Index, folded
from redolent.vocab.linker import GIVEN_NAMES

_DETERMINERS = {
    "en": frozenset("the a an my thy his her its our your their this that every each".split()),
    "es": frozenset(
        "el la los las un una unos unas del al mi mis tu tus su sus este esta estos estas ese esa "
        "esos esas aquel aquella aquellos aquellas nuestro nuestra nuestros nuestras vuestro "
        "vuestra cada otro otra cuyo cuya ningún ninguna algún alguna".split()
    ),
}
_SPANISH_PREPOSITIONS = frozenset("de en con sin por entre sobre dos tres".split())
_AFTER_A_NOUN = frozenset("to of in on from for with is was had which that".split())
_TITLES = frozenset(
    "mr mrs miss ms dr sir lady lord aunt uncle captain master madame old little don doña señor "
    "señora señorita san santa".split()
)
_JOINT = re.compile(r"\s+|[-‐‑]\s*|\.\s+|['’]")
_OPENING = re.compile(r"""(?:^|[.!?:"“‘'«—¿¡(\n])\W*$""")
_SPEAKER = re.compile(
    r"\b(?:said|cried|asked|replied|answered|Mrs?\.?|Miss|dijo|[Dd]o(?:n|ña))\s+(\w+)"
)


class Mention(NamedTuple):
    start: int
    end: int
    key: str
    noun: float
    """The probability that it is a noun."""


def characters(text: str) -> frozenset[str]:
    """Words that name someone in this text, so that its Hans, Rose or Paris links to nothing."""
    return frozenset(name for name in _SPEAKER.findall(text) if name.istitle()) - {
        "God",
        "Dios",
        "Death",
    }


class _Sentence:
    def __init__(self, text: str, index: Index) -> None:
        self.text, self.index = text, index
        self.words = list(WORD.finditer(text))
        self.written = [folded(word[0]) for word in self.words]
        self.small = [word.lower() for word in self.written]

    def joined(self, first: int) -> bool:
        """Whether nothing but a space or a hyphen parts that word from the next."""
        return 0 <= first < len(self.words) - 1 and bool(
            _JOINT.fullmatch(self.text, self.words[first].end(), self.words[first + 1].start())
        )

    def before(self, first: int, distance: int = 1) -> str:
        linked = all(map(self.joined, range(first - distance, first)))
        return self.small[first - distance] if linked else ""

    def longest(self, first: int) -> tuple[int, str] | None:
        """The last word of the longest entry that starts there, and its key."""
        last = first
        while " ".join(self.small[first : last + 1]) in self.index.phrase_starts and self.joined(
            last
        ):
            last += 1
        for end in range(last + 1, first, -1):
            name = " ".join(self.written[first:end])
            if not name.islower() and name in self.index.entries:
                return end - 1, name
            if key := self.index.entry(name.lower()):
                return end - 1, key
        return None

    def is_in_a_name(self, first: int, last: int) -> bool:
        """As in 'Mr. Wolf', 'Rose Cottage' or 'New Boston'."""
        if self.before(first) in _TITLES and self.before(first, 2) not in _DETERMINERS["en"]:
            return True
        follows = (
            self.before(first) and self.written[first - 1].istitle() and not self.opens(first - 1)
        )
        leads = (
            self.joined(last) and self.written[last + 1].istitle() and self.small[last + 1] != "i"
        )
        return bool(follows or leads)

    def opens(self, first: int) -> bool:
        start = self.words[first].start()
        return first == 0 or bool(_OPENING.search(self.text[max(0, start - 4) : start]))

    def is_determined(self, first: int) -> bool:
        determiners = _DETERMINERS[self.index.language]
        return self.before(first) in determiners or self.before(first, 2) in determiners


def mentions(
    text: str, index: Index, nouns: Mapping[int, float] | None, people: frozenset[str]
) -> Iterator[Mention]:
    """Without `nouns`, as for Spanish, a noun is what follows a determiner or a preposition."""
    sentence, reached = _Sentence(text, index), 0
    following = [word[:2] for word in sentence.small[1:]]
    for first, (word, small, start) in enumerate(
        zip_longest(sentence.words, sentence.small, following)
    ):
        may_begin = (
            nouns is None
            or word.start() in nouns
            or sentence.small[first - 1] in ("a", "an", "the")
            or (small, start) in index.openings
        )
        if first < reached or not may_begin or not (found := sentence.longest(first)):
            continue
        last, key = found
        reached = last + 1
        is_free = index.entries[key] and _is_free(sentence, first, last, key, people)
        if is_free and (noun := _noun(sentence, first, last, nouns) if key.islower() else 1.0):
            yield Mention(word.start(), sentence.words[last].end(), key, noun)


def _is_free(sentence: _Sentence, first: int, last: int, key: str, people: frozenset[str]) -> bool:
    """Whether the words are neither a character's name nor part of a longer name."""
    written: Sequence[str] = sentence.written[first : last + 1]
    if written[0].islower():
        return True
    if key.islower() and sentence.is_determined(first):
        # "the King", but not "the King Street".
        return not sentence.is_in_a_name(first, last)
    if key.islower():
        return (
            sentence.opens(first)
            and written[0] not in people
            and key not in GIVEN_NAMES
            and not sentence.is_in_a_name(first, last)
        )
    return people.isdisjoint(written) and not sentence.is_in_a_name(first, last)


def _noun(sentence: _Sentence, first: int, last: int, nouns: Mapping[int, float] | None) -> float:
    if sentence.text.startswith("-", sentence.words[last].end()) and sentence.joined(last):
        return 0  # A flower-pot is no flower.
    if nouns is not None:
        is_enclosed = sentence.before(first) in ("a", "an", "the") and (
            not sentence.joined(last) or sentence.small[last + 1] in _AFTER_A_NOUN
        )
        return nouns.get(sentence.words[last].start(), 0.9 * is_enclosed)
    follows = sentence.before(first) in _SPANISH_PREPOSITIONS | _DETERMINERS["es"]
    return 0.95 * follows
