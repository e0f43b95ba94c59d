"""Odeuropa's benchmark: the paper's smell sentences, and the frames that they were drawn from."""

import json
import re
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Literal

from redolent.datasets import Example, Partition

_ROLES = {
    "Smell_Word": "word",
    "Smell_Source": "source",
    "Quality": "quality",
    "Odour_Carrier": "carrier",
    "Perceiver": "perceiver",
    "Evoked_Odorant": "evoked",
    "Location": "place",
    "Time": "time",
    "Circumstances": "circumstance",
    "Effect": "effect",
}
_TOKEN_ROW = re.compile(r"(\d+)-\d+\t(\d+)-(\d+)\t([^\t]*)\t([^\t]*)")
_VALIDATION_ONE_IN = 8


def smell_sentences(data: Path, partition: Partition) -> list[Example]:
    """The paper's test file, or its training file with an eighth set aside for validation."""
    name = "test" if partition == "test" else "train"
    with (data / f"odeuropa/smell-sentences/{name}.jsonl").open(encoding="utf-8") as lines:
        examples = [
            Example(row["text"], smell=bool(row["label"])) for row in map(json.loads, lines)
        ]
    if partition == "test":
        return examples
    return [e for e in examples if _is_validation(e.text) == (partition == "val")]


def _is_validation(text: str) -> bool:
    return zlib.crc32(text.encode()) % _VALIDATION_ONE_IN == 0


def frames(data: Path, folder: Literal["train", "test"]) -> list[Example]:
    """Sentences with a role on each token that is part of a smell's frame."""
    paths = sorted((data / "odeuropa/smell-frames" / folder).glob("*.tsv"))
    return [example for path in paths for example in _webanno(path)]


def _webanno(path: Path) -> Iterator[Example]:
    rows = filter(None, map(_TOKEN_ROW.match, path.read_text(encoding="utf-8").split("\n")))
    for _, tokens in groupby(rows, key=lambda row: row[1]):
        text, previous_end = "", 0
        roles = []
        for _, start, end, token, labels in (row.groups() for row in tokens):
            text += " " if text and int(start) > previous_end else ""
            word = re.sub(r"\\(.)", r"\1", token)
            for label in re.findall(r"[A-Z]\w+", labels.replace("\\", "")):
                roles.append((_ROLES[label], len(text), len(text) + len(word)))
            text, previous_end = text + word, int(end)
        # As in the paper, any part of a frame makes a smell sentence.
        yield Example(text, smell=bool(roles), roles=tuple(roles))
