"""Writing rows as CSV or Parquet, a few at a time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO

from redolent.errors import InputError
from redolent.exports.tables import Columns, Row
from redolent.query.table import csv_text

_ROWS_A_GROUP = 50_000

AddRows = Callable[[Iterable[Row]], object]


@contextmanager
def _csv(file: IO[bytes], columns: Columns) -> Iterator[AddRows]:
    file.write(csv_text([columns]).encode())
    yield lambda rows: file.write(csv_text(map(row.get, columns) for row in rows).encode())


@contextmanager
def _parquet(file: IO[bytes], columns: Columns) -> Iterator[AddRows]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ModuleNotFoundError:
        raise InputError("Parquet needs pyarrow: install the 'parquet' extra") from None
    types = {"string": "string", "integer": "int64", "number": "float64", "boolean": "bool"}
    schema = pyarrow.schema([(name, types[kind]) for name, kind in columns.items()])
    waiting: list[Row] = []

    def add(rows: Iterable[Row], least: int = _ROWS_A_GROUP) -> None:
        waiting.extend(rows)
        if len(waiting) >= least:
            writer.write_table(pyarrow.Table.from_pylist(waiting, schema))
            waiting.clear()

    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        yield add
        add((), 1)


TABLE_FORMATS: dict[str, Callable[[IO[bytes], Columns], AbstractContextManager[AddRows]]] = {
    "csv": _csv,
    "parquet": _parquet,
}
