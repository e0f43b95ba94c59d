"""Tables with a text in each row."""

from collections.abc import Iterator

from redolent.corpus.metadata import described
from redolent.corpus.readers.work import NotAText, Work
from redolent.corpus.tables import NoHeader, table_rows

_TEXT_COLUMNS = (
    "text",
    "full text",
    "full_text",
    "fulltext",
    "content",
    "body",
    "lyrics",
    "synopsis",
)


def read(name: str, content: bytes, format: str) -> Iterator[Work]:
    try:
        rows = list(table_rows(name, content, format, _TEXT_COLUMNS))
    except NoHeader as error:
        raise NotAText(str(error)) from None
    for number, (_, cells) in enumerate(rows, 1):
        is_song = next((column for column in _TEXT_COLUMNS if column in cells), "") == "lyrics"
        text = next((cells.pop(column) for column in _TEXT_COLUMNS if column in cells), "")
        metadata = described(cells)
        part = metadata.id or metadata.title or str(number)
        yield Work(text, metadata, part, unit="line" if is_song else "sentence")
