"""From the paths that a user gives to documents."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from redolent.corpus.dates import year_range
from redolent.corpus.document import Document, Metadata
from redolent.corpus.language import detect_language, language_code
from redolent.corpus.metadata import MetadataTable
from redolent.corpus.sentences import Unit, split
from redolent.errors import InputError

_TEXT_SUFFIXES = (".txt", ".text")
_MARKUP_SUFFIXES = (".htm", ".html", ".xhtml", ".xml", ".tei", ".csv", ".tsv", ".json", ".jsonl")


@dataclass
class Messages:
    """What a run has to tell its user, a line each."""

    errors: list[str] = field(default_factory=list)
    """Inputs that were left out. The rest of the run went on."""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    folder: str
    """The name of the folder given, or of the one that the file given is in."""
    metadata: Metadata | None = None


def printable(name: str) -> str:
    """A file name as the same valid Unicode on every system."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "backslashreplace"))


def source_name(path: Path) -> str:
    return printable(str(path.resolve()))


def folder_name(folder: Path) -> str:
    return printable(Path(os.path.normpath(folder.absolute())).name).strip() or "texts"


def listed(names: list[str], most: int = 3) -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def find_sources(paths: Iterable[Path], metadata: Path | None, messages: Messages) -> list[Source]:
    """Each file given and each text file in a folder given, once, with its metadata row."""
    table = MetadataTable(metadata) if metadata else None
    found: dict[Path, Source] = {}
    for path in paths:
        for source in _sources_at(path, metadata, messages):
            found.setdefault(source.path.resolve(), source)
    if table is None:
        return list(found.values())
    sources = [replace(source, metadata=table.row_for(source.path)) for source in found.values()]
    if bare := [source.name for source in sources if source.metadata is None]:
        messages.notes.append(f"{table.path} has no row for {listed(bare)}")
    if unused := table.unused_rows():
        messages.notes.append(f"{table.path} has rows for files not given: {listed(unused)}")
    return sources


def _sources_at(path: Path, metadata: Path | None, messages: Messages) -> Iterator[Source]:
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
        if not os.path.lexists(path):
            messages.errors.append(f"{path}: no such file or folder")
        elif path.suffix.lower() in _MARKUP_SUFFIXES:
            messages.errors.append(f"{path}: only plain text can be read, not {path.suffix}")
        else:
            yield Source(path, printable(path.name), folder_name(path.parent))
        return
    errors_before = len(messages.errors)
    files = sorted(walk(path, messages))
    texts = [file for file in files if file.suffix.lower() in _TEXT_SUFFIXES]
    if metadata:
        table = metadata.resolve()
        texts = [file for file in texts if file.resolve() != table]
    if others := [file.name for file in sorted({*files} - {*texts}) if file != metadata]:
        messages.notes.append(f"{path}: passed over what is not .txt: {listed(others)}")
    if not texts and len(messages.errors) == errors_before:
        messages.errors.append(f"{path}: the folder has no .txt files")
    folder = folder_name(path)
    for file in texts:
        yield Source(file, printable(file.relative_to(path).as_posix()), folder)


def walk(folder: Path, messages: Messages) -> Iterator[Path]:
    def report(error: OSError) -> None:
        messages.errors.append(f"{error.filename}: cannot be read: {error.strerror}")

    seen = set()
    for parent, folders, files in os.walk(folder, onerror=report, followlinks=True):
        seen.add(Path(parent).resolve())
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".") and Path(parent, name).resolve() not in seen
        )
        yield from (Path(parent, name) for name in files if not name.startswith("."))


def make_document(
    name: str, text: str, metadata: Metadata, unit: Unit, messages: Messages
) -> Document:
    """Split the text, and settle its language: the one declared, else the one detected."""
    try:
        language = language_code(metadata.language) if metadata.language else detect_language(text)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if metadata.date and not year_range(metadata.date):
        messages.notes.append(
            f"{name}: the date '{metadata.date}' is unclear, so the document is undated; "
            "write it like 1884 or 1812-1815"
        )
    return Document(name, text, language, metadata, unit, split(text, unit))
