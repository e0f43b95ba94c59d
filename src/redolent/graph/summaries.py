"""Counts for a document and its ten sections, so that analytics need not walk every sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from redolent.graph.terms import describe, double, emotion_term
from redolent.layers.base import Output

SECTIONS = 10


def sections(work: str, sentences: int, count: int = SECTIONS) -> dict[str, slice]:
    """Each section's IRI with its sentences. A short text lacks some."""
    starts = [-(-number * sentences // count) for number in range(count + 1)]
    return {
        f"{work}/section/{number}": slice(start, end)
        for number, (start, end) in enumerate(pairwise(starts), 1)
        if start < end
    }


def section_triples(work: str, sentences: int) -> Iterator[str]:
    for node, own in sections(work, sentences).items():
        yield describe(work, f"rdl:section <{node}>")
        yield describe(
            node,
            f"a rdl:Section ; rdl:sectionNumber {node.rpartition('/')[2]}",
            f"rdl:sentenceCount {own.stop - own.start}",
        )


def summary_triples(
    work: str, texts: Sequence[str], smells: Sequence[int] | None, emotions: Sequence[Output] | None
) -> Iterator[str]:
    """`smells` counts each sentence's smells. A layer that did not run is None."""
    words = sum(len(text.split()) for text in texts)
    yield describe(work, f"rdl:wordCount {words} ; rdl:sentenceCount {len(texts)}")
    if smells is not None:
        yield describe(
            work, f"rdl:smellCount {sum(smells)} ; rdl:smellSentenceCount {sum(map(bool, smells))}"
        )
    if emotions is None:
        return
    labels = [felt["label"] for felt in emotions]
    if dominant := dominant_emotion(emotions):
        yield describe(work, f"rdl:dominantEmotion {emotion_term(dominant)}")
    yield from _tallies(work, labels, smells)
    for node, members in sections(work, len(labels)).items():
        own = emotions[members]
        yield describe(
            node,
            *(
                f"rdl:mean{name.title()} {double(round(fmean(felt[name] for felt in own), 3))}"
                for name in ("valence", "arousal")
            ),
        )
        yield from _tallies(node, [felt["label"] for felt in own], None)


def dominant_emotion(emotions: Sequence[Output]) -> str | None:
    """The most frequent label but neutral; a tie goes to the higher sum of scores, then to A–Z."""
    scores: dict[str, list[float]] = {}
    for felt in emotions:
        if felt["label"] != "neutral":
            scores.setdefault(felt["label"], []).append(felt["scores"][felt["label"]])
    return max(sorted(scores), key=lambda e: (len(scores[e]), sum(scores[e])), default=None)


def _tallies(owner: str, labels: Sequence[str], smells: Sequence[int] | None) -> Iterator[str]:
    smelling = Counter(label for label, count in zip(labels, smells or (), strict=False) if count)
    for label, count in Counter(labels).items():
        node = f"{owner}/tally/{label}"
        yield describe(owner, f"rdl:tally <{node}>")
        yield describe(
            node,
            f"rdl:tallyOf {emotion_term(label)} ; rdl:count {count}",
            None if smells is None else f"rdl:countWithSmell {smelling[label]}",
        )
