"""Smell frames that a model labelled or wrote, since Odeuropa's have little fiction."""

import random
import re
from collections.abc import Iterable, Iterator

from redolent import assets
from redolent.datasets import Example
from redolent.datasets.prose import fingerprint
from redolent.vocab.concepts import read_table

_FOLDER = assets.ROOT / "data" / "training"
_MARKED = re.compile(r"\[([\w+]+) (.*?)\]")
_VALIDATION_ONE_IN = 5
_DRAWS = 30


def novel_frames(sentences: Iterable[str]) -> tuple[list[Example], list[Example]]:
    """Those of the sentences that have labels: for training, and for validation."""
    labels = {row["sentence"]: row["roles"] for row in read_table(_FOLDER / "novel-frames.tsv")}
    parts: tuple[list[Example], list[Example]] = [], []
    for text in sentences:
        if (key := fingerprint(text)) in labels:
            spans = re.findall(r"(\w+):(\d+)-(\d+)", labels.pop(key))
            roles = tuple((role, int(start), int(end)) for role, start, end in spans)
            is_held = int(key, 16) % _VALIDATION_ONE_IN == 0
            parts[is_held].append(Example(text, smell=bool(roles), roles=roles))
    return parts


def written_frames() -> Iterator[Example]:
    rng = random.Random(0)
    patterns = (_FOLDER / "written-frames.txt").read_text(encoding="utf-8").splitlines()[1:]
    drawn = (
        re.sub(r"\{(.*?)\}", lambda choice: rng.choice(choice[1].split("|")), pattern)
        for pattern in patterns * _DRAWS
    )
    for line in dict.fromkeys(drawn):
        roles = []
        while marked := _MARKED.search(line):
            start, words = marked.start(), marked[2]
            roles += [(role, start, start + len(words)) for role in marked[1].split("+")]
            line = line[:start] + words + line[marked.end() :]
        yield Example(line, smell=bool(roles), roles=tuple(roles))
