"""Finding a vocabulary's terms in a sentence: in any inflection, longest first, nouns only."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from redolent import assets
from redolent.corpus.sentences import Span
from redolent.vocab import spelling
from redolent.vocab.concepts import (
    GESTURES,
    NOSES,
    OBJECTS,
    PLACES,
    Concept,
    concepts,
    expand,
    read_table,
)
from redolent.vocab.scales import Scales

CUES = assets.MAPPINGS / "smell-terms.sssom.tsv"

_WORD = re.compile(r"((?:[^\W\d_]|[\u0300-\u036f\xad])+)(['’]s\b)?")
_JOINT = re.compile(r"\s*[-‐‑]?\s*|['’]")
_IRREGULAR = {
    "mouse": "mice",
    "man": "men",
    "woman": "women",
    "goose": "geese",
    "ox": "oxen",
    "cow": "kine",
}
_THINGS = (OBJECTS, PLACES, NOSES)
_LONGEST_TERM = 6
_TITLE = re.compile(r"\b(?:Mrs?|Miss|Ms|Dr|Sir|Lady|Lord|Aunt|Uncle|Captain|Master)\.?\s+$")
_DETERMINER = re.compile(r"\b(?:the|an?|of|this|that|every|some|and|or)\s+(?:\w+\s+)?$", re.I)
GIVEN_NAMES = frozenset(
    "rose lily violet daisy iris myrtle olive jasmine rosemary poppy amber ginger hyacinth "
    "marigold cherry laurel basil dahlia petunia magnolia columbine wolf fox eden".split()
)


@dataclass(frozen=True)
class Term:
    """Words that name an object, a place, a nose or, like 'wood' and 'dog', more than one."""

    start: int
    end: int
    object: str | None
    place: str | None
    nose: str | None
    needs_role: bool
    """The words have other senses or are oddly spelt, so they link only as part of a smell."""
    possessive: bool

    def concept(self, role: str | None) -> str | None:
        if role == "perceiver":
            return self.nose
        if role is None and (self.needs_role or (self.object and self.place)):
            return None
        if role == "place":
            return self.place or (None if self.needs_role else self.object)
        return self.object or (None if self.needs_role else self.place)


def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(filter(str.isalpha, letters))


def _words(label: str) -> list[str]:
    return [_fold(word[1]) for word in _WORD.finditer(re.sub(r"\(.*?\)", "", label))]


def _plurals(word: str) -> Iterator[str]:
    yield word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    for ending, plural in (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("o", "oes"), ("i", "ies")):
        if word.endswith(ending):
            yield word.removesuffix(ending) + plural
    if word in _IRREGULAR:
        yield _IRREGULAR[word]


class Linker:
    """Matches the concepts' labels, as corrected by a table of cues (see docs/vocabularies.md)."""

    def __init__(
        self,
        vocabulary: Iterable[Concept],
        cues: Iterable[dict[str, str]],
        current: Callable[[str], str | None] = str,
    ) -> None:
        """`current` gives what stands for a concept that may be deprecated."""
        vocabulary, cues = list(vocabulary), list(cues)
        self.schemes, self.current = {each.iri: each.scheme for each in vocabulary}, current
        self.scales = Scales(vocabulary, cues, current)
        ours = {each.iri: (each.label, *each.other_labels) for each in concepts()}
        self.gestures = [
            (
                re.compile(
                    r"\b" + r"\w{0,3}\s+".join(map(re.escape, label.split())) + r"\w{0,3}\b", re.I
                ),
                each.iri,
            )
            for each in vocabulary
            for label in (each.label, *each.other_labels)
            if each.scheme == GESTURES and label not in ours.get(each.iri, ())
        ]
        """Curators' labels. Odeuropa's own gestures are found by rule."""
        cues = [cue for cue in cues if self.schemes.get(expand(cue["object_id"])) in _THINGS]
        # Where concepts share a label, the lowest rank wins and a tie links nothing.
        named = [
            (_words(label), rank + ("(" in label), concept.iri)
            for concept in vocabulary
            if concept.scheme in _THINGS
            for rank, labels in ((1, [concept.label]), (3, concept.other_labels))
            for label in labels
        ]
        named += [(_words(cue["subject_label"]), 0, expand(cue["object_id"])) for cue in cues]
        known = {word for words, _, _ in named for word in (*words, "".join(words))}
        self._singular = {plural: word for word in sorted(known) for plural in _plurals(word)}
        self._modernised = spelling.moderniser(known | self._singular.keys())

        def keys(column: str, value: str) -> set[tuple[str, str]]:
            return {
                (self._key(_words(cue["subject_label"])), expand(cue["object_id"]))
                for cue in cues
                if cue[column] == value
            }

        denied = keys("predicate_modifier", "Not")
        self._needs_role = {key for key, _ in keys("predicate_id", "skos:relatedMatch")}
        ranked: dict[tuple[str, str], dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
        for words, rank, iri in named:
            if (self._key(words), iri) not in denied and (standing := current(iri)):
                ranked[self._key(words), self.schemes[iri]][rank + 5 * (standing != iri)].add(
                    standing
                )
        best = {entry: by_rank[min(by_rank)] for entry, by_rank in ranked.items()}
        self._concepts = {entry: min(iris) for entry, iris in best.items() if len(iris) == 1}
        # A denied phrase still hides its parts: a "sea horse" is no horse.
        self._keys = {key for key, _ in (*best, *denied)} - {""}

    def _key(self, words: Iterable[str]) -> str:
        """One key for 'snuff box', 'snuff-boxes' and 'snuffbox'."""
        joined = "".join(self._singular.get(word, word) for word in words)
        return self._singular.get(joined, joined)

    def find(self, text: str, sentence: Span, nouns: Container[int]) -> Iterator[Term]:
        """The terms in a sentence, given the offsets at which its nouns start."""
        words = list(_WORD.finditer(text, *sentence))
        written = [_fold(word[1]) for word in words]
        folded = list(map(self._modernised, written))
        first = 0
        while first < len(words):
            last = first
            while last + 1 < min(len(words), first + _LONGEST_TERM) and _JOINT.fullmatch(
                text, words[last].end(), words[last + 1].start()
            ):
                last += 1
            while last >= first and self._key(folded[first : last + 1]) not in self._keys:
                last -= 1
            if last >= first and _is_common_noun(text, words[first : last + 1], nouns):
                key = self._key(folded[first : last + 1])
                yield Term(
                    words[first].start(),
                    words[last].end(1),
                    self._concepts.get((key, OBJECTS)),
                    self._concepts.get((key, PLACES)),
                    self._concepts.get((key, NOSES)),
                    needs_role=key in self._needs_role
                    or key != self._key(written[first : last + 1]),
                    possessive=bool(words[last][2]),
                )
                first = last
            first += 1


def _is_common_noun(text: str, words: list[re.Match[str]], nouns: Container[int]) -> bool:
    start, end = words[0].start(), words[-1].end()
    if words[0][1].istitle():
        reach = max(0, start - 30)
        if _TITLE.search(text, reach, start):
            return False
        is_name = len(words) == 1 and words[0][1].lower() in GIVEN_NAMES
        if is_name and not _DETERMINER.search(text, reach, start):
            return False
    in_smell_compound = text.startswith(("-scented", "-perfumed", "-smelling", "-laden"), end)
    return in_smell_compound or any(word.start() in nouns for word in words)


@cache
def default_linker() -> Linker:
    return Linker(concepts(), read_table(CUES))
