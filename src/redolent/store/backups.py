"""One generation of a store as a zip file, whose checksums show damage, and back again."""

import uuid
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from redolent.errors import InputError, StoreError
from redolent.store import catalogue, manifest
from redolent.store.catalogue import open_catalogue
from redolent.store.generations import Snapshot, generation_folder
from redolent.store.manifest import read_manifest, write_manifest
from redolent.store.writer import LOCK, write_lock


def back_up(store: Path, file: Path) -> None:
    if file.exists():
        raise InputError(f"{file} exists; give a new name")
    if not file.parent.is_dir():
        raise InputError(f"{file.parent}: no such folder")
    with Snapshot(store) as held, TemporaryDirectory(dir=file.parent, prefix=".") as name:
        scratch, generation = Path(name), held.manifest.generation
        with open_catalogue(store, generation) as records:
            records.copy_to(scratch / catalogue.FILE)
        write_manifest(scratch, held.manifest)
        with zipfile.ZipFile(scratch / "backup", "w", strict_timestamps=False) as archive:
            for own in (manifest.FILE, catalogue.FILE):
                archive.write(scratch / own, own)
            for path in generation_folder(store, generation).iterdir():
                archive.write(path, path.relative_to(store))
            for path in store.glob("reports/*"):
                with suppress(FileNotFoundError):  # A writer has just made it stale.
                    archive.write(path, path.relative_to(store))
        (scratch / "backup").rename(file)


def restore(file: Path, store: Path, replacing: bool) -> Path | None:
    """Gives the folder to which the store that was there has moved."""
    store = store.resolve()
    is_taken = store.exists() and any(store.iterdir())
    if is_taken and not (store / LOCK).exists() and not (store / manifest.FILE).exists():
        raise StoreError(f"{store}: the folder has other files, and is not a store")
    if is_taken and not replacing:
        raise StoreError(f"{store}: there is a store here; --replace moves it aside")
    store.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=store.parent, prefix=".") as name:
        fresh = Path(name, "store")
        _unpack(file, fresh)
        if not is_taken:
            fresh.replace(store)
            return None
        with write_lock(store):
            # The same lock file, so that a writer who waits for it now locks the new store.
            (fresh / LOCK).hardlink_to(store / LOCK)
            aside = store.with_name(f"{store.name}-replaced-{uuid.uuid4().hex[:8]}")
            store.rename(aside)
            fresh.rename(store)
        return aside


def _unpack(file: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            if not {manifest.FILE, catalogue.FILE} <= set(archive.namelist()):
                raise InputError(f"{file}: not a backup of a store")
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(f"{file}: damaged, or not a backup of a store: {error}") from error
    with Snapshot(folder) as held:
        next(iter(held.graph), None)
    # Its generations' numbers will be used again, so caches and harvesters must see a new store.
    write_manifest(folder, replace(read_manifest(folder), id=uuid.uuid4().hex))
