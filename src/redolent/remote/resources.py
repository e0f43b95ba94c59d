"""Public data, fetched from its makers into the cache. data/resources.tsv lists it."""

import gzip
import hashlib
import io
import shutil
import tarfile
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from redolent import assets
from redolent.corpus.archives import as_damage, open_zip, read_member
from redolent.corpus.files import Messages
from redolent.corpus.text import read_bytes
from redolent.errors import InputError, RemoteError
from redolent.progress import Progress, silent
from redolent.remote.calls import download
from redolent.settings import Settings
from redolent.vocab.concepts import read_table

TABLE = assets.ROOT / "data" / "resources.tsv"


@dataclass(frozen=True)
class Item:
    name: str
    path: str
    """Under the data folder. With a closing slash it is a folder, and its address an archive."""
    url: str
    sha256: str
    """Of the content before any gzip of ours."""
    pinned: str
    """'yes' if the address always gives the same bytes, so that other bytes are a fault."""


def catalogue() -> dict[str, list[Item]]:
    found: dict[str, list[Item]] = {}
    for row in read_table(TABLE):
        found.setdefault(row["name"], []).append(Item(**row))
    return found


def fetch(
    names: Sequence[str],
    settings: Settings,
    messages: Messages,
    source: str | None = None,
    progress: Progress = silent,
) -> list[Path]:
    """Where each one now is. `source` is a folder, or a mirror's address, laid out like ours."""
    known = catalogue()
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"unknown resource '{unknown[0]}'; they are {', '.join(known)}")
    places = []
    for name in names:
        targets = [settings.data_folder / item.path for item in known[name]]
        for done, (item, target) in enumerate(zip(known[name], targets, strict=True), 1):
            if not _is_there(item, target, source, messages):
                _get(item, target, source, settings, messages)
            progress(f"Fetching {name}", done, len(targets))
        places.append(targets[0] if len(targets) == 1 else targets[0].parent)
    return places


def _digest(item: Item, content: bytes) -> str:
    with as_damage(item.path):
        return hashlib.sha256(
            gzip.decompress(content) if item.path.endswith(".gz") else content
        ).hexdigest()


def _is_there(item: Item, target: Path, source: str | None, messages: Messages) -> bool:
    if not (target.is_file() and item.sha256) or _digest(item, read_bytes(target)) == item.sha256:
        return target.exists()
    if item.pinned == "yes" or source:
        return False
    messages.notes.append(f"{target} has another checksum than ours; delete it to fetch it anew")
    return True


def _get(
    item: Item, target: Path, source: str | None, settings: Settings, messages: Messages
) -> None:
    """The target appears whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    is_mirror = bool(source and source.startswith(("http://", "https://")))
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch, target.name)
        if not item.path.endswith("/"):
            if source and not is_mirror:
                where = source
                loose = Path(source, target.name)
                content = read_bytes(loose if loose.is_file() else Path(source, item.path))
            else:
                where = f"{source.rstrip('/')}/{quote(item.path)}" if source else item.url
                content = download(where, settings) if source else _from_upstream(item, settings)
            _check(item, content, where, messages)
            draft.write_bytes(content)
        elif source and not is_mirror:
            shutil.copytree(Path(source, item.path), draft, copy_function=shutil.copyfile)
            for folder in (draft, *filter(Path.is_dir, draft.rglob("*"))):
                folder.chmod(0o755)
        else:
            url = f"{source.rstrip('/')}/{item.url.rpartition('/')[2]}" if source else item.url
            _unpack(url, download(url, settings), draft)
        draft.replace(target)


def _from_upstream(item: Item, settings: Settings) -> bytes:
    url, _, member = item.url.partition("#")
    content = download(url, settings)
    content = read_member(url, open_zip(url, content), member) if member else content
    return gzip.compress(content, mtime=0) if item.path.endswith(".gz") else content


def _check(item: Item, content: bytes, where: str, messages: Messages) -> None:
    if not item.sha256 or _digest(item, content) == item.sha256:
        return
    is_page = content.lstrip()[:14].lower().startswith((b"<!doctype html", b"<html"))
    if item.pinned == "yes" or is_page or not content:
        raise RemoteError(f"{where}: the checksum of {item.path} is wrong, so it was not kept")
    messages.notes.append(f"{item.path} has another checksum than the copy that we measured on")


def _unpack(url: str, content: bytes, folder: Path) -> None:
    """An archive whose one top folder has the target's name gives that folder's contents."""
    staging = folder.with_name("unpacked")
    try:
        with as_damage(url):
            if url.endswith(".zip"):
                open_zip(url, content).extractall(staging)
            else:
                with tarfile.open(fileobj=io.BytesIO(content)) as archive:
                    archive.extractall(staging, filter="data")
    except tarfile.TarError as error:
        raise RemoteError(f"{url}: not the archive that was expected: {error}") from error
    (staging / folder.name if (staging / folder.name).is_dir() else staging).replace(folder)
