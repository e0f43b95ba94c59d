"""Plain text, and Project Gutenberg's books without their header and licence."""

import re
from collections.abc import Iterator
from dataclasses import replace

from redolent.corpus.document import Metadata
from redolent.corpus.readers.work import Work, one_line
from redolent.corpus.text import decode
from redolent.errors import InputError

_START = re.compile(
    r"^[^\w\n]*(?:START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+ *|END\*THE SMALL PRINT.*)$"
    r"(?:\s*(?:Produced by|(?:Th\w+ )?E-?(?:text|book) (?:was )?(?:prepared|produced))(?:.+\n)+)?",
    re.MULTILINE | re.IGNORECASE,
)
_END = re.compile(r"^[* ]*END OF (?:THE |THIS )?PROJECT GUTENBERG", re.MULTILINE | re.IGNORECASE)
_ANOTHER = re.compile(r"START OF (?:THE|THIS) PROJECT GUTENBERG")
_HEADER_WITHIN = 30_000


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    yield without_licence(name, Work(decode(name, content)))


def without_licence(name: str, work: Work) -> Work:
    """The header becomes spaces, so that offsets still count from the start of the file."""
    text = work.text
    start = _START.search(text, 0, _HEADER_WITHIN)
    header, first = (text[: start.start()], start.end()) if start else ("", 0)
    end = _END.search(text, first)
    if not start and not end:
        return work
    if end and _ANOTHER.search(text, end.end()):
        raise InputError(f"{name}: holds several Project Gutenberg books; give each its own file")
    stop = end.start() if end else len(text)

    def said(field: str) -> str | None:
        line = re.search(rf"^{field}:(.*(?:\n +\S.*)*)", header, re.MULTILINE)
        return one_line(line[1]) if line else None

    own = Metadata(
        title=said("Title"),
        author=said("Author"),
        translator=said("Translator"),
        language=said("Language"),
    )
    return replace(
        work,
        text=" " * first + text[first:stop],
        metadata=own.over(work.metadata),
        headings=[h for h in work.headings if first <= h.start < stop],
    )
