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
_USUAL_COLUMNS = ("id", "title", "author", "year", "date", "language", "genre")

csv.field_size_limit(MAX_FILE_BYTES)


class NoHeader(InputError):
    def __init__(self, name: str, keys: Sequence[str]) -> None:
        super().__init__(f"{name}: no header with a column named '{keys[0]}'")


def clean(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def table_rows(name: str, content: bytes, format: str, keys: Sequence[str]) -> Iterator[Row]:
    """The header has one of the `keys`, and may have rows above it."""
    if format in ("jsonl", "ndjson"):
        return _json_lines(name, decode(name, content), keys)
    if format == "xlsx":
        return (row for sheet in _sheets(name, content, keys) for row in _named(name, iter(sheet)))
    return _named(name, _delimited(name, decode(name, content), keys))


def _likeness_to_header(cells: Iterable[str], keys: Sequence[str]) -> int:
    names = {clean(cell).strip('"').lower() for cell in cells}
    return 0 if names.isdisjoint(keys) else len(names & {*keys, *_USUAL_COLUMNS})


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
    matches = re.finditer(
        rf'(?im)(?:^|(?P<before>[,;\t|]))[ "]*(?:{"|".join(map(re.escape, keys))})[ "]*([,;\t|]|$)',
        opening,
    )
    likeness = [
        _likeness_to_header(re.split(r"[,;\t|]", line), keys) for line in opening.split("\n")
    ]
    found = max(matches, key=lambda m: likeness[opening.count("\n", 0, m.start())], default=None)
    if not found:
        raise NoHeader(name, keys)
    start = text.rfind("\n", 0, found.start()) + 1
    skipped = text.count("\n", 0, start)
    delimiter = found["before"] or found[2] or ","
    rest = io.StringIO(text[start:])
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    # Tab-separated files are often written with no quoting at all.
    unquoted = [line.split("\t") for line in text[start:].split("\n")] if delimiter == "\t" else []
    try:
        rows = [(skipped + reader.line_num, row) for row in reader]
    except csv.Error as error:
        if not unquoted:
            raise InputError(f"{name}, line {skipped + reader.line_num}: {error}") from error
        return enumerate(unquoted, skipped + 1)
    is_a_row_a_line = len({len(row) for row in unquoted if row != [""]}) == 1
    if is_a_row_a_line and any("\n" in cell for _, row in rows for cell in row):
        return enumerate(unquoted, skipped + 1)
    return iter(rows)


def _sheets(name: str, content: bytes, keys: Sequence[str]) -> list[list[tuple[int, list[str]]]]:
    """The visible sheets that have the header."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    sheets = []
    open_zip(name, content, MAX_FILE_BYTES)
    try:
        with as_damage(name), warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(content), True, data_only=True):
                sheet.reset_dimensions()
                rows = [
                    (n, _cells(unescape(v) if isinstance(v, str) else v for v in row))
                    for n, row in enumerate(sheet.values, 1)
                    if any(row) and sheet.sheet_state == "visible"
                ]
                likeness = [_likeness_to_header(cells, keys) for _, cells in rows[:_TITLE_ROWS]]
                if any(likeness):
                    sheets.append(rows[likeness.index(max(likeness)) :])
    except (ValueError, TypeError, SyntaxError) as error:
        raise InputError(f"{name}: not a spreadsheet that can be read: {error}") from error
    if not sheets:
        raise NoHeader(name, keys)
    return sheets


def _cells(values: Iterable[object]) -> list[str]:
    return list(map(_cell, values))


def _cell(value: object, between: str = "; ") -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, list):
        return between.join(_cells(value))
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
                clean(_cell(key)).lower(): _cell(
                    value, "\n\n" if key.lower() in keys else "; "
                ).strip()
                for key, value in fields.items()
            }
        except (ValueError, AttributeError, RecursionError) as error:
            raise InputError(f"{name}, line {line}: not a JSON object") from error
        if filled := {column: cell for column, cell in cells.items() if cell}:
            rows.append((line, filled))
    if not any(key in cells for _, cells in rows for key in keys):
        raise NoHeader(name, keys)
    return iter(rows)
