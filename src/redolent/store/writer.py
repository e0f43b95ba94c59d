"""The one writer. It changes a private clone, and each commit publishes a copy of that clone."""

import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import portalocker
from pyoxigraph import DefaultGraph, NamedNode, RdfFormat, Store

from redolent.errors import StoreError
from redolent.graph.iris import DEFAULT_BASE
from redolent.graph.terms import PROLOGUE
from redolent.store import catalogue, manifest
from redolent.store.catalogue import Catalogue, open_catalogue
from redolent.store.generations import HOLD, Snapshot, delete_unheld, generation_folder
from redolent.store.manifest import Manifest, read_manifest, write_manifest
from redolent.store.mirror import add_quads, drop_graphs, load_graphs, remove_quads

if TYPE_CHECKING:
    from redolent.vocab.vocabulary import Vocabulary

WAIT_SECONDS = 60.0
# A bulk load takes many times its text in memory, but RocksDB merges after every other one, at a
# cost that grows with the store. So in a long run each load is larger than the last.
_FIRST_LOAD_CHARACTERS, _MOST_LOAD_CHARACTERS = 8_000_000, 22_000_000
_LOAD_GROWTH = 1.1
_SMALL_FILE_BYTES = 2**20
_FULL_FILE_BYTES = 60 * 2**20
_MOST_SMALL_FILES = 100
LOCK = "writer.lock"
_CLONE = "clone"


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Writer:
    """Changes take effect together, at the next commit, or not at all."""

    def __init__(self, path: Path, graph: Store, records: Catalogue, start: Manifest) -> None:
        self.path, self.graph, self.records = path, graph, records
        self.manifest = self._committed = start
        self._pending: dict[str, list[str] | None] = {}
        self._begun: set[str] = set()
        """Graphs of which a first part is in the clone already."""
        self._pending_size, self._load_size = 0, float(_FIRST_LOAD_CHARACTERS)
        self._changed = False
        self._size_at_start = sum(_file_sizes(path / _CLONE))

    def put_graph(self, name: str, turtle: Iterable[str] | None) -> None:
        """Replace a named graph with pieces of Turtle, or drop it if there are none."""
        self._pending[name] = None if turtle is None else []
        self._begun.discard(name)
        self.note_change(name, removed=turtle is None)
        for piece in turtle or ():
            self._pending[name].append(piece)  # type: ignore[union-attr]
            self._pending_size += len(piece)
            if self._pending_size > self._load_size:
                self.flush()
                self._load_size = min(self._load_size * _LOAD_GROWTH, _MOST_LOAD_CHARACTERS)
                self._pending[name] = []
                self._begun.add(name)

    def amend_graph(self, name: str, turtle: Iterable[str], about: NamedNode | None = None) -> None:
        """Replace a graph, or what it says about one subject, by changing only what differs.

        That is quicker than `put_graph` where little does.
        """
        self.flush()
        graph, parsed = NamedNode(name), Store()
        # Through a store, so that literals take the form in which they are kept.
        parsed.load(PROLOGUE + "".join(turtle), RdfFormat.TURTLE, to_graph=graph, lenient=True)
        wanted, held = set(parsed), set(self.graph.quads_for_pattern(about, None, None, graph))
        if wanted != held:
            self.note_change(name, removed=not wanted)
            lost = remove_quads(self.graph, list(held - wanted))
            add_quads(self.graph, list(wanted - held))
            self.note_lost(lost)
        if held and not wanted:
            self.graph.remove_graph(graph)

    @property
    def vocabulary(self) -> Vocabulary:
        from redolent.store import revisions

        return revisions.load(self.records, self.manifest.vocabulary, self.manifest.base)

    def note_change(self, graph: str, removed: bool) -> None:
        self.records.log_change(graph.removeprefix(self.manifest.base), removed)
        self._changed = True

    def note_records_changed(self) -> None:
        self._changed = True

    def note_lost(self, subjects: set[str]) -> None:
        """Remember our own IRIs that no longer say anything, so that they can answer 'gone'."""
        base = self.manifest.base
        self.records.log_gone(
            iri.removeprefix(base)
            for iri in subjects
            if iri.startswith(base)
            and not any(self.graph.quads_for_pattern(NamedNode(iri), None, None, DefaultGraph()))
        )

    def start_afresh(self, start: Manifest) -> None:
        """Empty the clone, which is far quicker than deleting its triples."""
        del self.graph
        shutil.rmtree(self.path / _CLONE)
        self.graph, self.manifest = Store(self.path / _CLONE), start
        self._size_at_start = 0

    def flush(self) -> None:
        """Apply the waiting graphs to the clone, which publishes nothing."""
        if self._pending:
            dropped = {name for name, turtle in self._pending.items() if turtle is None}
            lost = drop_graphs(self.graph, self._pending.keys() - self._begun)
            load_graphs(self.graph, {n: "".join(p) for n, p in self._pending.items() if p})
            self.note_lost(lost | dropped)
            self._pending, self._pending_size, self._begun = {}, 0, set()

    def finish(self) -> None:
        """Commit, after merging the database's files if there is much to gain.

        Queries on unmerged files take twice as long. Merging costs as much as the store is large,
        so it waits for a change of a tenth of the store, or for many small ones. In a long ingest
        RocksDB merges by itself, into files of full size.
        """
        self.flush()
        sizes = _file_sizes(self.path / _CLONE)
        grown = sum(sizes) - self._size_at_start
        small_files = sum(size < _SMALL_FILE_BYTES for size in sizes)
        is_merged = sum(size for size in sizes if size > _FULL_FILE_BYTES) > sum(sizes) / 2
        has_grown = grown > max(self._size_at_start / 10, _SMALL_FILE_BYTES)
        if (has_grown and not is_merged) or small_files > _MOST_SMALL_FILES:
            self.graph.optimize()
            self._changed = True
        self.commit()

    def commit(self) -> None:
        if not self._changed and self.manifest == self._committed:
            return
        self.flush()
        self.graph.flush()
        number = self.records.generation
        folder = generation_folder(self.path, number)
        self.graph.backup(folder)
        (folder / HOLD).touch()
        self.records.save()
        self.manifest = self._committed = replace(self.manifest, generation=number, modified=now())
        write_manifest(self.path, self.manifest)
        self._changed = False
        self.records.generation += 1
        self.records.forget_before(delete_unheld(self.path, number))


@contextmanager
def write_lock(path: Path, wait: float = WAIT_SECONDS) -> Iterator[None]:
    try:
        with portalocker.Lock(path / LOCK, timeout=wait, check_interval=0.05):
            yield
    except portalocker.LockException:
        raise StoreError(f"{path}: another writer has held the store for {wait:g} s") from None


@contextmanager
def open_writer(
    path: Path, create: bool = False, base: str | None = None, wait: float = WAIT_SECONDS
) -> Iterator[Writer]:
    """Take the store's lock. What is not committed when the block ends is discarded."""
    try:
        if create and not (path / manifest.FILE).exists():
            _claim_folder(path)
        else:
            read_manifest(path)
        with write_lock(path, wait):
            if (path / manifest.FILE).exists():
                start, mode = read_manifest(path), "rw"
            else:
                start, mode = Manifest(uuid.uuid4().hex, base or DEFAULT_BASE), "rwc"
            with open_catalogue(path, start.generation + 1, mode) as records:
                records.prepare()
                writer = Writer(path, _clone(path, start), records, start)
                try:
                    yield writer
                finally:
                    vars(writer).pop("graph", None)
                    shutil.rmtree(path / _CLONE, ignore_errors=True)
    except OSError as error:
        raise StoreError(f"{path}: cannot write the store: {error.strerror or error}") from error


def _file_sizes(folder: Path) -> list[int]:
    sizes = []
    for file in folder.glob("*.sst"):
        with suppress(FileNotFoundError):  # RocksDB merges files in the background.
            sizes.append(file.stat().st_size)
    return sizes


def _claim_folder(path: Path) -> None:
    path.mkdir(parents=True, exist_ok=True)
    names = {entry.name for entry in path.iterdir()}
    if names and LOCK not in names:
        raise StoreError(f"{path}: the folder has other files, and is not a store")
    # Only a first commit that was cut short may be started afresh.
    later = any(folder.name != "1" for folder in path.glob("generations/*"))
    if later and catalogue.FILE in names and not (path / manifest.FILE).exists():
        raise StoreError(f"{path}: damaged: {manifest.FILE} is missing")


def _clone(path: Path, start: Manifest) -> Store:
    (path / "generations").mkdir(exist_ok=True)
    shutil.rmtree(path / _CLONE, ignore_errors=True)
    if start.generation:
        with Snapshot(path) as current:
            current.graph.backup(path / _CLONE)
    delete_unheld(path, start.generation)
    return Store(path / _CLONE)
