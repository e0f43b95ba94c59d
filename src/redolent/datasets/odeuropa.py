"""Odeuropa's benchmark: the paper's smell sentences, and the frames that they were drawn from."""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from redolent.corpus.webanno import AnnotatedText, read_webanno
from redolent.datasets import Example, Partition
from redolent.datasets.quarantine import Quarantine
from redolent.layers.labels import role_named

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


def frame_files(data: Path, folder: Literal["train", "test"]) -> list[Path]:
    return sorted((data / "odeuropa/smell-frames" / folder).glob("*.tsv"))


def frames(data: Path, folder: Literal["train", "test"]) -> list[Example]:
    """Sentences with the spans that are part of a smell's frame."""
    return [e for path in frame_files(data, folder) for e in _sentences(read_webanno(path))]


def held_frames(data: Path) -> list[Example]:
    """The frames of the validation sentences."""
    wanted = Quarantine(example.text for example in smell_sentences(data, "val"))
    tests = Quarantine(example.text for example in smell_sentences(data, "test"))
    return [e for e in frames(data, "train") if e.text in wanted and e.text not in tests]


def _sentences(annotated: AnnotatedText) -> Iterator[Example]:
    spans = [(role, a, b) for label, a, b in annotated.spans if (role := role_named(label))]
    for start, end in annotated.sentences:
        roles = tuple(
            (role, max(a, start) - start, min(b, end) - start)
            for role, a, b in spans
            if a < end and b > start
        )
        # As in the paper, any part of a frame makes a smell sentence.
        yield Example(annotated.text[start:end], smell=bool(roles), roles=roles)
