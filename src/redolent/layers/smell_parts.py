"""The parts of a smell, whether a model or a person marked them, and linking each to a concept."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace

from redolent.corpus.sentences import Span
from redolent.layers.negation import has_denial, with_denial
from redolent.vocab.linker import Linker, Term

THING_ROLES = ("source", "carrier", "evoked", "place", "perceiver")
FAR = 400
"""Characters beyond which no rule looks, which keeps an endless sentence cheap."""

_LIST_BREAK = re.compile(r"(?:[,;]|\s(?:and|or)\b)+(?:\s*(?:and|or)\b)?", re.IGNORECASE)
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)
_LEAD_IN = re.compile(
    r"[\W_]*(?:(?:of|from|with|by|like|as|in|on|at|to|into|through|over|that|those|and)\s+)*",
    re.IGNORECASE,
)
_NO_QUALITY = re.compile(r"(?:(?:what|such|so|an?|the|no|very|as|any)\b\s*)+", re.IGNORECASE)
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
    score: float | None = None
    """None where a person or a rule gave the role."""
    concept: str | None = None
    doubtful: bool = False
    """Too unsure for the graph."""


@dataclass
class Smell:
    words: list[Part]
    negated: bool
    parts: list[Part] = field(default_factory=list)
    doubtful: bool = False


@dataclass(frozen=True)
class Frames:
    smells: Sequence[Smell] = ()
    mentions: Sequence[tuple[Span, str]] = ()
    """Every object and place that the sentence names, whatever it does there."""

    @property
    def affirmed(self) -> int:
        return sum(not smell.negated and not smell.doubtful for smell in self.smells)


def bare_words(text: str, part: Part) -> str:
    """'the old chest' for the span 'of the old chest'."""
    words = text[part.start : part.end]
    bare = _LEAD_IN.sub("", words, count=1) if part.role in THING_ROLES else words
    return " ".join((bare or words).split())


def items(text: str, span: Part, heads: Container[int]) -> Iterator[Part]:
    """'of hay, tar and smoke' is three parts; 'of old, damp hay' is one. Each has a head word."""
    start = span.start
    breaks = [found.span() for found in _LIST_BREAK.finditer(text, span.start, span.end)]
    for end, following in [*breaks, (span.end, span.end)]:
        if end == span.end or any(i in heads for i in range(max(start, end - FAR), end)):
            if core := _CORE.search(text, start, end):
                yield replace(span, start=core.start(), end=core.end())
            start = following


def qualities(text: str, span: Part, linker: Linker) -> Iterator[Part]:
    """Each quality in the span. A denial stays in its words, and keeps it off the scales."""
    span = replace(span, start=with_denial(text, span.start))
    is_denied = has_denial(text[span.start : span.end])
    for item in [span] if is_denied else items(text, span, range(span.start, span.end)):
        concept = None if span.doubtful else linker.scales.concept(text[item.start : item.end])
        is_empty = bool(item.score and _NO_QUALITY.fullmatch(text, item.start, item.end))
        yield replace(item, concept=concept, doubtful=item.doubtful or is_empty)


def linked(text: str, span: Part, terms: Sequence[Term]) -> list[Part]:
    """The span, cut into a part for each concept that it stands for."""
    heads = list(_heads(text, span, terms))
    if not heads:
        return []
    starts = [span.start, *(head.start for head in heads[1:])]
    ends = [*(head.end for head in heads[:-1]), max(span.end, heads[-1].end)]
    return [replace(h, start=a, end=b) for h, a, b in zip(heads, starts, ends, strict=True)]


def _heads(text: str, span: Part, terms: Sequence[Term]) -> Iterator[Part]:
    lead_in = _LEAD_IN.match(text, span.start, span.end)
    qualifier = _QUALIFIER.search(text, lead_in.end() if lead_in else span.start, span.end)
    for term in terms:
        concept = term.concept(span.role)
        # The rose is the source in "the rose's scent", but not the cow in "of the cow's milk".
        possesses = term.possessive and term.end + len("'s") < span.end
        qualifies = qualifier and qualifier.end() <= term.start
        # An object is no place: "in the bottle" stays words.
        fits = span.role != "place" or concept == term.place
        if concept and fits and not possesses and not qualifies:
            # A room that smells is where the smell is, and not what carries it.
            role = "place" if (span.role, concept) == ("carrier", term.place) else span.role
            yield Part(role, term.start, term.end, span.score, concept)
