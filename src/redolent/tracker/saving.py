"""A copy of the index in the store's folder, so that a restart need not read every record."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from redolent.store.catalogue import SAVED_INDEX

_VERSION = 1
"""Raise it when the index would hold anything else for the same records."""


def load(store: Path, db: sqlite3.Connection) -> bool:
    address = f"{(store / SAVED_INDEX).absolute().as_uri()}?immutable=1&mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as saved:
        if saved.execute("PRAGMA user_version").fetchone()[0] == _VERSION:
            saved.backup(db)
            return True
    return False


def save(store: Path, db: sqlite3.Connection) -> None:
    """It is only a short cut, so a folder that is full or read-only is no fault."""
    draft = store / f"{SAVED_INDEX}.{os.getpid()}"
    with suppress(sqlite3.Error, OSError):
        try:
            db.execute(f"PRAGMA user_version = {_VERSION}")
            with closing(sqlite3.connect(draft)) as copy:
                db.backup(copy)
            draft.replace(store / SAVED_INDEX)
        finally:
            draft.unlink(missing_ok=True)
