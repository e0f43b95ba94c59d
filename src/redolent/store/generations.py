"""Reading a store. A reader holds its generation, which keeps the writer from deleting it."""

import shutil
from functools import cached_property
from pathlib import Path
from typing import IO, Self

import portalocker
from pyoxigraph import Store

from redolent.errors import StoreError
from redolent.store.manifest import read_manifest

HOLD = "HOLD"


def generation_folder(store: Path, number: int) -> Path:
    return store / "generations" / str(number)


class Snapshot:
    """The store as it was when this was opened, whatever is committed afterwards."""

    def __init__(self, store: Path) -> None:
        self.path = store
        self.manifest = read_manifest(store)
        while not (hold := _hold(generation_folder(store, self.manifest.generation))):
            missed, self.manifest = self.manifest, read_manifest(store)
            if self.manifest == missed:
                raise StoreError(f"{store}: damaged: generation {missed.generation} is missing")
        self._hold = hold

    @cached_property
    def graph(self) -> Store:
        try:
            return Store.read_only(str(generation_folder(self.path, self.manifest.generation)))
        except (OSError, RuntimeError) as error:
            raise StoreError(f"{self.path}: the graph cannot be opened: {error}") from error

    def close(self) -> None:
        vars(self).pop("graph", None)
        self._hold.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _hold(folder: Path) -> IO[bytes] | None:
    try:
        hold = (folder / HOLD).open("rb")
    except FileNotFoundError:
        return None
    portalocker.lock(hold, portalocker.LockFlags.SHARED)
    if (folder / HOLD).exists():
        return hold
    hold.close()
    return None


def delete_unheld(store: Path, current: int) -> int:
    """Delete the generations that nobody reads, and return the oldest that is left."""
    oldest = current
    for folder in (store / "generations").iterdir():
        if not folder.name.isdigit() or int(folder.name) == current:
            continue
        try:
            with portalocker.Lock(folder / HOLD, "ab", timeout=0, fail_when_locked=True):
                shutil.rmtree(folder, ignore_errors=True)
            # Windows keeps the open lock file, and so the folder, until now.
            shutil.rmtree(folder, ignore_errors=True)
        except portalocker.LockException:
            oldest = min(oldest, int(folder.name))
    return oldest
