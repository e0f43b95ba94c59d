"""Alm's tales: four emotion votes a sentence, split by tale."""

import csv
from pathlib import Path

from redolent.datasets import Example, Partition
from redolent.layers.labels import EMOTIONS

_CODES = {
    "A": "anger",
    "D": "disgust",
    "F": "fear",
    "H": "joy",
    "N": "neutral",
    **dict.fromkeys(("Sa", "S"), "sadness"),
    **dict.fromkeys(("Su+", "Su-", "+", "-"), "surprise"),
}
_AGREED_CODES = {"4": "happy", "3": "fearful", "6": "sad", "2": "angry-disgusted", "7": "surprised"}
AGREED = tuple(_AGREED_CODES.values())


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def tales(data: Path, partition: Partition) -> dict[str, list[Example]]:
    """The partition's sentences, in order, under their tale's name."""
    found: dict[str, list[Example]] = {}
    for row in _rows(data / "emotion/alm/by-tale.tsv"):
        if row["partition"] == partition:
            votes = [_CODES[code] for code in f"{row['primary']}:{row['mood']}".split(":")]
            shares = tuple(votes.count(emotion) / len(votes) for emotion in EMOTIONS)
            affect = 2 * float(row["valence"]) - 1, float(row["arousal"])
            example = Example(row["text"].strip(), emotion=shares, affect=affect)
            found.setdefault(row["story"], []).append(example)
    return found


def sentences(data: Path, partition: Partition) -> list[Example]:
    return [example for tale in tales(data, partition).values() for example in tale]


def held_out_ids(data: Path) -> set[str]:
    """Catalogue numbers of the validation and test tales. The Grimm files are named by them."""
    held = {*tales(data, "val"), *tales(data, "test")}
    rows = _rows(data / "emotion/alm/alm-to-tale.tsv")
    return {row["id"] for row in rows if row["story"] in held}


def agreed(data: Path) -> list[tuple[str, str]]:
    """The paper's 1,207 sentences, on which all four labels agree, each with one of AGREED."""
    files = sorted((data / "emotion/alm").glob("*/agree-sent/*.agree"))
    lines = (
        line.split("@", 2)
        for file in files
        for line in file.read_text("latin-1").splitlines()
        if line
    )
    return [(text.strip(), _AGREED_CODES[code]) for _, code, text in lines]
