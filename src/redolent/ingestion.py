"""Files into a store: only what changed, and in whole documents."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from redolent.annotation import Options, annotate_records, readable, unannotated
from redolent.corpus.document import Metadata
from redolent.corpus.files import INSIDE, File, Messages, listed
from redolent.corpus.sources import Source, sources_in
from redolent.errors import InputError
from redolent.graph.record import Key, Record
from redolent.graph.terms import tidy
from redolent.graph.view import edits
from redolent.layers.human import squeezed
from redolent.progress import Progress
from redolent.store.documents import put_document, remove_document
from redolent.store.identity import Claim, Identities, is_gone
from redolent.store.writer import Writer, now

# A commit costs more as the store grows, so each is further from the last.
_COMMIT_SECONDS, _MOST_COMMIT_SECONDS = 15.0, 60.0
_INTERVAL_GROWTH = 1.25


@dataclass
class IngestReport(Messages):
    added: list[Key] = field(default_factory=list)
    replaced: list[Key] = field(default_factory=list)
    unchanged: list[Key] = field(default_factory=list)
    removed: list[Key] = field(default_factory=list)
    words: int = 0
    """In the documents added and replaced."""
    lexicon_words: int = 0
    """Those of them that the sentiment lexicon has."""


class Ingestion:
    def __init__(
        self, writer: Writer, collection: str | None, options: Options, report: IngestReport
    ) -> None:
        self._writer, self._collection = writer, collection
        self._options, self._report = options, report
        self._identities = Identities(writer.records)
        self._replaces: dict[Key, Key] = {}
        self._moved: set[str] = set()
        self._kept: set[Key] = set()
        self._read: list[tuple[str, str, set[str]]] = []
        """Each file that was read: its collection, its origin, and the origins of its works."""

    def run(self, files: Sequence[File], progress: Progress) -> None:
        report, writer = self._report, self._writer
        committed, interval = time.monotonic(), _COMMIT_SECONDS
        for record in annotate_records(self._due(files, progress), self._options):
            old_key = self._replaces.get(record.key)
            if old_key and old_key != record.key:
                remove_document(writer, old_key)
            # Where no layer has run again, little but the metadata differs.
            is_alike = old_key == record.key and writer.records.get(old_key).layers == record.layers
            put_document(writer, record, by_difference=is_alike)
            (report.replaced if old_key else report.added).append(record.key)
            report.words += len(record.document.text.split())
            if run := record.layers.get("sentiment"):
                report.lexicon_words += sum(map(len, run.sentences))
            # If a service fails, the store stays as it was; its answers so far are in the cache.
            if self._options.linker == "local" and time.monotonic() - committed > interval:
                writer.commit()
                committed = time.monotonic()
                interval = min(interval * _INTERVAL_GROWTH, _MOST_COMMIT_SECONDS)
        self._drop_old_parts()

    def settle_vanished(self, folder: Path, collection: str, prune: bool) -> None:
        """Remove, or only report, the documents whose files have left the folder or zip file."""
        vanished = self._identities.unclaimed(tidy(collection), folder, self._moved)
        removed = set(self._report.removed)
        vanished = [key for key in vanished if key not in removed and key not in self._kept]
        if prune:
            for key in vanished:
                remove_document(self._writer, key)
            self._report.removed += vanished
        elif vanished:
            self._report.notes.append(
                f"{folder} no longer has {listed([key.identifier for key in vanished])}; "
                "the store keeps them unless you give --prune"
            )

    def _due(self, files: Sequence[File], progress: Progress) -> Iterator[Record]:
        self._identities.note_present(file.origin for file in files)
        refused: list[Source] = []

        def read(file: File) -> list[Source]:
            progress("Ingesting", len(self._read) + 1, len(files))
            return self._sources(file)

        def claim(source: Source) -> Claim:
            return self._identities.claim(source, self._collection_of(source.file))

        def prepare(source: Source) -> Record | None:
            try:
                claimed = claim(source)
            except InputError:
                # A file not yet read may have given the id up.
                refused.append(source)
                return None
            return self._prepare(source, claimed)

        yield from filter(None, readable(files, read, prepare, self._report))
        for source in refused:
            try:
                if record := self._prepare(source, claim(source)):
                    yield record
            except InputError as error:
                self._report.errors.append(str(error))

    def _collection_of(self, file: File) -> str:
        return tidy(self._collection or file.folder)

    def _sources(self, file: File) -> list[Source]:
        """The file's works, cut as they were last time unless the options say otherwise."""
        collection, cut = self._collection_of(file), self._options.split
        own = self._identities.stored_from(collection, file)
        key = own or self._identities.orphaned_part(collection, file)
        former = self._writer.records.get(key) if key and (cut or key.part) else None
        was_cut = bool(former and former.document.is_cut)
        cut = was_cut if cut is None else cut
        if own and former and not file.row and (cut or was_cut):
            file = replace(file, row=_given_to_the_book(former))
        sources = sources_in(file, cut, self._report)
        self._read.append((collection, file.origin, {source.origin for source in sources}))
        self._identities.note_present(self._read[-1][2])
        return sources

    def _drop_old_parts(self) -> None:
        """A file that has lost a row, or is now cut otherwise, loses those documents."""
        for collection, origin, present in self._read:
            for key in (
                self._identities.former_parts(collection, origin, present) if present else ()
            ):
                if (old := self._writer.records.get(key)).human or old.corrections:
                    self._kept.add(key)
                    self._report.notes.append(
                        f"'{key.id}' {key.part} is kept, since people annotated it"
                    )
                else:
                    remove_document(self._writer, key)
                    self._report.removed.append(key)

    def _prepare(self, source: Source, claim: Claim) -> Record | None:
        """The record to annotate and store, with the layers that still hold; None if unchanged."""
        old = self._writer.records.get(claim.replaces) if claim.replaces else None
        options, text = self._options, source.work.text
        given = old.document.metadata.without(old.document.own_metadata) if old else None
        unit = old.document.unit if old else None
        document = options.document(
            source.file.name, source.work, source.metadata(given), self._report, unit
        )
        options.note_skipped(document, self._report)
        record = unannotated(claim.key, claim.source, document)
        if claim.note:
            self._report.notes.append(claim.note)
        if old is None:
            return record
        self._replaces[claim.key] = old.key
        if old.source != claim.source and is_gone(old.source):
            self._moved.add(old.source.partition(INSIDE)[0])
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
            record = replace(record, human=old.human, corrections=old.corrections)
            if lost := len(record.corrections) - len(edits(record)):
                self._report.notes.append(
                    f"{source.shown}: the passages of {lost} corrections have changed; they are "
                    "kept, and 'redolent corrections' lists them"
                )
            return record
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


def _given_to_the_book(record: Record) -> Metadata | None:
    """What a table once said of the file, so that cutting it otherwise loses none of that."""
    document, name = record.document, record.key.id
    given = document.metadata.without(document.own_metadata)
    is_files_name = Path(name).name == Path(document.name).name
    if not (is_files_name or document.own_metadata.id):
        given = replace(given, id=name)
    return None if given == Metadata() else given
