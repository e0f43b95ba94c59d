"""From the smell layer's raw spans to smells, with their parts linked to the vocabularies.

This needs only the stored record, so a change of vocabulary needs no model.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from redolent.corpus.sentences import Span
from redolent.layers.base import Output
from redolent.layers.negation import is_contrasted, is_negated
from redolent.vocab.linker import Linker, Term

# A word with several of these roles takes the one with the highest score.
LINKED_ROLES = ("source", "carrier", "evoked", "place")
_SURE_WORD = 0.8
# On validation data, about half of the spans near 0.5 are right, and five in six from 0.7 up.
_SURE_WHEN_LINKED = 0.5
_SURE_WHEN_UNLINKED = 0.7
_FAR = 400
"""Characters beyond which no rule looks, which keeps an endless sentence cheap."""
_LIST_BREAK = re.compile(r"(?:[,;]|\s(?:and|or)\b)+(?:\s*(?:and|or)\b)?", re.IGNORECASE)
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)
_BETWEEN_SMELLS = re.compile(r"[,;:.!?]|\b(?:and|but|or|nor|while|yet|than|with)\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[;:!?]|\b(?:but|while|whereas)\b|,\s+and\b", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"[\W_]*(?:(?:of|from|with|by|like|as|in|on|at|to|into|through|over|that|those|and)\s+)*",
    re.IGNORECASE,
)
# In "the roses in her hair", the hair is not what smells.
_QUALIFIER = re.compile(
    r"\b(?:in|on|at|by|near|under|over|upon|beside|behind|from|into|for|which|that|who|where)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Part:
    role: str
    start: int
    end: int
    score: float
    concept: str | None = None


@dataclass
class Smell:
    words: list[Part]
    negated: bool
    parts: list[Part] = field(default_factory=list)


@dataclass(frozen=True)
class Frames:
    smells: list[Smell]
    mentions: list[tuple[Span, str]]
    """Every object and place that the sentence names, whatever it does there."""

    @property
    def affirmed(self) -> int:
        return sum(not smell.negated for smell in self.smells)


def frames(text: str, sentence: Span, raw: Output, linker: Linker) -> Frames:
    """The smells of one sentence of a document's text."""
    if not raw["present"]:
        return Frames([], [])
    spans = [Part(**span) for span in raw["spans"]]
    words = [span for span in spans if span.role == "word"]
    # A doubtful smell word beside a sure one would count one smell as two.
    sure = min(_SURE_WORD, max((word.score for word in words), default=0))
    words = [word for word in words if word.score >= sure]
    nouns = set(raw["nouns"])
    candidates = [item for s in spans if s.role in LINKED_ROLES for item in _items(text, s, nouns)]
    # Which span has each character: a smell word, else the candidate with the highest score.
    ranked = [*sorted(candidates, key=lambda span: span.score), *words]
    owner = {offset: span for span in ranked for offset in range(span.start, span.end)}
    terms: dict[Part | None, list[Term]] = defaultdict(list)
    mentions = []
    for term in linker.find(text, sentence, nouns):
        span = owner.get(term.start)
        if span and span.role == "word":
            if term.end <= span.end:
                continue
            span = None
        terms[span].append(term)
        if concept := term.concept(span.role if span else None):
            mentions.append(((term.start, term.end), concept))
    # Without a noun of its own, a span is a pronoun or a stray adjective.
    with_nouns = {owner.get(noun) for noun in nouns}
    parts: list[Part] = []
    for span in candidates:
        if span.score >= _SURE_WHEN_LINKED:
            unlinked = span.score >= _SURE_WHEN_UNLINKED and span in with_nouns
            parts += _linked(text, span, terms[span]) or [span] * unlinked
    return Frames(_assigned(text, _group(text, words), parts), mentions)


def bare_words(text: str, part: Part) -> str:
    """'the old chest' for the span 'of the old chest'."""
    words = text[part.start : part.end]
    return " ".join((_LEAD_IN.sub("", words, count=1) or words).split())


def _items(text: str, span: Part, nouns: set[int]) -> Iterator[Part]:
    """'of hay, tar and smoke' is three parts; 'of old, damp hay' is one."""
    start = span.start
    breaks = [found.span() for found in _LIST_BREAK.finditer(text, span.start, span.end)]
    for end, following in [*breaks, (span.end, span.end)]:
        if end == span.end or not nouns.isdisjoint(range(max(start, end - _FAR), end)):
            if core := _CORE.search(text, start, end):
                yield replace(span, start=core.start(), end=core.end())
            start = following


def _group(text: str, words: list[Part]) -> list[Smell]:
    """'smelt the fragrant perfume' is one smell; 'a scent of hay and a stink of tar' is two."""
    smells: list[Smell] = []
    for word in words:
        negated = is_negated(text, word.start, word.end)
        gap = text[smells[-1].words[-1].end : word.start] if smells else "."
        if _BETWEEN_SMELLS.search(gap) or len(gap.split()) > 4:
            smells.append(Smell([word], negated))
        else:
            smells[-1].words.append(word)
            smells[-1].negated |= negated
    return smells


def _assigned(text: str, smells: list[Smell], parts: list[Part]) -> list[Smell]:
    """Give each part to the smell before or after it."""
    if not smells:
        return [Smell([], negated=False, parts=parts)]
    starts = [smell.words[0].start for smell in smells]
    instead = Smell([], negated=False)
    for part in parts:
        after = bisect(starts, part.start)
        neighbours = smells[max(after - 1, 0) : after + 1]
        smell = min(neighbours, key=lambda each: _distance(text, each, part))
        if smell.negated and is_contrasted(text, smell.words[-1].end, part.start):
            smell = instead
        smell.parts.append(part)
    return smells + [instead] * bool(instead.parts)


def _distance(text: str, smell: Smell, part: Part) -> tuple[int, int]:
    """Clause breaks, then characters, between a smell's words and a part."""
    start, end = smell.words[0].start, smell.words[-1].end
    first, last = (end, part.start) if part.start >= start else (part.end, start)
    breaks = _CLAUSE_BREAK.findall(text, first, min(last, first + _FAR))
    # A list runs on from its smell word, so its last item can lie nearer to the next one.
    return len(breaks), max(last - first, 0) * (1 if part.start >= start else 3)


def _linked(text: str, span: Part, terms: list[Term]) -> list[Part]:
    parts = list(_heads(text, span, terms))
    if len(parts) == 1 and span.end >= parts[0].end:
        return [replace(parts[0], start=span.start, end=span.end)]
    return parts


def _heads(text: str, span: Part, terms: list[Term]) -> Iterator[Part]:
    lead_in = _LEAD_IN.match(text, span.start, span.end)
    qualifier = _QUALIFIER.search(text, lead_in.end() if lead_in else span.start, span.end)
    for term in terms:
        concept = term.concept(span.role)
        # The rose is the source in "the rose's scent", but not the cow in "of the cow's milk".
        possesses = term.possessive and term.end + len("'s") < span.end
        if concept and not possesses and not (qualifier and qualifier.end() <= term.start):
            role = "place" if concept == term.place else span.role
            # An object is no place: "in the bottle" stays words.
            if role != "place" or concept == term.place:
                yield Part(role, term.start, term.end, span.score, concept)
