"""A record's effective view: corrections over people over the model, and later over earlier."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from redolent.concepts.links import Link
from redolent.corpus.files import INSIDE
from redolent.corpus.sentences import Span
from redolent.corpus.speech import speech_by_sentence
from redolent.layers.arc import arc
from redolent.layers.base import Output
from redolent.layers.corrections import Placed, corrected_links, corrected_smells, placed
from redolent.layers.human import Overlay
from redolent.layers.smell_frames import frames
from redolent.layers.smell_parts import Frames
from redolent.layers.value_tags import Tag, expert_tags, model_tags, renamed, tag_objects
from redolent.moods.scores import Scores
from redolent.sentiment.scores import Sentiment
from redolent.vocab.vocabulary import Vocabulary

if TYPE_CHECKING:
    from redolent.graph.record import Record


@dataclass(frozen=True)
class Claim:
    """What one reader found in one sentence."""

    frames: Frames
    score: float | None = None
    human: int | None = None
    """The place among the record's human annotations; None for the model."""


def edits(record: Record, layer: str | None = None) -> list[Placed]:
    """The corrections that hold."""
    found = placed(record.document, record.corrections, len(record.human))
    return [edit for edit in found if layer in (None, edit.correction.layer)]


def smell_claims(record: Record, vocabulary: Vocabulary) -> list[list[Claim]]:
    """For each sentence its claims, of which the last holds. A sentence nobody read has none."""
    document = record.document
    claims: list[list[Claim]] = [[] for _ in document.sentences]
    if run := record.layers.get("smell"):
        for own, sentence, raw in zip(claims, document.sentences, run.sentences, strict=True):
            own.append(Claim(frames(document.text, sentence, raw, vocabulary.linker), raw["score"]))
    for place, annotation in enumerate(record.human):
        if annotation.has_smells:
            overlay = Overlay(document, annotation.content, vocabulary.linker)
            for index, found in overlay.frames.items():
                claims[index].append(Claim(found, human=place))
    for edit in edits(record, "smell"):
        own = claims[edit.index]
        found = corrected_smells(
            document.text, own[-1].frames if own else Frames(), edit, vocabulary
        )
        # A run of corrections is one claim, over the model's or the annotators'.
        own[:] = [c for c in own if c.human is None or c.human < len(record.human)]
        own.append(Claim(found, human=edit.number))
    return claims


def value_tags(record: Record, vocabulary: Vocabulary) -> list[Tag]:
    """Experts' tags, then the model's, which give way on their sentences; then corrections."""
    tags = [
        tag
        for place, annotation in enumerate(record.human)
        for tag in expert_tags(record.document, annotation.content, place)
    ]
    taken = {index for tag in tags for index in tag.sentences}
    if run := record.layers.get("values"):
        found = model_tags(record.document, run.sentences, vocabulary)
        tags += [replace(tag, superseded=tag.sentences[0] in taken) for tag in found]
    tags = list(renamed(tags, vocabulary))
    for edit in edits(record, "values"):
        said = edit.correction
        named = {vocabulary.current(iri) for iri in (said.was, said.label) if iri}
        tags = [
            replace(t, superseded=True) if t.concept in named and edit.index in t.sentences else t
            for t in tags
        ]
        if said.label in vocabulary.concepts:
            own = Tag(said.label, said.role, (edit.index,), human=edit.number, span=edit.span)
            tags += renamed([own], vocabulary)
    return tags


def concept_links(record: Record) -> list[list[Link]] | None:
    run = record.layers.get("concepts")
    return corrected_links(run.sentences, edits(record, "concepts")) if run else None


def emotions(record: Record) -> list[Output] | None:
    if not (run := record.layers.get("emotion")):
        return None
    found = [
        {**felt, "valence": valence, "arousal": arousal}
        for felt, (valence, arousal) in zip(run.sentences, arc(run.sentences), strict=True)
    ]
    for edit in edits(record, "emotion"):
        found[edit.index] |= {"label": edit.correction.label, "corrected": True}
    return found


def sentiment_of(record: Record, speech: list[list[Span]]) -> Sentiment | None:
    if not (run := record.layers.get("sentiment")):
        return None
    document = record.document
    return Sentiment(document.text, document.sentences, speech, run.sentences, run.about or {})


def sentence_objects(record: Record, vocabulary: Vocabulary) -> Iterator[Output]:
    document, felt = record.document, emotions(record)
    speech = speech_by_sentence(document)
    tags, links = value_tags(record, vocabulary), concept_links(record)
    tagged = tag_objects(tags) if tags or "values" in record.layers else None
    moods = Scores.of(run).objects() if (run := record.layers.get("moods")) else None
    times, sentiment = dict(document.times), sentiment_of(record, speech)
    is_part = record.key.part or record.source.endswith(INSIDE + str(document.own_metadata.id))
    for index, claims in enumerate(smell_claims(record, vocabulary)):
        start, end = document.sentences[index]
        yield {
            "doc": document.name,
            **({"part": record.key.part or record.key.id} if is_part else {}),
            **{"index": index, "start": start, "end": end},
            **({"time": times[start]} if start in times else {}),
            "text": document.text[start:end],
            "speech": [{"start": first, "end": last} for first, last in speech[index]],
            **{name: run.sentences[index] for name, run in record.layers.items()},
            **({"smell": _smell_object(claims[-1])} if claims else {}),
            **({"emotion": felt[index]} if felt else {}),
            **({"sentiment": sentiment.object(index)} if sentiment else {}),
            **({"concepts": links[index]} if links else {}),
            **(moods[index] if moods else {}),
            **({} if tagged is None else {"values": tagged.get(index, [])}),
        }


def _smell_object(claim: Claim) -> Output:
    spans = [
        {
            key: value
            for key, value in vars(part).items()
            if value is not None and value is not False
        }
        | {"smell": number}
        | ({"negated": True} if smell.negated else {})
        for number, smell in enumerate(claim.frames.smells)
        for part in (*smell.words, *smell.parts)
    ]
    spans.sort(key=lambda span: span["start"])
    return {
        "present": bool(claim.frames.smells),
        "score": claim.score,
        "count": claim.frames.affirmed,
        "spans": [span for span in spans if span["role"] != "gesture"],
        "gestures": [span for span in spans if span["role"] == "gesture"],
        "mentions": [{"start": a, "end": b, "concept": c} for (a, b), c in claim.frames.mentions],
    }
