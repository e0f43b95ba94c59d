"""Metadata tables: a row for each file, as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from redolent.corpus.document import Metadata
from redolent.corpus.text import read_text
from redolent.errors import InputError

_FILE_COLUMNS = ("file", "filename", "file name", "file_name", "path")
_COLUMNS = ("id", "title", "author", "translator", "language", "genre")


def _path(written: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", written).replace("\\", "/"))


class MetadataTable:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._rows: dict[PurePosixPath, Metadata] = {}
        self._used: set[PurePosixPath] = set()
        for line, cells in _records(path):
            name = next((cells.pop(column) for column in _FILE_COLUMNS if column in cells), None)
            if name is None:
                raise InputError(f"{path}, line {line}: the row names no file")
            known = {column: cells.pop(column, None) for column in _COLUMNS}
            date = cells.pop("year" if "year" in cells else "date", None)
            row = Metadata(**known, date=date, extra=cells)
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


def _records(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and filled cells, under the header's lower-case names."""
    text = read_text(path)
    names = "|".join(_FILE_COLUMNS)
    found = re.search(rf'(?im)(?:^|(?P<before>[,;\t|]))[ "]*(?:{names})[ "]*([,;\t|]|$)', text)
    if not found:
        raise InputError(f"{path}: no header with a column named 'file'")
    start = text.rfind("\n", 0, found.start()) + 1
    skipped = text.count("\n", 0, start)
    delimiter = found["before"] or found[2] or ","
    # Tab-separated files are often written with no quoting at all.
    reader = csv.reader(
        io.StringIO(text[start:]),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=delimiter != "\t",
    )
    try:
        header = [_clean(name).lower() for name in next(reader)]
        if repeated := [name for name in header if name and header.count(name) > 1]:
            raise InputError(f"{path}: two columns are named '{repeated[0]}'")
        for row in reader:
            line = skipped + reader.line_num
            cells = [_clean(cell) for cell in row]
            if any(cells[len(header) :]):
                raise InputError(f"{path}, line {line}: more cells than columns; quote the text")
            filled = {name: cell for name, cell in zip(header, cells, strict=False) if cell}
            filled.pop("", None)
            if filled and [cell.lower() for cell in cells] != header:
                yield line, filled
    except csv.Error as error:
        raise InputError(f"{path}, line {skipped + reader.line_num}: {error}") from error


def _clean(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))
