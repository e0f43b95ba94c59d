"""The rows of a table, as spreadsheets and scripts save them: CSV, TSV, XLSX or JSON Lines."""

import csv
import io
import json
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from redolent.corpus.archives import as_damage, open_zip
from redolent.corpus.text import MAX_FILE_BYTES, decode
from redolent.errors import InputError

Row = tuple[int, dict[str, str]]
"""A line's number, and its filled cells under the header's names in small letters."""

_TITLE_ROWS = 50

csv.field_size_limit(MAX_FILE_BYTES)


class NoHeader(InputError):
    def __init__(self, name: str, keys: Sequence[str]) -> None:
        super().__init__(f"{name}: no header with a column named '{keys[0]}'")


def clean(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def table_rows(name: str, content: bytes, format: str, keys: Sequence[str]) -> Iterator[Row]:
    """The header is the first row that has one of the `keys`."""
    if format in ("jsonl", "ndjson"):
        return _json_lines(name, decode(name, content), keys)
    if format == "xlsx":
        return _named(name, _sheet(name, content, keys))
    return _named(name, _delimited(name, decode(name, content), keys))


def _named(name: str, lines: Iterator[tuple[int, list[str]]]) -> Iterator[Row]:
    header = [clean(cell).lower() for cell in next(lines)[1]]
    if repeated := [column for column in header if column and header.count(column) > 1]:
        raise InputError(f"{name}: two columns are named '{repeated[0]}'")
    for line, row in lines:
        cells = [cell.strip() for cell in row]
        if any(cells[len(header) :]):
            raise InputError(f"{name}, line {line}: more cells than columns; quote the text")
        filled = {
            column: cell for column, cell in zip(header, cells, strict=False) if column and cell
        }
        if filled and any(column != cell.lower() for column, cell in filled.items()):
            yield line, filled


def _delimited(name: str, text: str, keys: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    opening = "\n".join(text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS])
    found = re.search(
        rf'(?im)(?:^|(?P<before>[,;\t|]))[ "]*(?:{"|".join(keys)})[ "]*([,;\t|]|$)', opening
    )
    if not found:
        raise NoHeader(name, keys)
    start = text.rfind("\n", 0, found.start()) + 1
    skipped = text.count("\n", 0, start)
    delimiter = found["before"] or found[2] or ","
    rest = io.StringIO(text[start:])
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        yield from [(skipped + reader.line_num, row) for row in reader]
    except csv.Error as error:
        if delimiter != "\t":
            raise InputError(f"{name}, line {skipped + reader.line_num}: {error}") from error
        # Tab-separated files are often written with no quoting at all.
        yield from enumerate((line.split("\t") for line in text[start:].split("\n")), skipped + 1)


def _sheet(name: str, content: bytes, keys: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """The first sheet that has the header."""
    import openpyxl

    open_zip(name, content, MAX_FILE_BYTES)
    try:
        with as_damage(name), warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(content), True, data_only=True):
                sheet.reset_dimensions()
                rows = [(n, _cells(row)) for n, row in enumerate(sheet.values, 1) if any(row)]
                for first, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
                    if any(clean(cell).lower() in keys for cell in cells):
                        return iter(rows[first:])
    except (ValueError, TypeError, SyntaxError) as error:
        raise InputError(f"{name}: not a spreadsheet that can be read: {error}") from error
    raise NoHeader(name, keys)


def _cells(values: Iterable[object]) -> list[str]:
    return list(map(_cell, values))


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, list):
        return "; ".join(_cells(value))
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    text = "" if value is None else str(value)
    return text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")


def _json_lines(name: str, text: str, keys: Sequence[str]) -> Iterator[Row]:
    rows = []
    for line, written in enumerate(text.split("\n"), 1):
        try:
            fields = json.loads(written) if written.strip() else {}
            cells = {
                clean(_cell(key)).lower(): _cell(value).strip() for key, value in fields.items()
            }
        except (ValueError, AttributeError, RecursionError) as error:
            raise InputError(f"{name}, line {line}: not a JSON object") from error
        if filled := {column: cell for column, cell in cells.items() if cell}:
            rows.append((line, filled))
    if not any(key in cells for _, cells in rows for key in keys):
        raise NoHeader(name, keys)
    return iter(rows)
