"""Which stored document a file is, so that no file ever replaces another's document unasked."""

from dataclasses import dataclass
from pathlib import Path

from redolent.corpus.sources import Source, source_name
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

    def claim(self, source: Source, collection: str, text: str) -> Claim:
        path = source_name(source.path)
        known = self._keys.get((collection, path))
        if known in self._claimed:
            known = None
        if source.metadata and source.metadata.id:
            claim = self._by_id(source, Key(collection, source.metadata.id), path, known, text)
        else:
            claim = Claim(known, path, known) if known else self._by_name(source, collection, text)
        self._claimed[claim.key] = path
        if claim.replaces and claim.replaces != claim.key:
            del self._sources[claim.replaces]
        return claim

    def unclaimed(self, collection: str, folder: Path) -> list[Key]:
        """Documents that came from that folder, and whose files are no longer there."""
        home = source_name(folder)
        return [
            key
            for key, source in self._sources.items()
            if key.collection == collection
            and key not in self._claimed
            and Path(source).is_relative_to(home)
            and _is_gone(source)
        ]

    def _by_id(self, source: Source, key: Key, path: str, known: Key | None, text: str) -> Claim:
        other = self._claimed.get(key) or self._sources.get(key)
        if other in (None, path):
            return Claim(key, path, known)
        if key in self._claimed or not (
            _is_gone(other) or self._records.get(key).document.text == text
        ):
            raise InputError(f"{source.path}: its id '{key.id}' already belongs to {other}")
        if known:
            raise InputError(f"{source.path}: is stored as '{known.id}'; remove that or '{key.id}'")
        return Claim(key, path, key, f"{source.path} takes the place of {other} as '{key.id}'")

    def _by_name(self, source: Source, collection: str, text: str) -> Claim:
        """The file's name, with as many of its folders before it as it takes to be unique."""
        path = source_name(source.path)
        parts = Path(path).parts
        longer = range(len(parts) - source.name.count("/") - 2, 0, -1)
        for name in (source.name, *("/".join(parts[first:]) for first in longer), path):
            key = Key(collection, name)
            if key in self._claimed:
                continue
            if (other := self._sources.get(key)) is None:
                note = (
                    f"{source.path}: another file has its name in '{collection}', so it is '{name}'"
                )
                return Claim(key, path, None, None if name == source.name else note)
            stored = self._records.get(key).document
            if _is_gone(other):
                if stored.text == text:
                    return Claim(key, path, key)
                if _likeness(stored.text, text) >= _SAME_WORK:
                    return Claim(
                        key, path, key, f"{source.path} takes the place of {other}, now gone"
                    )
            elif stored.text == text and source.metadata in (None, stored.metadata):
                return Claim(key, other, key, f"{source.path} is a copy of {other}, stored already")
        raise InputError(f"{source.path}: every name for it is taken; give it an id")


def _is_gone(source: str) -> bool:
    try:
        Path(source).stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _likeness(one: str, other: str) -> float:
    first, second = (
        set(zip(words, words[1:], words[2:], strict=False))
        for words in (one.split(), other.split())
    )
    return len(first & second) / max(len(first), len(second), 1)
