"""A record's effective view: people's smells over the model's, and later ones over earlier."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from redolent.corpus.files import INSIDE
from redolent.corpus.sentences import Span
from redolent.corpus.speech import speech_by_sentence
from redolent.layers.arc import arc
from redolent.layers.base import Output
from redolent.layers.human import Overlay
from redolent.layers.smell_frames import frames
from redolent.layers.smell_parts import Frames
from redolent.layers.value_tags import Tag, expert_tags, tag_objects
from redolent.moods.scores import Scores
from redolent.sentiment.scores import Sentiment
from redolent.vocab.linker import Linker

if TYPE_CHECKING:
    from redolent.graph.record import Record


@dataclass(frozen=True)
class Claim:
    """What one reader found in one sentence."""

    frames: Frames
    score: float | None = None
    human: int | None = None
    """The place among the record's human annotations; None for the model."""


def smell_claims(record: "Record", linker: Linker) -> list[list[Claim]]:
    """For each sentence its claims, of which the last holds. A sentence nobody read has none."""
    document = record.document
    claims: list[list[Claim]] = [[] for _ in document.sentences]
    if run := record.layers.get("smell"):
        for own, sentence, raw in zip(claims, document.sentences, run.sentences, strict=True):
            own.append(Claim(frames(document.text, sentence, raw, linker), raw["score"]))
    for place, annotation in enumerate(record.human):
        if annotation.has_smells:
            for index, found in Overlay(document, annotation.content, linker).frames.items():
                claims[index].append(Claim(found, human=place))
    return claims


def value_tags(record: "Record") -> list[Tag]:
    """Experts' tags, then the model's, which give way on the sentences that experts tagged."""
    tags = [
        tag
        for place, annotation in enumerate(record.human)
        for tag in expert_tags(record.document, annotation.content, place)
    ]
    taken = {index for tag in tags for index in tag.sentences}
    run = record.layers.get("values")
    return tags + [
        Tag(**found, sentences=(index,), superseded=index in taken)
        for index, own in enumerate(run.sentences if run else ())
        for found in own
    ]


def emotions(record: "Record") -> list[Output] | None:
    if not (run := record.layers.get("emotion")):
        return None
    return [
        {**felt, "valence": valence, "arousal": arousal}
        for felt, (valence, arousal) in zip(run.sentences, arc(run.sentences), strict=True)
    ]


def sentiment_of(record: "Record", speech: list[list[Span]]) -> Sentiment | None:
    if not (run := record.layers.get("sentiment")):
        return None
    document = record.document
    return Sentiment(document.text, document.sentences, speech, run.sentences, run.about or {})


def sentence_objects(record: "Record", linker: Linker) -> Iterator[Output]:
    document, felt = record.document, emotions(record)
    speech = speech_by_sentence(document)
    tags = value_tags(record)
    tagged = tag_objects(tags) if tags or "values" in record.layers else None
    moods = Scores.of(run).objects() if (run := record.layers.get("moods")) else None
    times, sentiment = dict(document.times), sentiment_of(record, speech)
    is_part = record.key.part or record.source.endswith(INSIDE + str(document.own_metadata.id))
    for index, claims in enumerate(smell_claims(record, linker)):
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
