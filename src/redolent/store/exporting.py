"""A store as one file: RDF, or a table with a row for each sentence."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

from redolent.concepts.links import concept_iri
from redolent.errors import InputError
from redolent.graph import iris
from redolent.graph.terms import RDF_FORMATS, tidy
from redolent.layers.labels import EMOTIONS
from redolent.moods.markers import tags
from redolent.query.table import Value, csv_text
from redolent.store import revisions
from redolent.store.catalogue import open_catalogue
from redolent.store.dumping import dump_graphs
from redolent.store.generations import Snapshot
from redolent.store.manifest import Manifest
from redolent.vocab.vocabulary import Vocabulary

if TYPE_CHECKING:
    from redolent.graph.record import Record

_COLUMNS = [
    *("collection", "document", "title", "author", "date", "sentence", "index", "start", "end"),
    *("text", "smells", "smell_score", "smell_sources", "emotion"),
    *EMOTIONS,
    *("licence", "attribution", "valence", "arousal", "concepts", "values"),
    *(f"mood_{tag.label}" for tag in tags()),
    *("sentiment_polarity", "sentiment_emotion"),
]


def export(store: Path, file: IO[bytes], format: str) -> None:
    if format not in (*RDF_FORMATS, "csv", "tva"):
        raise InputError(
            f"unknown format '{format}'; the formats are {', '.join(RDF_FORMATS)}, csv, tva"
        )
    with Snapshot(store) as snapshot:
        if format in RDF_FORMATS:
            dump_graphs(snapshot.graph, file, RDF_FORMATS[format])
            return
        with open_catalogue(store, snapshot.manifest.generation) as records:
            if format == "tva":
                from redolent.store.tva_export import write_tva

                write_tva(map(records.get, records.sources()), snapshot.manifest.base, file)
                return
            file.write(csv_text([_COLUMNS]).encode())
            manifest = snapshot.manifest
            vocabulary = revisions.load(records, manifest.vocabulary, manifest.base)
            for key in records.sources():
                file.write(csv_text(_rows(records.get(key), manifest, vocabulary)).encode())


def _rows(record: "Record", manifest: Manifest, vocabulary: Vocabulary) -> Iterator[list[Value]]:
    """A layer that did not run leaves its cells empty."""
    key, metadata = record.key, record.document.metadata
    rights = manifest.rights_of(key.collection)
    sentences = list(record.published(rights).sentences(vocabulary))
    work = manifest.base + iris.document_path(key)
    names = iris.sentence_iris(work, (sentence["text"] for sentence in sentences))
    for iri, sentence in zip(names, sentences, strict=True):
        smell, emotion = sentence.get("smell", {}), sentence.get("emotion", {})
        spans = [span for span in smell.get("spans", []) if not span.get("negated")]
        sources = {s["concept"] for s in spans if s["role"] == "source" and "concept" in s}
        yield [
            *(key.collection, key.identifier, metadata.title, metadata.author, metadata.date, iri),
            *(sentence["index"], sentence["start"], sentence["end"]),
            None if rights.withhold_text else tidy(sentence["text"]),
            *(smell.get("count"), smell.get("score"), " ".join(sorted(sources))),
            emotion.get("label"),
            *(emotion.get("scores", {}).get(name) for name in EMOTIONS),
            *(rights.licence, rights.attribution, emotion.get("valence"), emotion.get("arousal")),
            " ".join(map(concept_iri, sentence.get("concepts", ()))),
            " ".join(dict.fromkeys(tag["concept"] for tag in sentence.get("values", ()))),
            *(sentence.get("moods", {}).get(tag.label) for tag in tags()),
            *(sentence.get("sentiment", {}).get(name) for name in ("polarity", "emotion")),
        ]
