"""The records, in SQLite. A row lives from the generation that wrote it to the one that ended it.

So each generation sees its own records, and none from a commit that never happened.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from redolent.errors import StoreError

if TYPE_CHECKING:
    from redolent.graph.record import Record

FILE = "records.sqlite"
SAVED_INDEX = "index.sqlite"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS records (
    collection TEXT, id TEXT, part TEXT, source TEXT, born INTEGER, ended INTEGER, record BLOB);
CREATE INDEX IF NOT EXISTS records_by_key ON records (collection, id, part);
CREATE INDEX IF NOT EXISTS records_by_birth ON records (born);
CREATE INDEX IF NOT EXISTS records_by_end ON records (ended) WHERE ended IS NOT NULL;
CREATE TABLE IF NOT EXISTS changes (
    generation INTEGER, graph TEXT, removed INTEGER, PRIMARY KEY (generation, graph));
CREATE TABLE IF NOT EXISTS gone (generation INTEGER, path TEXT, PRIMARY KEY (generation, path));
CREATE INDEX IF NOT EXISTS gone_by_path ON gone (path);
CREATE TABLE IF NOT EXISTS revisions (
    generation INTEGER, number INTEGER PRIMARY KEY, time TEXT, who TEXT, what TEXT, triples BLOB);
"""
_LIVING = "born <= :now AND (ended IS NULL OR ended > :now)"
_BUSY_SECONDS = 30

KeyTuple = tuple[str, str, str]


class Catalogue:
    """The records as one generation sees them. The writer's view is of the generation to come."""

    def __init__(self, connection: sqlite3.Connection, generation: int) -> None:
        self._connection = connection
        self.generation = generation

    def _run(self, sql: str, **values: object) -> list[Any]:
        return self._connection.execute(sql, {"now": self.generation, **values}).fetchall()

    def sources(self, collection: str | None = None) -> dict[KeyTuple, str]:
        """Each document's key, in order, with the file that it came from."""
        rows = self._run(
            f"SELECT collection, id, part, source FROM records WHERE {_LIVING}"
            " AND (:name IS NULL OR collection = :name) ORDER BY 1, 2, 3",
            name=collection,
        )
        return {(row[0], row[1], row[2]): row[3] for row in rows}

    def births(self) -> dict[KeyTuple, int]:
        """The generation in which each record was last written."""
        rows = self._run(f"SELECT collection, id, part, born FROM records WHERE {_LIVING}")
        return {(row[0], row[1], row[2]): row[3] for row in rows}

    def get(self, key: KeyTuple) -> Record:
        # Importing Record loads the model's libraries, which a query has no use for.
        from redolent.graph.record import Record

        (row,) = self._run(
            f"SELECT record FROM records WHERE (collection, id, part) = (:a, :b, :c) AND {_LIVING}",
            **dict(zip("abc", key, strict=True)),
        )
        return Record.from_json(zlib.decompress(row[0]))

    def changes_since(self, generation: int) -> list[tuple[str, int, bool]]:
        """The last change to each graph after that generation: graph, generation, removed."""
        rows = self._run(
            "SELECT graph, MAX(generation), removed FROM changes"
            " WHERE generation > :since AND generation <= :now GROUP BY graph ORDER BY 2, 1",
            since=generation,
        )
        return [(graph, when, bool(removed)) for graph, when, removed in rows]

    def was_removed(self, path: str) -> bool:
        return bool(self._run("SELECT 1 FROM gone WHERE path = :p AND generation <= :now", p=path))

    def revisions(self, number: int | None = None) -> list[Any]:
        """Of the vocabulary: all of them, or one with its content."""
        if not self._run("SELECT 1 FROM sqlite_master WHERE name = 'revisions'"):
            return []
        return self._run(
            "SELECT number, time, who, what, CASE number WHEN :n THEN triples END FROM revisions"
            " WHERE generation <= :now AND (:n IS NULL OR number = :n) ORDER BY number",
            n=number,
        )

    def put_revision(self, *row: object) -> None:
        self._connection.execute(
            "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?)", (self.generation, *row)
        )

    def end(self, key: KeyTuple) -> None:
        self._connection.execute(
            "UPDATE records SET ended = ?"
            " WHERE (collection, id, part) = (?, ?, ?) AND ended IS NULL",
            (self.generation, *key),
        )

    def put(self, record: Record) -> None:
        self.end(record.key)
        self._connection.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?, NULL, ?)",
            (
                *record.key,
                record.source,
                self.generation,
                zlib.compress(record.to_json().encode(), 1),
            ),
        )

    def log_change(self, graph: str, removed: bool) -> None:
        self._run("REPLACE INTO changes VALUES (:now, :graph, :gone)", graph=graph, gone=removed)

    def log_gone(self, paths: Iterable[str]) -> None:
        rows = ((self.generation, path) for path in paths)
        self._connection.executemany("REPLACE INTO gone VALUES (?, ?)", rows)

    def prepare(self) -> None:
        """Make the tables, and undo whatever an interrupted writer left for this generation."""
        self._connection.executescript(_SCHEMA)
        self._run("DELETE FROM records WHERE born >= :now")
        self._run("UPDATE records SET ended = NULL WHERE ended >= :now")
        self._run("DELETE FROM changes WHERE generation >= :now")
        self._run("DELETE FROM gone WHERE generation >= :now")
        self._run("DELETE FROM revisions WHERE generation >= :now")
        self.save()

    def forget_before(self, oldest_held: int) -> None:
        self._run("DELETE FROM records WHERE ended <= :oldest", oldest=oldest_held)
        self.save()

    def copy_to(self, file: Path) -> None:
        """With what a writer has added since left out."""
        with closing(sqlite3.connect(file)) as copy:
            self._connection.backup(copy)
            copy.execute("PRAGMA secure_delete = ON")
            later = Catalogue(copy, self.generation + 1)
            later.prepare()
            later.forget_before(self.generation)

    def save(self) -> None:
        self._connection.commit()


@contextmanager
def open_catalogue(store: Path, generation: int, mode: str = "rw") -> Iterator[Catalogue]:
    """Readers open it for writing too where they may, since SQLite must be able to roll back."""
    try:
        address = f"{(store / FILE).absolute().as_uri()}?mode={mode}"
        with closing(sqlite3.connect(address, timeout=_BUSY_SECONDS, uri=True)) as connection:
            connection.execute("PRAGMA secure_delete = ON")
            yield Catalogue(connection, generation)
    except sqlite3.Error as error:
        raise StoreError(f"{store / FILE}: {error}") from error
