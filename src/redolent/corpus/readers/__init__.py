"""One module a format: a file's bytes to the works in it. Each is imported when first needed."""

from collections.abc import Iterable
from importlib import import_module

from redolent.corpus.readers.work import Work

_MODULES = {
    "plain": ("txt", "text"),
    "markdown": ("md", "markdown"),
    "tei": ("xml", "tei"),
    "html": ("html", "htm", "xhtml"),
    "lyrics": ("lrc", "lyrics"),
    "epub": ("epub",),
    "docx": ("docx",),
    "rows": ("csv", "tsv", "xlsx", "jsonl", "ndjson"),
}
FORMATS = {suffix: module for module, suffixes in _MODULES.items() for suffix in suffixes}


def read_works(name: str, content: bytes, format: str) -> Iterable[Work]:
    """`name` is for messages."""
    works: Iterable[Work] = import_module(f"{__name__}.{FORMATS[format]}").read(
        name, content, format
    )
    return works
