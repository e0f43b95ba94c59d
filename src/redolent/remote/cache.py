"""Outside services' answers on disk, so that an interrupted run goes on where it stopped."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from redolent.errors import InputError
from redolent.settings import Settings

_KEPT_SECONDS = 30 * 24 * 3600


class Cache:
    """Keys are kept as digests, so no text is."""

    def __init__(self, settings: Settings, service: str) -> None:
        self._file, self._service = settings.cache_folder / "answers.sqlite", service

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with closing(sqlite3.connect(self._file, timeout=30)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, at, answer)")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{self._file}: {error} (setting cache)") from error

    def _digest(self, key: str) -> bytes:
        return hashlib.sha256(f"{self._service} {key}".encode()).digest()

    def get(self, *keys: str) -> dict[str, Any]:
        fresh = "SELECT answer FROM answers WHERE key = ? AND at > ?"
        with self._database() as database:
            return {
                key: json.loads(row[0])
                for key in keys
                for row in database.execute(fresh, (self._digest(key), time.time() - _KEPT_SECONDS))
            }

    def put(self, answers: Mapping[str, Any]) -> None:
        rows = [
            (self._digest(key), time.time(), json.dumps(value)) for key, value in answers.items()
        ]
        with self._database() as database:
            database.executemany("REPLACE INTO answers VALUES (?, ?, ?)", rows)
