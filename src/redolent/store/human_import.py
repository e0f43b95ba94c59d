"""People's annotations, from WebAnno TSV, onto the stored documents that have the same text."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

from redolent.corpus.document import Metadata
from redolent.corpus.files import (
    Messages,
    folder_name,
    listed,
    printable,
    source_name,
)
from redolent.corpus.metadata import MetadataTable
from redolent.corpus.readers.work import Work
from redolent.corpus.sources import make_document
from redolent.corpus.webanno import AnnotatedText, read_webanno
from redolent.errors import InputError
from redolent.graph.record import Key, Record
from redolent.graph.terms import tidy
from redolent.layers.human import HumanAnnotation, align, squeezed
from redolent.layers.labels import ROLES, role_named
from redolent.layers.value_tags import value_named
from redolent.store.documents import put_document, remove_document
from redolent.store.writer import Writer, now


class HumanImport:
    def __init__(
        self, writer: Writer, collection: str | None, annotator: str | None, metadata: Path | None
    ) -> None:
        self._writer, self._collection = writer, collection and tidy(collection)
        self._annotator = annotator and tidy(annotator)
        self._table = MetadataTable(metadata) if metadata else None
        self._keys = {Key(*key) for key in writer.records.sources()}
        self._by_text: dict[int, list[Key]] = {}
        self._by_source: dict[str, list[Key]] = {}
        for key in sorted(self._keys):
            if self._collection in (None, key.collection):
                self._index(writer.records.get(key))

    def _index(self, record: Record) -> None:
        self._by_text.setdefault(hash(squeezed(record.document.text)), []).append(record.key)
        for annotation in record.human:
            self._by_source.setdefault(annotation.source, []).append(record.key)

    def add(self, path: Path, given: Path, messages: Messages) -> None:
        """`given` is the file itself, or the folder that it was found in."""
        content = read_webanno(path)
        if not content.spans:
            messages.notes.append(f"{path}: has no annotations, so it is passed over")
            return
        labels = (span.label for span in content.spans)
        unknown = Counter(each for each in labels if not (role_named(each) or value_named(each)))
        if unknown.total() == len(content.spans):
            raise InputError(
                f"{path}: none of its labels ({listed([*unknown])}) is a smell role or a value; "
                f"use VAST's keywords, Odeuropa's roles, or {', '.join(ROLES)}"
            )
        if unknown:
            messages.notes.append(
                f"{path}: not smell roles or values, so not published: {listed([*unknown])}"
            )
        source, name = source_name(path), printable(path.name)
        # A project's export is annotation/DOCUMENT/ANNOTATOR.tsv.
        in_project = Path(source).parent.parent.name in ("annotation", "curation")
        id = Path(source).parent.name if in_project else printable(os.path.relpath(path, given))
        home = folder_name(given.parent if given == path else given)
        key = Key(self._collection or home, name if id == "." else id)
        for old in self._annotated(source, content) or (None,):
            record = self._home(old, key, path, content, messages)
            others = [each for each in record.human if each.source != source]
            before = next((each.annotator for each in record.human if each.source == source), None)
            annotator = self._annotator or before or (Path(name).stem if in_project else None)
            annotation = HumanAnnotation(source, name, annotator, content)
            # A copy of a file that was imported already is no second opinion.
            others = [each for each in others if replace(each, source=source) != annotation]
            record = replace(record, human=(*others, annotation))
            if record != old:
                put_document(self._writer, replace(record, modified=now()))
                self._index(record)
            over = [each.name for each in others if each.has_smells]
            over = (over + ["the model"] * ("smell" in record.layers)) * annotation.has_smells
            messages.notes.append(
                f"{path}: {len(content.spans) - unknown.total():,} spans on '{record.key.id}' in "
                f"'{record.key.collection}'" + (f", over those of {listed(over)}" if over else "")
            )

    def _annotated(self, source: str, content: AnnotatedText) -> list[Record]:
        """The documents with that text, else those on which an earlier version of the file lies."""
        get = self._writer.records.get
        same = [
            get(key) for key in dict.fromkeys(self._by_text.get(hash(squeezed(content.text)), ()))
        ]
        ingested = [
            record for record in same if not any(a.source == record.source for a in record.human)
        ]
        for record in same if ingested else ():
            if record.source == source and len(record.human) == 1:
                # The text has been ingested since this file stood in for it.
                remove_document(self._writer, record.key)
                self._by_text[hash(squeezed(content.text))] = [r.key for r in same if r != record]
                self._by_source[source] = []
                return ingested
        earlier = map(get, dict.fromkeys(self._by_source.get(source, ())))
        return same or [
            record
            for record in earlier
            if 2 * len(align(record.document, content)[0]) >= len(record.document.sentences)
        ]

    def _home(
        self, old: Record | None, key: Key, path: Path, content: AnnotatedText, messages: Messages
    ) -> Record:
        """The record to annotate. One that this file made follows the file's text."""
        source, name = source_name(path), printable(path.name)
        if old and old.source != source:
            return old
        row = self._table.row_for(path) if self._table else None
        metadata = row or (old.document.metadata if old else Metadata())
        document = make_document(name, Work(content.text), metadata, "sentence", messages)
        document = replace(document, sentences=content.sentences)
        if old:
            return replace(old, document=document)
        key = key._replace(id=metadata.id or key.id)
        if key in self._keys:
            raise InputError(
                f"{path}: '{key.collection}' has another text named '{key.id}'; "
                "rename the file, or choose another --collection"
            )
        self._keys.add(key)
        return Record(key, source, document, {}, now())
