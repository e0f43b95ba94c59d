"""A file's bytes as text."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from redolent.errors import InputError

MAX_FILE_BYTES = 200 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_OTHER_FORMATS = {"%PDF-": "a PDF file", "{\\rtf": "an RTF file"}


def check_size(name: object, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_FILE_BYTES // 2**20} MB")


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: not a regular file")
        check_size(path, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error


def decode(name: object, content: bytes, declared: str | None = None) -> str:
    """The text, without a byte-order mark, with \\n line ends."""
    encodings = ["utf_8", "utf_16", declared] if declared else _ENCODINGS
    readings = from_bytes(
        content, cp_isolation=encodings, threshold=100, preemptive_behaviour=False
    )
    decoded = max(readings, key=lambda each: "utf_8" in each.could_be_from_charset, default=None)
    text = str(decoded).lstrip("\ufeff")
    if decoded is None or "\0" in text or len(_CONTROL.findall(text)) > 2 + len(text) // 50:
        raise InputError(f"{name}: binary, or text in neither UTF-8, UTF-16 nor Windows-1252")
    for signature, kind in _OTHER_FORMATS.items():
        if text.startswith(signature):
            raise InputError(f"{name}: {kind}, not plain text")
    if not text.strip():
        raise InputError(f"{name}: the file is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(path, read_bytes(path))
