"""From the paths that a user gives to the files in them: in folders, in zip files or piped in."""

import hashlib
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from redolent.corpus import archives
from redolent.corpus.document import Metadata
from redolent.corpus.metadata import MetadataTable
from redolent.corpus.readers import FORMATS
from redolent.corpus.text import MAX_FILE_BYTES, check_size, read_bytes
from redolent.errors import InputError

INSIDE = "//"
"""Joins a file's path to a member or part of it. No resolved path has it."""
STANDARD_INPUT = "standard input"

_ABOUT_THE_FOLDER = re.compile(r"(?:readme|licen[cs]e|changelog)\.(?!te?xt$)", re.IGNORECASE)
_MARKUP = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:PK\x03\x04|<\?xml|<!doctype|<html|<tei)", re.IGNORECASE
)


@dataclass
class Messages:
    """What a run has to tell its user, a line each."""

    errors: list[str] = field(default_factory=list)
    """Inputs that were left out. The rest of the run went on."""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class File:
    path: Path
    """As the user would write it; a member of a zip file has the zip's path before its own."""
    origin: str
    """The same, resolved."""
    name: str
    folder: str
    """The name of the folder or zip file given, or of the folder that the file given is in."""
    format: str
    read: Callable[[], bytes]
    was_named: bool = False
    row: Metadata | None = None


def printable(name: str) -> str:
    """A file name as the same valid Unicode on every system."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "backslashreplace"))


def source_name(path: Path) -> str:
    return printable(str(path.resolve()))


def folder_name(folder: Path) -> str:
    name = printable(Path(os.path.normpath(folder.absolute())).name).strip()
    return (name[:-4] if _format(name) == "zip" else name) or "texts"


def listed(names: list[str], most: int = 3) -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def _format(name: str) -> str:
    return PurePosixPath(name).suffix.lower().lstrip(".")


def find_files(
    paths: Iterable[Path], metadata: Path | None, format: str | None, messages: Messages
) -> list[File]:
    """Each file, once, with its metadata row. `format` overrules the suffix of those named."""
    table = MetadataTable(metadata) if metadata else None
    found: dict[str, File] = {}
    for path in paths:
        try:
            for file in _files_at(path, format, messages):
                if file.was_named or not (metadata and file.origin == source_name(metadata)):
                    found.setdefault(file.origin, file)
        except InputError as error:
            messages.errors.append(str(error))
    if table is None:
        return list(found.values())
    files = [replace(file, row=table.row_for(file.path)) for file in found.values()]
    if bare := [file.name for file in files if file.row is None]:
        messages.notes.append(f"{table.path} has no row for {listed(bare)}")
    if unused := table.unused_rows():
        messages.notes.append(f"{table.path} has rows for files not given: {listed(unused)}")
    return files


def _files_at(path: Path, format: str | None, messages: Messages) -> list[File]:
    errors_before = len(messages.errors)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
        folder = folder_name(path)
        inside = [
            _on_disk(p, p.relative_to(path).as_posix(), folder)
            for p in sorted(walk(path, messages))
        ]
    else:
        file = _named(path, format)
        if file.format != "zip":
            return [file]
        inside = list(
            _members(
                replace(file, name="", folder=folder_name(file.path)),
                1,
                [archives.MOST_EXPANDED_BYTES],
            )
        )
    files = [each for file in inside for each in _unzipped(file, 1, [archives.MOST_EXPANDED_BYTES])]
    texts = [f for f in files if f.format in FORMATS and not _ABOUT_THE_FOLDER.match(f.path.name)]
    if others := sorted({file.name for file in files} - {file.name for file in texts}):
        messages.notes.append(f"{path}: passed over what is not a text: {listed(others)}")
    if not texts and len(messages.errors) == errors_before:
        raise InputError(f"{path}: has no files of the formats {', '.join(FORMATS)}")
    return texts


def _on_disk(path: Path, name: str, folder: str) -> File:
    return File(
        path, source_name(path), printable(name), folder, _format(name), partial(read_bytes, path)
    )


def _named(path: Path, format: str | None) -> File:
    if str(path) == "-":
        content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        check_size(STANDARD_INPUT, len(content))
        if not format and _MARKUP.match(content):
            raise InputError(f"{STANDARD_INPUT}: not plain text; name its format with --input")
        # Named by its content, so that one piped text never replaces another.
        name = f"stdin-{hashlib.sha256(content).hexdigest()[:8]}"
        origin = STANDARD_INPUT + INSIDE + name
        return File(Path("stdin"), origin, name, "stdin", format or "txt", lambda: content, True)
    if not os.path.lexists(path):
        raise InputError(f"{path}: no such file or folder")
    file = _on_disk(path, path.name, folder_name(path.parent))
    if file.format == "json" and not format:
        raise InputError(
            f"{path}: JSON is read only as JSON Lines; if it is that, give --input jsonl"
        )
    known = file.format if file.format in (*FORMATS, "zip") else "txt"
    return replace(file, format=format or known, was_named=True)


def _unzipped(file: File, depth: int, room: list[int]) -> list[File]:
    if file.format != "zip":
        return [file]
    try:
        if depth > archives.DEEPEST:
            raise InputError(f"{file.path}: zip files nest past the limit of {archives.DEEPEST}")
        return list(_members(file, depth, room))
    except InputError as error:
        # It stays in the list, so that its stored members do not count as gone.
        return [replace(file, format="txt", read=partial(_refuse, error))]


def _refuse(error: InputError) -> bytes:
    raise error


def _members(file: File, depth: int, room: list[int]) -> Iterator[File]:
    """`room` holds the bytes that this zip file and those round it may still expand to."""
    archive = archives.open_zip(str(file.path), file.read(), room[0])
    room[0] -= archives.expanded_size(archive)
    for member in sorted(archive.filelist, key=lambda each: each.filename):
        parts = [
            part
            for part in printable(member.filename).replace("\\", "/").split("/")
            if part not in ("", ".", "..")
        ]
        if member.is_dir() or not parts or any(map(_is_hidden, parts)):
            continue
        path, inner = file.path.joinpath(*parts), "/".join(parts)

        def read(path: Path = path, member: archives.Member = member) -> bytes:
            check_size(path, member.file_size)
            return archives.read_member(str(path), archive, member)

        name = f"{file.name}/{inner}".lstrip("/")
        found = File(path, file.origin + INSIDE + inner, name, file.folder, _format(inner), read)
        yield from _unzipped(found, depth + 1, room)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def walk(folder: Path, messages: Messages) -> Iterator[Path]:
    def report(error: OSError) -> None:
        messages.errors.append(f"{error.filename}: cannot be read: {error.strerror}")

    seen = set()
    for parent, folders, files in os.walk(folder, onerror=report, followlinks=True):
        seen.add(Path(parent).resolve())
        folders[:] = sorted(
            name
            for name in folders
            if not _is_hidden(name) and Path(parent, name).resolve() not in seen
        )
        yield from (Path(parent, name) for name in files if not _is_hidden(name))
