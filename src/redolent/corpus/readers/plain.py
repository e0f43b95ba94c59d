"""Plain text, and Project Gutenberg's books without their header and licence."""

import re
from collections.abc import Iterator
from dataclasses import replace

from redolent.corpus.document import Metadata
from redolent.corpus.readers.work import Work, one_line
from redolent.corpus.text import decode

_START = re.compile(
    r"^\W*(?:START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+|END\*THE SMALL PRINT.*)$"
    r"(?:\s*(?:Produced by|(?:Th\w+ )?E-?(?:text|book) (?:was )?(?:prepared|produced))(?:.+\n)+)?",
    re.MULTILINE | re.IGNORECASE,
)
_END = re.compile(r"^[* ]*END OF (?:THE |THIS )?PROJECT GUTENBERG", re.MULTILINE | re.IGNORECASE)
_HEADER_WITHIN = 30_000


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    yield without_licence(Work(decode(name, content)))


def without_licence(work: Work) -> Work:
    """The header becomes spaces, so that offsets still count from the start of the file."""
    text = work.text
    if not (start := _START.search(text, 0, _HEADER_WITHIN)):
        return work
    end = _END.search(text, start.end())
    stop = end.start() if end else len(text)

    def said(field: str) -> str | None:
        line = re.search(rf"^{field}:(.*(?:\n +\S.*)*)", text[: start.start()], re.MULTILINE)
        return one_line(line[1]) if line else None

    own = Metadata(
        title=said("Title"),
        author=said("Author"),
        translator=said("Translator"),
        language=said("Language"),
    )
    return replace(
        work,
        text=" " * start.end() + text[start.end() : stop],
        metadata=own.over(work.metadata),
        headings=[h for h in work.headings if start.end() <= h.start < stop],
    )
