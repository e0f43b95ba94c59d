"""The documents that a study reads, and their groups."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from redolent.corpus.dates import year_range
from redolent.corpus.files import listed
from redolent.errors import InputError
from redolent.graph.record import Record
from redolent.graph.terms import tidy
from redolent.store import revisions
from redolent.store.catalogue import open_catalogue
from redolent.store.generations import Snapshot

_YEARS = {"decade": 10, "period": 50, "century": 100}
_FIELDS = ("genre", "author", "translator", "title", "date", "id")
_MOST_GROUPS = 24


class Corpus:
    def __init__(self, store: Path, collections: str | Sequence[str] = ()) -> None:
        wanted = {tidy(c) for c in ([collections] if isinstance(collections, str) else collections)}
        with Snapshot(store) as snapshot:
            self.manifest = snapshot.manifest
            with open_catalogue(store, self.manifest.generation) as records:
                keys = [key for key in records.sources() if not wanted or key[0] in wanted]
                self.records = [records.get(key) for key in keys]
                held = self.manifest
                self.vocabulary = revisions.load(records, held.vocabulary, held.base)
        self.collections = sorted({key[0] for key in keys})
        if missing := wanted - set(self.collections):
            raise InputError(f"{store} has no collection '{min(missing)}'")
        if not keys:
            raise InputError(f"{store} has no documents")
        self.chosen = sorted(wanted)
        """None means all, those still to come too."""
        self.notes: list[str] = []

    def keep(self, wanted: Callable[[Record], object], lack: str) -> None:
        """Leave the other documents out, with a note. `lack` says what is wrong with them."""
        others = [record.key.identifier for record in self.records if not wanted(record)]
        if len(others) == len(self.records):
            raise InputError(f"no document can be used: they {lack}")
        if others:
            self.notes.append(f"Left out, since they {lack}: {listed(others)}.")
        self.records = list(filter(wanted, self.records))

    def grouped(self, by: str) -> dict[str, list[Record]]:
        """Two groups or more, by name."""
        columns = sorted({name for r in self.records for name in r.document.metadata.extra})
        others = listed(["collection", *_YEARS, *_FIELDS[:3], "language", *columns], 20)
        self.keep(lambda record: cell(record, by), f"have no '{by}' (there are {others})")
        groups = defaultdict(list)
        for record in self.records:
            groups[cell(record, by)].append(record)
        if not 2 <= len(groups) <= _MOST_GROUPS:
            raise InputError(
                f"'{by}' makes {len(groups)} group{'s' * (len(groups) > 1)} "
                f"({listed(sorted(groups))}), and a comparison needs from 2 to {_MOST_GROUPS}"
            )
        return dict(sorted(groups.items()))

    def quotable(self, record: Record) -> bool:
        return not self.manifest.rights_of(record.key.collection).withhold_text


def cell(record: Record, column: str) -> str:
    """The document's collection, period, or value in a column of the metadata."""
    metadata, column = record.document.metadata, tidy(column).lower()
    if column in metadata.extra:
        return tidy(metadata.extra[column])
    if column in _YEARS and (years := year_range(metadata.date or "")):
        first = years[0] // _YEARS[column] * _YEARS[column]
        last = first + _YEARS[column] - 1
        return f"{-first}–{-last} BC" if first < 0 else f"{first}–{last}"
    own = {"collection": record.key.collection, "language": record.document.language}
    own |= {name: getattr(metadata, name) for name in _FIELDS} | {"year": metadata.date or ""}
    return tidy(own.get(column) or "")


def title(record: Record) -> str:
    return record.document.metadata.title or record.key.identifier


def sentence_text(record: Record, index: int) -> str:
    return record.document.text[slice(*record.document.sentences[index])]
