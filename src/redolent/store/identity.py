"""Which stored document a file is, so that no file ever replaces another's document unasked."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from redolent.corpus.files import INSIDE, File, source_name
from redolent.corpus.sources import Source
from redolent.errors import InputError
from redolent.graph.record import Key
from redolent.store.catalogue import Catalogue

_SAME_WORK = 0.5
"""The share of three-word runs by which a moved and edited file is still known."""


@dataclass(frozen=True)
class Claim:
    key: Key
    source: str
    replaces: Key | None
    """The stored document that this file is a version of. Its key differs if the id has changed."""
    note: str | None = None


class Identities:
    def __init__(self, records: Catalogue) -> None:
        self._records = records
        self._sources = {Key(*key): source for key, source in records.sources().items()}
        self._keys = {(key.collection, source): key for key, source in self._sources.items()}
        self._claimed: dict[Key, str] = {}
        self._parts: dict[tuple[str, str], list[Key]] = {}
        self._first_parts: dict[tuple[str, str], Key] = {}
        self._contents: dict[str, set[str]] = {}
        for key, source in self._sources.items():
            for home in _homes(source):
                self._parts.setdefault((key.collection, home), []).append(key)
            if key.part:
                self._first_parts.setdefault((key.collection, key.id), key)

    def note_present(self, origins: Iterable[str]) -> None:
        """All that some zip files or tables now hold, so that what they have lost is known."""
        for origin in origins:
            for outer, inner in pairwise(_homes(origin)):
                self._contents.setdefault(outer, set()).add(inner)

    def claim(self, source: Source, collection: str) -> Claim:
        path, (name, part) = source.origin, source.identity
        known = self._keys.get((collection, path))
        if known in self._claimed:
            known = None
        if name:
            claim = self._by_id(source, Key(collection, name, part), known)
        else:
            claim = Claim(known, path, known) if known else self._by_name(source, collection)
        self._claimed[claim.key] = path
        if claim.replaces and claim.replaces != claim.key:
            del self._sources[claim.replaces]
        return claim

    def stored_from(self, collection: str, file: File) -> Key | None:
        """One of the documents that came from that file."""
        return next(iter(self._parts.get((collection, file.origin), ())), None)

    def orphaned_part(self, collection: str, file: File) -> Key | None:
        """A part of a book with that file's id or name, whose own file is gone."""
        key = self._first_parts.get((collection, (file.row and file.row.id) or file.name))
        return key if key and key in self._sources and self._has_left(self._sources[key]) else None

    def former_parts(self, collection: str, origin: str, present: set[str]) -> list[Key]:
        """Stored documents of that file which are not among its present works."""
        keys = self._parts.get((collection, origin), ())
        return [
            k
            for k in keys
            if k in self._sources and k not in self._claimed and self._sources[k] not in present
        ]

    def unclaimed(self, collection: str, folder: Path, moved: set[str]) -> list[Key]:
        """Documents that are no longer in that folder or zip file, or in a file that has moved."""
        home = source_name(folder)
        return [
            key
            for key, source in self._sources.items()
            if key.collection == collection
            and key not in self._claimed
            and (Path(source).is_relative_to(home) or not moved.isdisjoint(_homes(source)))
            and self._has_left(source)
        ]

    def _has_left(self, source: str) -> bool:
        return is_gone(source) or any(
            outer in self._contents and inner not in self._contents[outer]
            for outer, inner in pairwise(_homes(source))
        )

    def _by_id(self, source: Source, key: Key, known: Key | None) -> Claim:
        path, other = source.origin, self._claimed.get(key) or self._sources.get(key)
        if key not in self._claimed and other in (None, path):
            return Claim(key, path, known)
        if key in self._claimed or not (
            self._has_left(str(other)) or self._records.get(key).document.text == source.work.text
        ):
            raise InputError(f"{source.shown}: its id '{key.id}' already belongs to {other}")
        if known:
            raise InputError(
                f"{source.shown}: is stored as '{known.id}'; remove that or '{key.id}'"
            )
        return Claim(key, path, key, f"{source.shown} takes the place of {other} as '{key.id}'")

    def _by_name(self, source: Source, collection: str) -> Claim:
        """The file's name, with as many of its folders before it as it takes to be unique."""
        file, path, text = source.file, source.origin, source.work.text
        parts = Path(file.origin).parts
        longer = range(len(parts) - file.name.count("/") - 2, 0, -1)
        for name in (file.name, *("/".join(parts[first:]) for first in longer), file.origin):
            key = Key(collection, name, source.work.part)
            if key in self._claimed:
                continue
            if (other := self._sources.get(key)) is None:
                note = (
                    f"{source.shown}: another file has its name in '{collection}', "
                    f"so it is '{name}'"
                )
                return Claim(key, path, None, None if name == file.name else note)
            stored = self._records.get(key).document
            if self._has_left(other):
                if stored.text == text:
                    return Claim(key, path, key)
                if _likeness(stored.text, text) >= _SAME_WORK:
                    return Claim(
                        key, path, key, f"{source.shown} takes the place of {other}, now gone"
                    )
            elif stored.text == text and (not file.row or source.metadata() == stored.metadata):
                return Claim(
                    key, other, key, f"{source.shown} is a copy of {other}, stored already"
                )
        raise InputError(f"{source.shown}: every name for it is taken; give it an id")


def _homes(source: str) -> list[str]:
    """The origin itself, and those of the files and zip files that it is inside."""
    pieces = source.split(INSIDE)
    return [INSIDE.join(pieces[:count]) for count in range(1, len(pieces) + 1)]


def is_gone(source: str) -> bool:
    try:
        Path(source.partition(INSIDE)[0]).stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _likeness(one: str, other: str) -> float:
    first, second = (
        set(zip(words, words[1:], words[2:], strict=False))
        for words in (one.split(), other.split())
    )
    return len(first & second) / max(len(first), len(second), 1)
