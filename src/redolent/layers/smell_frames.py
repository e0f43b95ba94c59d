"""From the smell layer's raw spans to smells, each with its own parts.

This needs only the stored record, so a change of vocabulary needs no model.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from redolent.corpus.sentences import Span
from redolent.layers.base import Output
from redolent.layers.gestures import gestures
from redolent.layers.negation import is_contrasted, is_negated
from redolent.layers.smell_parts import (
    FAR,
    THING_ROLES,
    Frames,
    Part,
    Smell,
    items,
    linked,
    qualities,
)
from redolent.vocab.linker import Linker, Term

_SURE = 0.5
"""Scores are calibrated, so from here up a span is more often right than wrong."""
_SURE_SECOND_WORD = 0.6
_SURE_WHEN_UNLINKED = 0.6
_BETWEEN_SMELLS = re.compile(r"[,;:.!?]|\b(?:and|but|or|nor|while|yet|than|with)\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[;:!?]|\b(?:but|while|whereas)\b|,\s+and\b", re.IGNORECASE)


def frames(text: str, sentence: Span, raw: Output, linker: Linker) -> Frames:
    """The smells of one sentence of a document's text."""
    if not raw["present"]:
        return Frames()
    spans = [Part(**span) for span in raw["spans"]]
    # A doubtful smell word beside a sure one would count one smell as two.
    best = max((_score(span) for span in spans if span.role == "word"), default=0)
    words = [s for s in spans if s.role == "word" and _score(s) >= min(_SURE_SECOND_WORD, best)]
    parts, mentions = _things(text, sentence, spans, words, set(raw["nouns"]), linker)
    for span in spans:
        doubtful = span.role == "word" or _score(span) < _SURE
        if span.role == "quality":
            parts += qualities(text, replace(span, doubtful=doubtful), linker)
        elif span.role not in THING_ROLES and span not in words:
            parts.append(replace(span, doubtful=doubtful))
    parts += [Part("gesture", *span, concept=iri) for span, iri in gestures(text, sentence, linker)]
    if not words:  # Such a sentence is too often no smell at all.
        doubted = [replace(part, concept=None, doubtful=True) for part in parts if part.score]
        return Frames([Smell([], negated=False, parts=doubted, doubtful=True)])
    return Frames(assigned(text, _group(text, words), parts), mentions)


def _score(part: Part) -> float:
    return part.score or 0.0


def _things(
    text: str, sentence: Span, spans: list[Part], words: list[Part], nouns: set[int], linker: Linker
) -> tuple[list[Part], list[tuple[Span, str]]]:
    """The parts that name things, and all that the sentence mentions."""
    candidates = [item for s in spans if s.role in THING_ROLES for item in items(text, s, nouns)]
    # Which span has each character: a smell word, else the candidate with the highest score.
    ranked = [*sorted(candidates, key=_score), *words]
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
        if concept := term.concept(span.role if span and span.role != "perceiver" else None):
            mentions.append(((term.start, term.end), concept))
    with_nouns = {owner.get(noun) for noun in nouns}

    def parts(span: Part) -> Iterator[Part]:
        trusted = _score(span) >= _SURE
        if span.role == "perceiver":
            stands_alone = owner[span.start] == span
        else:
            # Without a noun of its own, a span is a pronoun or a stray adjective.
            stands_alone = span in with_nouns and _score(span) >= _SURE_WHEN_UNLINKED
        unlinked = replace(span, doubtful=not (trusted and stands_alone))
        yield from (trusted and linked(text, span, terms[span])) or [unlinked]

    return [part for span in candidates for part in parts(span)], mentions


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


def assigned(text: str, smells: list[Smell], parts: list[Part]) -> list[Smell]:
    """Give each part to the smell before or after it."""
    if not smells:
        return [Smell([], negated=False, parts=parts)]
    starts = [smell.words[0].start for smell in smells]
    instead = Smell([], negated=False)
    for part in parts:
        after = bisect(starts, part.start)
        neighbours = smells[max(after - 1, 0) : after + 1]
        smell = min(neighbours, key=lambda each: _distance(text, each, part))
        escapes = smell.negated and not part.doubtful
        if escapes and is_contrasted(text, smell.words[-1].end, part.start):
            smell = instead
        smell.parts.append(part)
    return smells + [instead] * bool(instead.parts)


def _distance(text: str, smell: Smell, part: Part) -> tuple[int, int]:
    """Clause breaks, then characters, between a smell's words and a part."""
    start, end = smell.words[0].start, smell.words[-1].end
    first, last = (end, part.start) if part.start >= start else (part.end, start)
    breaks = _CLAUSE_BREAK.findall(text, first, min(last, first + FAR))
    # A list runs on from its smell word, so its last item can lie nearer to the next one.
    return len(breaks), max(last - first, 0) * (1 if part.start >= start else 3)
