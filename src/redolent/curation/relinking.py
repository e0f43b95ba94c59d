"""What a change of vocabulary does to the stored documents."""

from collections.abc import Iterator
from dataclasses import replace

from redolent.graph import iris
from redolent.graph.record import Record
from redolent.graph.terms import tidy
from redolent.graph.view import smell_claims, value_tags
from redolent.layers.models import load_models
from redolent.layers.moods import moods_layer
from redolent.layers.registry import Annotator
from redolent.progress import Progress
from redolent.query.table import Table, Value
from redolent.store.catalogue import Catalogue
from redolent.store.documents import publish, publish_vocabulary
from redolent.store.findings import mark_stale
from redolent.store.writer import Writer
from redolent.vocab.vocabulary import Vocabulary

COLUMNS = ["change", "label", "role", "collection", "id", "text", "concept", "sentence"]

Link = tuple[int, str, str]
"""A sentence's place, a role, and a concept."""


def _links(record: Record, vocabulary: Vocabulary) -> set[Link]:
    found = {
        (index, "value", tag.concept)
        for tag in value_tags(record, vocabulary)
        for index in tag.sentences
    }
    for index, claims in enumerate(smell_claims(record, vocabulary)):
        for claim in (claim for claim in claims if claim.frames.smells):
            parts = (part for smell in claim.frames.smells for part in smell.parts)
            found |= {(index, p.role, p.concept) for p in parts if p.concept and not p.doubtful}
            found |= {(index, "mention", concept) for _, concept in claim.frames.mentions}
    return found


def _changed(
    record: Record, base: str, before: Vocabulary, after: Vocabulary
) -> Iterator[list[Value]]:
    old, new = _links(record, before), _links(record, after)
    texts = [record.document.text[a:b] for a, b in record.document.sentences] if old != new else []
    names = list(iris.sentence_iris(base + iris.document_path(record.key), texts))
    for link in sorted(old ^ new):
        index, role, concept = link
        change, label = (
            ("gains", after.label(concept)) if link in new else ("loses", before.label(concept))
        )
        home = record.key.collection, record.key.identifier
        yield [change, label, role, *home, tidy(texts[index]), concept, names[index]]


def preview(records: Catalogue, base: str, before: Vocabulary, after: Vocabulary) -> Table:
    """The passages that would gain or lose a link."""
    rows = (r for key in records.sources() for r in _changed(records.get(key), base, before, after))
    return Table(COLUMNS, [dict(zip(COLUMNS, row, strict=True)) for row in rows])


def relink(writer: Writer, before: Vocabulary, progress: Progress, notes: list[str]) -> Table:
    """Remake the graphs that the writer's new vocabulary changes, and say how."""
    after, rows, kept = writer.vocabulary, [], 0
    old_moods, new_moods = (moods_layer(own=each.markers) for each in (before, after))
    rescores = list(before.markers.values()) != list(after.markers.values())
    publish_vocabulary(writer)
    keys = writer.records.sources()
    for done, key in enumerate(keys, 1):
        record = stored = writer.records.get(key)
        if rescores and "moods" in record.layers:
            if record.layers["moods"].version == old_moods.version(load_models()):
                annotator = Annotator({"moods": new_moods}, load_models())
                record = replace(record, layers=annotator.run(record.document, record.layers))
                writer.records.put(record)
            else:
                kept += 1
        own = list(_changed(record, writer.manifest.base, before, after))
        # A link may also have moved within its sentence, or become another kind of concept.
        if (
            own
            or record is not stored
            or smell_claims(record, before) != smell_claims(record, after)
        ):
            mark_stale(writer, key[0])
            publish(writer, record, by_difference=True)
        rows += own
        progress("Relinking", done, len(keys))
    if kept:
        notes.append(
            f"{kept:,} documents have moods from other options; ingest them again for these"
        )
    return Table(COLUMNS, [dict(zip(COLUMNS, row, strict=True)) for row in rows])
