"""How often each document has each concept or term, as arrays: SQL takes too long to add them."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

SCHEMA = """
CREATE TABLE names (kind, number, value, label, PRIMARY KEY (kind, number)) WITHOUT ROWID;
CREATE TABLE tallies (doc, kind, pairs, PRIMARY KEY (doc, kind));
"""

Name = tuple[str, str]
"""A value, and its label."""


class Total(NamedTuple):
    value: str
    label: str
    n: int
    documents: int


class Tallies:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._numbers: dict[str, dict[Name, int]] = defaultdict(dict)
        for kind, number, value, label in db.execute("SELECT * FROM names ORDER BY 1, 2"):
            self._numbers[kind][value, label] = number

    def add(self, doc: int, kind: str, counts: Mapping[Name, int]) -> None:
        numbers = self._numbers[kind]
        for name in counts:
            if name not in numbers:
                self._db.execute(
                    "INSERT INTO names VALUES (?, ?, ?, ?)", (kind, len(numbers), *name)
                )
                numbers[name] = len(numbers)
        pairs = np.array([(numbers[name], n) for name, n in counts.items()], np.int32)
        self._db.execute("INSERT INTO tallies VALUES (?, ?, ?)", (doc, kind, pairs.tobytes()))

    def by_name(self, kind: str, docs: str = "1") -> list[Total]:
        """Over the documents that meet an SQL condition. A concept has a title in each language."""
        rows = self._db.execute(f"SELECT pairs FROM tallies WHERE kind = ? AND {docs}", [kind])
        numbers, counts = np.frombuffer(b"".join(row[0] for row in rows), np.int32).reshape(-1, 2).T
        sums, documents = np.bincount(numbers, counts).astype(int), np.bincount(numbers)
        totals = zip(self._numbers[kind], sums.tolist(), documents.tolist(), strict=False)
        return [Total(*name, n, spread) for name, n, spread in totals if spread]

    def totals(self, kind: str, docs: str = "1") -> dict[str, Total]:
        found: dict[str, Total] = {}
        for own in self.by_name(kind, docs):
            if same := found.get(own.value):
                label = min(own.label, same.label)
                own = Total(own.value, label, own.n + same.n, own.documents + same.documents)
            found[own.value] = own
        return found

    def commonest(self, kind: str, docs: str, most: int) -> list[Total]:
        return sorted(self.totals(kind, docs).values(), key=lambda t: (-t.n, t.value))[:most]
