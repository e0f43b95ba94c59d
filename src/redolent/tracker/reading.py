"""A document's sentences with their marks, cut so that overlapping marks can be shown."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any, NamedTuple

from redolent.concepts.links import concept_iri
from redolent.graph.record import Record
from redolent.vocab.vocabulary import Vocabulary

_SHOWN = ("smell", "emotion", "concepts", "values")


class Mark(NamedTuple):
    layer: str
    start: int
    end: int
    label: str
    score: float | None
    concept: str | None = None
    role: str | None = None
    by_people: bool = False

    @property
    def origin(self) -> str:
        return "people" if self.by_people else "rule" if self.score is None else "model"

    def __str__(self) -> str:
        score = "" if self.score is None or self.by_people else f", {self.score:.2f}"
        return f"{self.label} ({self.origin}{score})"


def _marks(sentence: dict[str, Any], vocabulary: Vocabulary) -> Iterator[Mark]:
    whole, smell = (sentence["start"], sentence["end"]), sentence.get("smell", {})
    yield from (Mark("speech", s["start"], s["end"], "speech", None) for s in sentence["speech"])
    if felt := sentence.get("emotion"):
        label = felt["label"]
        yield Mark("emotion", *whole, label, felt["scores"][label], by_people="corrected" in felt)
    for tag in sentence.get("values", ()):
        label = vocabulary.label(tag["concept"]) + (f": {tag['pole']}" if tag["pole"] else "")
        yield Mark("values", *whole, label, tag["score"], tag["concept"], by_people="expert" in tag)
    for span in (*smell.get("spans", ()), *smell.get("gestures", ())):
        if not span.get("doubtful"):
            iri, score = span.get("concept"), span.get("score")
            label = "denied " * ("negated" in span) + f"smell {span['role']}"
            label += f": {vocabulary.label(iri)}" if iri else ""
            by_people = score is None and smell["score"] is None
            yield Mark(
                "smell", span["start"], span["end"], label, score, iri, span["role"], by_people
            )
    for link in sentence.get("concepts", ()):
        ends = link["start"], link["end"]
        yield Mark(
            "concepts",
            *ends,
            link["title"],
            link["score"],
            concept_iri(link),
            by_people="corrected" in link,
        )


def marked_sentences(
    record: Record, vocabulary: Vocabulary, first: int, count: int, withheld: bool = False
) -> list[dict[str, Any]]:
    text, found = record.document.text, []
    lean = replace(record, layers={n: run for n, run in record.layers.items() if n in _SHOWN})
    for sentence in islice(lean.sentences(vocabulary), first, first + count):
        start, end, marks = sentence["start"], sentence["end"], list(_marks(sentence, vocabulary))
        inline = [mark for mark in marks if mark.layer not in ("emotion", "values")]
        cuts = sorted({start, end, *(min(max(at, start), end) for m in inline for at in m[1:3])})
        pieces = [
            (text[a:b], [m for m in inline if m.start <= a < m.end]) for a, b in pairwise(cuts)
        ]
        before = text[record.document.sentences[max(sentence["index"] - 1, 0)][1] : start]
        found.append(
            {
                "index": sentence["index"],
                "pieces": [("[text withheld]", [])] if withheld else pieces,
                "marks": [(m, "" if withheld else text[m.start : m.end]) for m in marks],
                "tags": [m for m in marks if m not in inline and m.label != "neutral"],
                "opens": before.count("\n") > (record.document.unit == "sentence"),
            }
        )
    return found
