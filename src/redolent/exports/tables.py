"""Records as tidy tables: a row for each observation, and one value of one type in each cell."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from redolent.concepts.links import concept_iri
from redolent.corpus.dates import year_range
from redolent.graph import iris
from redolent.graph.record import Record
from redolent.graph.terms import tidy
from redolent.layers.base import Output
from redolent.layers.labels import EMOTIONS
from redolent.moods.markers import tags
from redolent.query.table import Value
from redolent.store.manifest import Manifest
from redolent.vocab.vocabulary import Vocabulary

Row = dict[str, Value]
Columns = dict[str, str]
"""Each column's type, as Table Schema names it."""

_MOODS = {f"mood_{tag.label}": tag.label for tag in tags()}
_TYPES = {
    "integer": "first_year last_year word_count sentence_count index start end smells smell "
    "spoken_words",
    "number": "score smell_score valence arousal sentiment_polarity "
    + " ".join((*EMOTIONS, *_MOODS)),
    "boolean": "negated text_withheld",
}


def _columns(*names: str) -> Columns:
    kinds = {name: kind for kind, own in _TYPES.items() for name in own.split()}
    return {name: kinds.get(name, "string") for name in " ".join(names).split()}


@dataclass(frozen=True)
class Layout:
    description: str
    columns: Columns


TABLES = {
    "documents": Layout(
        "A row for each document.",
        _columns(
            "work collection document title author translator genre date first_year last_year",
            "language word_count sentence_count licence attribution text_withheld",
        ),
    ),
    "metadata": Layout("The other columns of a document's metadata.", _columns("work name value")),
    "layers": Layout(
        "The layers that have read each document, with their models' versions.",
        _columns("work layer version users_model"),
    ),
    "sentences": Layout(
        "A row for each sentence. A layer that did not run leaves its cells empty.",
        _columns(
            "sentence work index start end text spoken_words smells smell_score emotion",
            *(*EMOTIONS, "valence arousal", *_MOODS, "sentiment_polarity sentiment_emotion"),
        ),
    ),
    "smells": Layout(
        "A row for each part of a smell: its word, a source, a quality and so on.",
        _columns("sentence smell role start end text concept label score negated"),
    ),
    "concepts": Layout(
        "A row for each mention of a Wikipedia concept.",
        _columns("sentence start end concept label score"),
    ),
    "values": Layout(
        "A row for each value tag on a sentence.", _columns("sentence concept label pole score")
    ),
}
FLAT = _columns(
    "collection document title author date sentence index start end text smells smell_score",
    *("smell_sources emotion", *EMOTIONS, "licence attribution valence arousal concepts values"),
    *(*_MOODS, "sentiment_polarity sentiment_emotion"),
)


class Rows:
    """One document's rows, as far as its rights allow. A table takes the keys that it has."""

    def __init__(self, record: Record, manifest: Manifest, vocabulary: Vocabulary) -> None:
        self._rights = manifest.rights_of(record.key.collection)
        self._record, self._vocabulary = record.published(self._rights), vocabulary
        self._work = manifest.base + iris.document_path(record.key)

    def of(self, table: str) -> Iterable[Row]:
        rows: Iterable[Row] = getattr(self, f"_{table}")()
        return rows

    def flat(self) -> Iterator[Row]:
        """The sentences, each with its document's cells, and with lists of IRIs."""
        (document,) = self._documents()
        for row, (_, found) in zip(self._sentences(), self._found, strict=True):
            sources = {
                span["concept"]
                for span in found.get("smell", {}).get("spans", ())
                if span["role"] == "source" and "concept" in span and not span.get("negated")
            }
            yield {
                **document,
                **row,
                "smell_sources": " ".join(sorted(sources)),
                "concepts": " ".join(map(concept_iri, found.get("concepts", ()))),
                "values": " ".join(dict.fromkeys(t["concept"] for t in found.get("values", ()))),
            }

    @cached_property
    def _found(self) -> list[tuple[str, Output]]:
        found = list(self._record.sentences(self._vocabulary))
        names = iris.sentence_iris(self._work, (sentence["text"] for sentence in found))
        return list(zip(names, found, strict=True))

    def _words(self, span: Mapping[str, int]) -> str:
        return self._record.document.text[span["start"] : span["end"]]

    def _quoted(self, span: Mapping[str, int]) -> str | None:
        return None if self._rights.withhold_text else tidy(self._words(span))

    def _label(self, concept: str | None) -> str | None:
        known = self._vocabulary.concepts.get(concept or "")
        return known.label if known else None

    def _documents(self) -> Iterator[Row]:
        key, document, rights = self._record.key, self._record.document, self._rights
        given = document.metadata
        first, last = year_range(given.date or "") or (None, None)
        yield {
            **{"work": self._work, "collection": key.collection, "document": key.identifier},
            **{n: getattr(given, n) for n in ("title", "author", "translator", "genre", "date")},
            **{"first_year": first, "last_year": last, "language": document.language},
            "word_count": sum(len(found["text"].split()) for _, found in self._found),
            "sentence_count": len(document.sentences),
            **{"licence": rights.licence, "attribution": rights.attribution},
            "text_withheld": rights.withhold_text,
        }

    def _metadata(self) -> Iterator[Row]:
        for name, value in self._record.document.metadata.extra.items():
            yield {"work": self._work, "name": name, "value": value}

    def _layers(self) -> Iterator[Row]:
        for name, run in self._record.layers.items():
            yield {
                "work": self._work,
                "layer": name,
                "version": run.version,
                "users_model": run.model,
            }

    def _sentences(self) -> Iterator[Row]:
        for iri, found in self._found:
            smell, emotion, moods, sentiment = (
                found.get(layer, {}) for layer in ("smell", "emotion", "moods", "sentiment")
            )
            yield {
                **{"sentence": iri, "work": self._work, "text": self._quoted(found)},
                **{name: found[name] for name in ("index", "start", "end")},
                "spoken_words": sum(len(self._words(span).split()) for span in found["speech"]),
                **{"smells": smell.get("count"), "smell_score": smell.get("score")},
                **{"emotion": emotion.get("label"), **emotion.get("scores", {})},
                **{name: emotion.get(name) for name in ("valence", "arousal")},
                **{column: moods.get(tag) for column, tag in _MOODS.items()},
                **{f"sentiment_{name}": sentiment.get(name) for name in ("polarity", "emotion")},
            }

    def _smells(self) -> Iterator[Row]:
        for iri, found in self._found:
            smell = found.get("smell", {})
            for span in (*smell.get("spans", ()), *smell.get("gestures", ())):
                if not span.get("doubtful"):
                    label, text = self._label(span.get("concept")), self._quoted(span)
                    yield {"negated": False, **span, "sentence": iri, "label": label, "text": text}

    def _concepts(self) -> Iterator[Row]:
        for iri, found in self._found:
            for link in found.get("concepts", ()):
                yield link | {"sentence": iri, "concept": concept_iri(link), "label": link["title"]}

    def _values(self) -> Iterator[Row]:
        for iri, found in self._found:
            for tag in found.get("values", ()):
                yield tag | {"sentence": iri, "label": self._label(tag["concept"])}
