"""From the smell layer's raw spans to smells, with their parts linked to the vocabularies.

This needs only the stored record, so a change of vocabulary needs no model.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from redolent.corpus.sentences import Span
from redolent.layers.base import Output
from redolent.layers.negation import is_negated
from redolent.vocab.linker import Linker, Term

# A word with several of these roles takes the one with the highest score.
_LINKED_ROLES = ("source", "carrier", "evoked", "place")
# On validation data, about half of the spans near 0.5 are right, and five in six from 0.7 up.
_SURE_WORD = 0.8
_SURE_WHEN_LINKED = 0.5
_SURE_WHEN_UNLINKED = 0.7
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


def frames(text: str, sentence: Span, raw: Output, linker: Linker) -> Frames:
    """The smells of one sentence of a document's text."""
    if not raw["present"]:
        return Frames([], [])
    spans = [Part(**span) for span in raw["spans"]]
    words = [span for span in spans if span.role == "word"]
    # A doubtful smell word beside a sure one would count one smell as two.
    words = [word for word in words if word.score >= min(_SURE_WORD, max(w.score for w in words))]
    nouns = set(raw["nouns"])
    candidates = [item for s in spans if s.role in _LINKED_ROLES for item in _items(text, s, nouns)]
    terms = [
        (term, _best_cover(term.start, candidates))
        for term in linker.find(text, sentence, nouns)
        if not any(word.start <= term.start and term.end <= word.end for word in words)
    ]
    smells = _group(text, words) or [Smell([], negated=False)]
    for span in filter(lambda span: span.score >= _SURE_WHEN_LINKED, candidates):
        parts = _linked(text, span, [term for term, cover in terms if cover == span])
        if not parts and span.score >= _SURE_WHEN_UNLINKED:
            # Without a noun of its own, the span is a pronoun or a stray adjective.
            parts = [span] * any(_best_cover(n, [*words, *candidates]) == span for n in nouns)
        for part in parts:
            min(smells, key=lambda smell: _distance(text, smell, part)).parts.append(part)
    mentions = [
        ((term.start, term.end), concept)
        for term, cover in terms
        if (concept := term.concept(cover.role if cover else None))
    ]
    return Frames(smells, mentions)


def bare_words(text: str, part: Part) -> str:
    """'the old chest' for the span 'of the old chest'."""
    words = text[part.start : part.end]
    return " ".join((_LEAD_IN.sub("", words, count=1) or words).split())


def _items(text: str, span: Part, nouns: set[int]) -> Iterator[Part]:
    """'of hay, tar and smoke' is three parts; 'of old, damp hay' is one."""
    start = span.start
    breaks = [found.span() for found in _LIST_BREAK.finditer(text, span.start, span.end)]
    for end, following in [*breaks, (span.end, span.end)]:
        if end == span.end or any(start <= noun < end for noun in nouns):
            if core := _CORE.search(text, start, end):
                yield replace(span, start=core.start(), end=core.end())
            start = following


def _best_cover(offset: int, spans: list[Part]) -> Part | None:
    covering = (span for span in spans if span.start <= offset < span.end)
    return max(covering, key=lambda span: span.score, default=None)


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


def _distance(text: str, smell: Smell, part: Part) -> tuple[int, int]:
    """Clause breaks, then characters, between a smell's words and a part."""
    if not smell.words:
        return 0, 0
    start, end = smell.words[0].start, smell.words[-1].end
    gap = text[end : part.start] if part.start >= start else text[part.end : start]
    # A list runs on from its smell word, so its last item can lie nearer to the next one.
    return len(_CLAUSE_BREAK.findall(gap)), len(gap) * (1 if part.start >= start else 3)


def _linked(text: str, span: Part, terms: list[Term]) -> list[Part]:
    parts = list(_heads(text, span, terms))
    if len(parts) == 1 and span.end >= parts[0].end:
        return [replace(parts[0], start=span.start, end=span.end)]
    return parts


def _heads(text: str, span: Part, terms: list[Term]) -> Iterator[Part]:
    lead_in = _LEAD_IN.match(text, span.start, span.end)
    for term in terms:
        before = text[lead_in.end() if lead_in else span.start : term.start]
        qualifies = _QUALIFIER.search(before)
        concept = term.concept(span.role)
        if concept and not term.possessive and not qualifies:
            role = "place" if concept == term.place else span.role
            # An object is no place: "in the bottle" stays words.
            if role != "place" or concept == term.place:
                yield Part(role, term.start, term.end, span.score, concept)
