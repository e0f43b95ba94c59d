"""What an outside store has had from us, and is still owed. It lets a broken copy go on."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import portalocker

from redolent.errors import StoreError

_SCHEMA = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value);
CREATE TABLE IF NOT EXISTS graphs (name TEXT PRIMARY KEY, owed INTEGER);
CREATE TABLE IF NOT EXISTS shared (line BLOB PRIMARY KEY, owed INTEGER) WITHOUT ROWID;
"""


class Ledger:
    """Nothing counts until `save`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.save = connection.commit

    def fact(self, name: str) -> Any:
        row = self._connection.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return row and row[0]

    def note(self, **facts: object) -> None:
        self._connection.executemany("REPLACE INTO facts VALUES (?, ?)", facts.items())

    def graphs(self) -> dict[str, bool]:
        """Each graph that may be there, and whether it is owed."""
        return dict(self._connection.execute("SELECT * FROM graphs"))

    def mark_graphs(self, names: Iterable[str], owed: bool) -> None:
        self._connection.executemany(
            "REPLACE INTO graphs VALUES (?, ?)", ((n, owed) for n in names)
        )

    def forget_graph(self, name: str) -> None:
        self._connection.execute("DELETE FROM graphs WHERE name = ?", [name])

    def shared(self) -> dict[bytes, bool]:
        """Each triple of the shared graph, and whether it is owed."""
        return dict(self._connection.execute("SELECT * FROM shared"))

    def mark_shared(self, lines: Iterable[bytes], owed: bool) -> None:
        self._connection.executemany(
            "REPLACE INTO shared VALUES (?, ?)", ((n, owed) for n in lines)
        )

    def forget_shared(self, lines: Iterable[bytes]) -> None:
        self._connection.executemany("DELETE FROM shared WHERE line = ?", ((n,) for n in lines))


@contextmanager
def open_ledger(store: Path, url: str) -> Iterator[Ledger]:
    file = store / "publications" / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.sqlite"
    try:
        file.parent.mkdir(exist_ok=True)
        with (
            portalocker.Lock(file.with_suffix(".lock"), timeout=0, fail_when_locked=True),
            closing(sqlite3.connect(file)) as connection,
        ):
            connection.executescript(_SCHEMA)
            yield Ledger(connection)
    except portalocker.LockException:
        raise StoreError(f"{store} is being published to {url} already") from None
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"{file}: {error}") from error
