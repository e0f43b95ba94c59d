"""The American National Corpus's tagged sample, from which the model learns what a noun is."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from redolent.datasets import Example

_JOINS_LEFT = re.compile(r"[.,;:!?)]|n't$|'\w{1,2}$")


def archived_texts(path: Path) -> Iterator[tuple[str, str]]:
    """The name and text of each .txt file in a tar archive."""
    with tarfile.open(path) as archive:
        for member in archive:
            if member.name.endswith(".txt") and (file := archive.extractfile(member)):
                yield member.name, file.read().decode("utf-8", "replace")


def sentences(data: Path) -> list[Example]:
    """Written sentences with their nouns; the tags of the spoken part are less reliable."""
    return [
        _example(line.split())
        for name, text in sorted(archived_texts(data / "moods/masc_tagged.tar.gz"))
        if "/written/" in name
        for line in text.splitlines()
        if 5 <= len(line.split()) <= 60
    ]


def _example(tagged: list[str]) -> Example:
    text = ""
    nouns = []
    for word, _, tag in (token.rpartition("_") for token in tagged):
        text += " " if text and not _JOINS_LEFT.match(word) else ""
        if tag.startswith("NN"):
            nouns.append((len(text), len(text) + len(word)))
        text += word
    return Example(text, nouns=tuple(nouns))
