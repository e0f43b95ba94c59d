"""From files to documents."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from redolent.corpus.chapters import chapters
from redolent.corpus.dates import year_range
from redolent.corpus.document import Document, Metadata
from redolent.corpus.files import INSIDE, File, Messages, listed
from redolent.corpus.language import detect_language, language_code
from redolent.corpus.metadata import edition_date, join_keys
from redolent.corpus.readers import read_works
from redolent.corpus.readers.work import NotAText, Work
from redolent.corpus.sentences import Unit, split
from redolent.errors import InputError


@dataclass(frozen=True)
class Source:
    """One document to be: a whole file, or one row, tale or chapter of it."""

    file: File
    work: Work

    @property
    def origin(self) -> str:
        return self.file.origin + (INSIDE + self.work.part if self.work.part else "")

    @property
    def shown(self) -> str:
        return f"{self.file.path}, '{self.work.part}'" if self.work.part else str(self.file.path)

    @property
    def identity(self) -> tuple[str | None, str]:
        """The id that it was given, and its part. A row's own id needs no part."""
        own = self.work.metadata.id
        if own and self.work.part in ("", own):
            return own if self.work.part or not self.file.row else self.file.row.id or own, ""
        return (self.file.row and self.file.row.id) or own, self.work.part

    def metadata(self, given: Metadata | None = None) -> Metadata:
        """A table's row, else what was given before, over the file's own. Parts keep titles."""
        own, row = self.work.metadata, self.file.row
        if row and self.work.part:
            row = replace(row, title=None, id=None)
        return (row or given or Metadata()).over(own)


def sources_in(file: File, cut: bool, messages: Messages) -> list[Source]:
    """With `cut`, a source for each tale or chapter."""
    try:
        works = list(read_works(str(file.path), file.read(), file.format))
    except NotAText as error:
        if file.was_named:
            raise
        messages.notes.append(f"{error}; passed over")
        return []
    if empty := [work.part for work in works if not work.text.strip()]:
        works = [work for work in works if work.text.strip()]
        if works:
            messages.notes.append(f"{file.path}: no text in {listed(empty)}")
    if not works:
        raise InputError(f"{file.path}: the file has no text")
    parts = [part for work in works for part in _cut(file, work, messages)] if cut else works
    if len(parts) > len(works):
        works = [replace(part, is_cut=True) for part in parts]
    return [Source(file, work) for work in _named_apart(works)]


def _cut(file: File, work: Work, messages: Messages) -> list[Work]:
    parts, left_out = chapters(work)
    if len(parts) == 1:
        messages.notes.append(f"{file.path}: no tales or chapters were found, so it stays whole")
    elif left_out > 0:
        messages.notes.append(
            f"{file.path}: {len(parts)} parts; {left_out:,} words of front matter left out"
        )
    return parts


def _named_apart(works: list[Work]) -> Iterator[Work]:
    seen: Counter[str] = Counter()
    for work in works:
        seen[work.part] += 1
        is_repeat = seen[work.part] > 1 and work.part != work.metadata.id
        yield replace(work, part=f"{work.part} ({seen[work.part]})") if is_repeat else work


def make_document(
    name: str, work: Work, metadata: Metadata, unit: Unit, messages: Messages
) -> Document:
    """Split the text, and settle its language: the one declared, else the one detected."""
    shown = f"{name}, '{work.part}'" if work.part else name
    for date, outcome in (
        (metadata.date, "document is undated"),
        (edition_date(metadata), "edition is undated"),
    ):
        if date and not year_range(date):
            messages.notes.append(
                f"{shown}: the date '{date}' is unclear, so the {outcome}; "
                "write it like 1884 or 1812-1815"
            )
    for column in ("same_as", "author_iri"):
        if bad := [entry for entry, iri in join_keys(metadata, column).items() if not iri]:
            messages.notes.append(f"{shown}: in {column}, {listed(bad)} is not an IRI or a QID")
    language = _language(shown, work, metadata, messages)
    return Document(
        name,
        work.text,
        language,
        metadata,
        unit,
        split(work.text, unit),
        work.speech,
        work.metadata,
        work.is_cut,
        work.times,
    )


def _language(shown: str, work: Work, metadata: Metadata, messages: Messages) -> str:
    is_files_own = metadata.language == work.metadata.language
    try:
        declared = metadata.language and language_code(metadata.language)
    except InputError as error:
        if not is_files_own:
            raise InputError(f"{shown}: {error}") from error
        messages.notes.append(f"{shown}: {error}; its language was detected instead")
        declared = None
    if declared and not (is_files_own and declared == "en"):
        return declared
    # Templates and word processors say English whatever is written in them.
    detected = detect_language(work.text)
    if declared and detected != declared:
        messages.notes.append(f"{shown}: says that it is English, and reads as '{detected}'")
    return detected
