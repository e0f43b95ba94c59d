"""Files into a store: only what changed, and in whole documents."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from redolent.annotation import Options, annotate_records, readable, unannotated
from redolent.corpus.files import File, Messages, listed
from redolent.corpus.readers import FORMATS
from redolent.corpus.sources import Source, sources_in
from redolent.graph.record import Key, Record
from redolent.graph.terms import tidy
from redolent.layers.human import squeezed
from redolent.progress import Progress
from redolent.store.documents import put_document, remove_document
from redolent.store.identity import Identities
from redolent.store.writer import Writer, now

_COMMIT_SECONDS = 5.0


@dataclass
class IngestReport(Messages):
    added: list[Key] = field(default_factory=list)
    replaced: list[Key] = field(default_factory=list)
    unchanged: list[Key] = field(default_factory=list)
    removed: list[Key] = field(default_factory=list)
    words: int = 0
    """In the documents added and replaced."""


class Ingestion:
    def __init__(
        self, writer: Writer, collection: str | None, options: Options, report: IngestReport
    ) -> None:
        self._writer, self._collection = writer, collection
        self._options, self._report = options, report
        self._identities = Identities(writer.records)
        self._replaces: dict[Key, Key] = {}
        self._read: list[tuple[str, str, set[str]]] = []
        """Each file that was read: its collection, its origin, and the origins of its works."""

    def run(self, files: Sequence[File], progress: Progress) -> None:
        report, writer = self._report, self._writer

        def read(file: File) -> list[Source]:
            progress("Ingesting", len(self._read) + 1, len(files))
            collection = tidy(self._collection or file.folder)
            was_split = (
                self._identities.has_parts(collection, file.origin)
                and FORMATS[file.format] != "rows"
            )
            cut = was_split if self._options.split is None else self._options.split
            sources = sources_in(file, cut, report)
            self._read.append((collection, file.origin, {source.origin for source in sources}))
            return sources

        due = filter(None, readable(files, read, self._prepare, report))
        committed = time.monotonic()
        for record in annotate_records(due, self._options):
            old_key = self._replaces.get(record.key)
            if old_key and old_key != record.key:
                remove_document(writer, old_key)
            put_document(writer, record)
            (report.replaced if old_key else report.added).append(record.key)
            report.words += len(record.document.text.split())
            # If a service fails, the store stays as it was; its answers so far are in the cache.
            if self._options.linker == "local" and time.monotonic() - committed > _COMMIT_SECONDS:
                writer.commit()
                committed = time.monotonic()
        self._drop_old_parts()

    def settle_vanished(
        self, folder: Path, collection: str, files: Sequence[File], prune: bool
    ) -> None:
        """Remove, or only report, the documents whose files have left the folder or zip file."""
        vanished = self._identities.unclaimed(
            tidy(collection), folder, {file.origin for file in files}
        )
        vanished = [key for key in vanished if key not in self._report.removed]
        if prune:
            for key in vanished:
                remove_document(self._writer, key)
            self._report.removed += vanished
        elif vanished:
            self._report.notes.append(
                f"{folder} no longer has {listed([key.id for key in vanished])}; "
                "the store keeps them unless you give --prune"
            )

    def _drop_old_parts(self) -> None:
        """A file that has lost a row, or is now cut otherwise, loses those documents."""
        for collection, origin, present in self._read:
            for key in (
                self._identities.former_parts(collection, origin, present) if present else ()
            ):
                if self._writer.records.get(key).human:
                    self._report.notes.append(
                        f"'{key.id}' {key.part} is kept, since people annotated it"
                    )
                else:
                    remove_document(self._writer, key)
                    self._report.removed.append(key)

    def _prepare(self, source: Source) -> Record | None:
        """The record to annotate and store, with the layers that still hold; None if unchanged."""
        claim = self._identities.claim(source, tidy(self._collection or source.file.folder))
        old = self._writer.records.get(claim.replaces) if claim.replaces else None
        options, text = self._options, source.work.text
        given = old.document.metadata.without(old.document.own_metadata) if old else None
        unit = old.document.unit if old else "sentence"
        document = options.document(
            source.file.name, source.work, source.metadata(given), self._report, unit
        )
        record = unannotated(claim.key, claim.source, document)
        if claim.note:
            self._report.notes.append(claim.note)
        if old is None:
            return record
        self._replaces[claim.key] = old.key
        same_reading = (text, document.sentences, document.language) == (
            old.document.text,
            old.document.sentences,
            old.document.language,
        )
        if not same_reading:
            if old.human and squeezed(text) != squeezed(old.document.text):
                self._report.notes.append(
                    f"{source.shown}: the text has changed since people annotated it; their "
                    "annotations are kept, and hold for the sentences that are as they were"
                )
            return replace(record, human=old.human)
        record = replace(old, key=claim.key, source=claim.source)
        described = replace(document, name=old.document.name) == old.document
        due = options.annotator.due(document.language, record.layers)
        if due or not described or claim.key != old.key:
            return replace(record, document=document, modified=now())
        if record != old:
            self._writer.records.put(record)
            self._writer.note_records_changed()
        self._report.unchanged.append(claim.key)
        return None
