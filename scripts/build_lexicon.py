"""Rebuild data/lexica/built-in.tsv, from the data under REDOLENT_DATA."""

from redolent.datasets import public_data
from redolent.sentiment.lexica import BUILT_IN, CATEGORIES
from redolent.training.lexicon import induce

if __name__ == "__main__":
    rows = [("language", "word", *CATEGORIES)] + [
        (*word, *(f"{value:g}" if value else "" for value in values))
        for word, values in sorted(induce(public_data()).items())
    ]
    BUILT_IN.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
