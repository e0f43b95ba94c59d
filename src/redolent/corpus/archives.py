"""Zip files, which EPUB, DOCX and XLSX are too, opened only if they are within the limits."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from redolent.errors import InputError

MOST_EXPANDED_BYTES = 2 * 2**30
MOST_MEMBERS = 200_000
DEEPEST = 3

Member = zipfile.ZipInfo


@contextmanager
def as_damage(name: str) -> Iterator[None]:
    """What goes wrong inside an archive is the file's fault."""
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        OSError,
        KeyError,
        RuntimeError,
    ) as error:
        raise InputError(
            f"{name}: damaged, encrypted or not what its name says: {error}"
        ) from error


def open_zip(name: str, content: bytes, room: int = MOST_EXPANDED_BYTES) -> zipfile.ZipFile:
    """No member can give more bytes than it declares, so the declared sizes can be trusted."""
    with as_damage(name):
        archive = zipfile.ZipFile(io.BytesIO(content))
    if len(archive.filelist) > MOST_MEMBERS:
        raise InputError(f"{name}: holds more than the limit of {MOST_MEMBERS:,} files")
    if expanded_size(archive) > room:
        raise InputError(f"{name}: expands past the limit of {room // 2**20:,} MB")
    if any(
        m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in archive.filelist
    ):
        raise InputError(f"{name}: compressed in an unusual way; zip it again with Deflate")
    return archive


def expanded_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.filelist)


def read_member(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo | str) -> bytes:
    with as_damage(name):
        info = archive.getinfo(member) if isinstance(member, str) else member
        with archive.open(info) as file:
            return file.read(info.file_size + 1)
