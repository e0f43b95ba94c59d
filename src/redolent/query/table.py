"""Query results as rows of Python values."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from redolent.graph.terms import PREFIXES

Value = str | int | float | bool | None

_NUMBERS: dict[str, Any] = {
    PREFIXES["xsd"] + name: kind
    for kind, names in (
        (int, "integer int long nonNegativeInteger"),
        (float, "double float decimal"),
    )
    for name in names.split()
}


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[dict[str, Value]]

    def __iter__(self) -> Iterator[dict[str, Value]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @classmethod
    def from_sparql_json(cls, content: bytes) -> Table:
        results = json.loads(content)
        if "boolean" in results:
            return cls(["answer"], [{"answer": results["boolean"]}])
        columns = results["head"]["vars"]
        bindings = results["results"]["bindings"]
        return cls(columns, [{name: _value(row.get(name)) for name in columns} for row in bindings])

    def to_json(self) -> str:
        return json.dumps(self.rows, ensure_ascii=False)

    def to_csv(self) -> str:
        return csv_text([self.columns, *(row.values() for row in self.rows)])


def csv_text(rows: Iterable[Iterable[Value]]) -> str:
    """CSV in which no text is taken for a formula by a spreadsheet."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
            for cell in row
        ]
        for row in rows
    )
    return text.getvalue()


def _value(term: dict[str, Any] | None) -> Value:
    if term is None:
        return None
    value, datatype = term["value"], term.get("datatype")
    if datatype == PREFIXES["xsd"] + "boolean":
        return value in ("true", "1")
    try:
        number: float = _NUMBERS[datatype or ""](value)
        return number if isinstance(number, int) or math.isfinite(number) else str(value)
    except KeyError, ValueError:
        return value if isinstance(value, str) else json.dumps(value)
