"""Recommendation: the cosine of mood profiles, each less the mean profile of the store."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from redolent.errors import InputError
from redolent.graph import iris
from redolent.graph.terms import PROLOGUE, tidy
from redolent.moods.markers import named
from redolent.moods.scores import markers_of
from redolent.query.table import Table
from redolent.store.catalogue import open_catalogue
from redolent.store.generations import Snapshot

_PROFILES = """SELECT ?work ?profile ?id ?title ?home { ?work rdl:moodProfile ?profile ;
    dct:identifier ?id ; rdfs:label ?title ; dct:isPartOf/rdfs:label ?home }"""
_VERSIONS = """SELECT ?work ?model {
    ?reading rdl:layer rdl:moodsLayer ; prov:used ?work ; prov:wasAssociatedWith ?model }"""
_COLUMNS = ["collection", "id", "title", "score", "reason", "document"]
_REASONS = 3


class Recommender:
    """For one version of a store."""

    def __init__(self, store: Path) -> None:
        with Snapshot(store) as snapshot:
            self.version, base = snapshot.manifest.version, snapshot.manifest.base
            rows, versions = (_rows(snapshot, query) for query in (_PROFILES, _VERSIONS))
            rows = sorted(row for row in rows if row[0].startswith(f"{base}document/"))
            if not rows:
                raise InputError(f"{store} has no moods yet; ingest English texts with that layer")
            # Scores by other methods or markers cannot be compared.
            models = {row[0]: row[1] for row in versions}
            ((usual, _),) = Counter(models[row[0]] for row in rows).most_common(1)
            self._others = {name for row in rows if models[row[0]] != usual for name in row[2:4]}
            self._items = [row for row in rows if models[row[0]] == usual]
            work, _, identifier, _, home = self._items[0]
            with open_catalogue(store, snapshot.manifest.generation) as records:
                keys = (k for k in records.sources(home) if identifier.startswith(tidy(k[1])))
                key = next(key for key in keys if base + iris.document_path(key) == work)
                self._markers = markers_of(records.get(key).layers["moods"])
        packed = bytes.fromhex("".join(item[1] for item in self._items))
        self._profiles = np.frombuffer(packed, ">u2").reshape(len(self._items), -1) / 10_000
        centred = self._profiles - self._profiles.mean(0)
        self._directions = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9)
        self._homes = np.array([item[4] for item in self._items])
        self._places = defaultdict(set)
        for place, (work, _, identifier, title, _) in enumerate(self._items):
            for name in (work, identifier, title):
                self._places[name].add(place)

    def recommend(
        self, like: Sequence[str], moods: Sequence[str], collection: str | None, limit: int
    ) -> Table:
        """With both liked documents and moods, each counts for half."""
        if not (like or moods) or limit < 1:
            raise InputError("name a document to be like, or a mood, and a limit of 1 or more")
        liked = [self._place(name) for name in like]
        shares = np.zeros_like(self._profiles)
        if liked:
            taste = self._directions[liked].mean(0)
            shares += self._directions * taste / (np.linalg.norm(taste) + 1e-9)
        alike, wanted = shares.copy(), []
        for name, columns in zip(moods, named(self._markers, moods), strict=True):
            if not columns:
                known = ", ".join(dict.fromkeys(marker.label.lower() for marker in self._markers))
                raise InputError(f"unknown mood '{name}'; the moods are {known}")
            wanted.append(columns[0])
            shares[:, columns[0]] += self._profiles[:, columns[0]] / len(moods)
        scores = shares.sum(1) / (bool(like) + bool(moods))
        allowed = self._homes == tidy(collection) if collection else np.ones(len(scores), bool)
        if not allowed.any():
            raise InputError(
                f"no document of '{collection}' has moods scored as most of the store's"
            )
        allowed[liked] = False
        order = np.argsort(-scores, kind="stable")
        rows: list[dict[str, Any]] = []
        for place in order[allowed[order]][:limit]:
            work, _, identifier, title, home = self._items[place]
            asked = ", ".join(f"{self._label(c)} ({self._profiles[place, c]:.2f})" for c in wanted)
            reason = "; ".join(filter(None, (asked, self._likeness(place, alike[place]))))
            cells = home, identifier, title, round(float(scores[place]), 3), reason, work
            rows.append(dict(zip(_COLUMNS, cells, strict=True)))
        return Table(_COLUMNS, rows)

    def _place(self, name: str) -> int:
        places = self._places.get(tidy(name), set())
        if len(places) > 1:
            works = " and ".join(self._items[place][0] for place in sorted(places)[:2])
            raise InputError(f"'{name}' names several documents; give an IRI, such as {works}")
        if tidy(name) in self._others and not places:
            raise InputError(f"'{name}' was scored otherwise than most; ingest it as the others")
        if not places:
            raise InputError(f"no document '{name}' has moods")
        return min(places)

    def _label(self, column: int) -> str:
        return self._markers[column].label.lower()

    def _likeness(self, place: int, shares: Any) -> str:
        parts: dict[str, str] = {}
        for column in np.argsort(-shares, kind="stable"):
            if shares[column] > 0 and len(parts) < _REASONS:
                label = self._label(column)
                trend = "more " if self._directions[place, column] > 0 else "less "
                score = self._profiles[place, column]
                parts.setdefault(label, f"{trend}{label} ({score:.2f})")
        return ", ".join(parts.values()) + " than most" * bool(parts)


def _rows(snapshot: Snapshot, query: str) -> list[tuple[str, ...]]:
    found: Any = snapshot.graph.query(PROLOGUE + query)
    return [tuple(term.value for term in row) for row in found]
