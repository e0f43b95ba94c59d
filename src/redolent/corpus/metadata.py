"""Metadata tables, with a row for each file, and what their columns mean."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from pyoxigraph import NamedNode

from redolent.corpus.document import Metadata
from redolent.corpus.tables import clean, table_rows
from redolent.corpus.text import read_bytes
from redolent.errors import InputError
from redolent.graph.terms import PREFIXES

_FILE_COLUMNS = ("file", "filename", "file name", "file_name", "path")
_COLUMNS = ("id", "title", "author", "translator", "language", "genre")
_WORK_DATE = re.compile(r"(?:work|original)_(?:year|date)")
_EDITION_DATE = re.compile(r"(?:edition|translation)_(?:year|date)")
_WIKIDATA = re.compile(r"(?:wd:|https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/)?(Q\d+)")


def _spelt(column: str) -> str:
    return re.sub(r"[ -]", "_", column).replace("sameas", "same_as")


def described(given: Mapping[str, str]) -> Metadata:
    """A row's cells, or a file's own fields."""
    cells = {column: clean(cell) for column, cell in given.items()}
    known = {column: cells.pop(column, None) for column in _COLUMNS}
    known["language"] = known["language"] or cells.get("lang")
    date = cells.pop("year" if "year" in cells else "date", None)
    if written := next(
        (cell for c, cell in cells.items() if _WORK_DATE.fullmatch(_spelt(c))), None
    ):
        # Beside the work's own date, a plain one is the edition's.
        cells, date = ({"edition_date": date} if date else {}) | cells, written
    return Metadata(**known, date=date, extra=cells)


def edition_date(metadata: Metadata) -> str | None:
    return next((v for c, v in metadata.extra.items() if _EDITION_DATE.fullmatch(_spelt(c))), None)


def join_keys(metadata: Metadata, column: str) -> dict[str, str | None]:
    """Each entry of `same_as` or `author_iri`, with its IRI if it is one."""
    cell = " ".join(value for name, value in metadata.extra.items() if _spelt(name) == column)
    return {
        entry: _iri(entry.strip("<>"))
        for entry in re.split(r"[;,]?[\s|]+|;(?=http|Q\d)", cell)
        if entry
    }


def _iri(entry: str) -> str | None:
    if item := _WIKIDATA.fullmatch(entry):
        return PREFIXES["wd"] + item[1]
    try:
        return NamedNode(entry).value if entry.startswith(("http://", "https://", "urn:")) else None
    except ValueError:
        return None


def _path(written: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", written).replace("\\", "/"))


class MetadataTable:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._rows: dict[PurePosixPath, Metadata] = {}
        self._used: set[PurePosixPath] = set()
        format = path.suffix.lower().lstrip(".")
        for line, cells in table_rows(str(path), read_bytes(path), format, _FILE_COLUMNS):
            name = next(
                (clean(cells.pop(column)) for column in _FILE_COLUMNS if column in cells), None
            )
            if name is None:
                raise InputError(f"{path}, line {line}: the row names no file")
            row = described(cells)
            if self._rows.setdefault(_path(name), row) != row:
                raise InputError(f"{path}, line {line}: a second, different row for {name}")

    def row_for(self, file: Path) -> Metadata | None:
        """The row whose file column matches the most of the file's path, with or without suffix."""
        parts = _path(file.absolute().as_posix()).parts
        for first in range(len(parts)):
            tail = PurePosixPath(*parts[first:])
            for name in (tail, tail.with_suffix("")):
                if name in self._rows:
                    self._used.add(name)
                    return self._rows[name]
        return None

    def unused_rows(self) -> list[str]:
        return [str(name) for name in self._rows if name not in self._used]
