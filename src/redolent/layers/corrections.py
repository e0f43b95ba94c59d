"""A curator's word on one annotation. It names its passage by its words, to outlive models."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from redolent.concepts.links import Link, concept_iri
from redolent.corpus.document import Document
from redolent.corpus.sentences import Span
from redolent.graph.terms import tidy
from redolent.layers.human import linked_part
from redolent.layers.negation import is_negated
from redolent.layers.smell_frames import assigned
from redolent.layers.smell_parts import Frames, Part, Smell
from redolent.vocab.vocabulary import Vocabulary

ACTIONS = ("accept", "reject", "relabel", "add")
LAYERS = ("smell", "emotion", "concepts", "values")


@dataclass(frozen=True)
class Correction:
    sentence: str
    occurrence: int
    """Which of the document's sentences with those words, from 1."""
    layer: str
    action: str
    by: str
    when: str
    words: str | None = None
    role: str | None = None
    """A smell's role, a value's pole, or a linked article's title."""
    label: str | None = None
    """What holds now: an emotion, or a concept's IRI."""
    was: str | None = None
    """What was claimed before."""


@dataclass(frozen=True)
class Placed:
    correction: Correction
    number: int
    """Its place among the record's human annotations and then its corrections."""
    index: int
    span: Span


def find_words(text: str, sentence: Span, words: str) -> list[Span]:
    pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, words.split())) + r"(?!\w)"
    return [found.span() for found in re.compile(pattern).finditer(text, *sentence)]


def placed(document: Document, corrections: Sequence[Correction], first: int) -> Iterator[Placed]:
    """Those whose sentences are still there, oldest first."""
    seen: Counter[str] = Counter()
    places = {}
    for index, (start, end) in enumerate(document.sentences if corrections else ()):
        seen[text := tidy(document.text[start:end])] += 1
        places[text, seen[text]] = index
    for number, each in enumerate(corrections, first):
        if (at := places.get((each.sentence, each.occurrence))) is not None:
            whole = document.sentences[at]
            for span in find_words(document.text, whole, each.words)[:1] if each.words else [whole]:
                yield Placed(each, number, at, span)


def _overlaps(start: int, end: int, span: Span) -> bool:
    return start < span[1] and span[0] < end


def corrected_smells(text: str, found: Frames, edit: Placed, vocabulary: Vocabulary) -> Frames:
    own, span = edit.correction, edit.span
    if not own.words:
        return Frames() if own.action == "reject" else found

    def goes(part: Part) -> bool:
        moved = own.action == "relabel" and "word" not in (part.role, own.role)
        return _overlaps(part.start, part.end, span) and (own.role in (None, part.role) or moved)

    smells = []
    for smell in found.smells:
        words = [word for word in smell.words if not goes(word)]
        parts = [part for part in smell.parts if not goes(part)]
        if own.role == "word" and own.action != "reject" and words != smell.words:
            words = sorted([*words, Part("word", *span)], key=lambda word: word.start)
        if words:
            smells.append(replace(smell, words=words, parts=parts))
    mentions = [m for m in found.mentions if own.role == "word" or not _overlaps(*m[0], span)]
    if own.action == "reject" or not own.role:
        return Frames(smells, mentions if smells else [])
    part = Part(own.role, *span, concept=own.label and vocabulary.current(own.label))
    if own.role == "word":
        if not any(part in smell.words for smell in smells):
            smells.append(Smell([part], is_negated(text, *span)))
        return Frames(sorted(smells, key=lambda smell: smell.words[0].start), mentions)
    if part.concept not in vocabulary.concepts:
        parts = list(linked_part(text, replace(part, concept=None), vocabulary.linker))
    else:
        parts = [part]
    things = (p for p in parts if p.role not in ("quality", "perceiver", "gesture"))
    mentions += [((p.start, p.end), p.concept) for p in things if p.concept]
    return Frames(assigned(text, smells, parts), mentions)


def corrected_links(links: Sequence[Sequence[Link]], edits: Sequence[Placed]) -> list[list[Link]]:
    found = [list(own) for own in links]
    by_sentence = defaultdict(list)
    for edit in edits:
        by_sentence[edit.index].append(edit)
    for index, own in by_sentence.items():
        for edit in own:
            said, span = edit.correction, edit.span
            found[index] = [k for k in found[index] if not _overlaps(k["start"], k["end"], span)]
            if said.action != "reject" and said.label:
                item = said.label.rpartition("/")[2] if "wikidata.org/" in said.label else None
                link = {
                    "start": span[0],
                    "end": span[1],
                    "qid": item,
                    "title": said.role,
                    "score": 1.0,
                }
                ranked = {"rank": 0.0} if any("rank" in k for each in links for k in each) else {}
                found[index].append(link | ranked | {"corrected": True})
        found[index].sort(key=lambda link: (link["start"], concept_iri(link)))
    return found
