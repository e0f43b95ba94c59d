"""A file's bytes as text."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from redolent.errors import InputError

MAX_FILE_BYTES = 200 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_OTHER_FORMATS = {"%PDF-": "a PDF file", "{\\rtf": "an RTF file"}


def read_text(path: Path) -> str:
    """The decoded file, without a byte-order mark, with \\n line ends."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: not a regular file")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    decoded = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False
    ).best()
    text = str(decoded).lstrip("\ufeff")
    if decoded is None or "\0" in text or len(_CONTROL.findall(text)) > 2 + len(text) // 50:
        raise InputError(f"{path}: binary, or text in neither UTF-8, UTF-16 nor Windows-1252")
    for signature, kind in _OTHER_FORMATS.items():
        if text.startswith(signature):
            raise InputError(f"{path}: {kind}, not plain text")
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")
