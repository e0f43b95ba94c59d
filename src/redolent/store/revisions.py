"""The history of what curators added to the vocabulary. Each revision holds all of it."""

import zlib
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pyoxigraph import RdfFormat, parse

from redolent.errors import InputError
from redolent.store.catalogue import Catalogue
from redolent.vocab.vocabulary import BUILT_IN, Vocabulary

if TYPE_CHECKING:
    from redolent.store.writer import Writer


def history(records: Catalogue) -> list[Any]:
    """Each revision's number, time, author and action."""
    return [row[:4] for row in records.revisions()]


def load(records: Catalogue, number: int, base: str) -> Vocabulary:
    if not number:
        return BUILT_IN
    if not (found := records.revisions(number)):
        raise InputError(f"there is no revision {number}; 'redolent vocab history' lists them")
    return _parsed(found[0][4], base)


@lru_cache(4)
def _parsed(content: bytes, base: str) -> Vocabulary:
    return Vocabulary(
        q.triple for q in parse(zlib.decompress(content), RdfFormat.TURTLE, base_iri=base)
    )


def save(writer: Writer, vocabulary: Vocabulary, what: str, who: str | None) -> None:
    from redolent.store.writer import now

    base, number = writer.manifest.base, writer.manifest.vocabulary + 1

    def written(part: object) -> str:
        """Relative to the base, so that curators' concepts move with it."""
        return f"<./{str(part)[len(base) + 1 :]}" if str(part).startswith(f"<{base}") else str(part)

    lines = sorted(" ".join(map(written, triple)) + " .\n" for triple in vocabulary.extension)
    writer.records.put_revision(number, now(), who, what, zlib.compress("".join(lines).encode()))
    writer.manifest = replace(writer.manifest, vocabulary=number)
