"""Rebuild data/vocabularies/modern-words.txt.gz from WordNet's lemmas under REDOLENT_DATA."""

import gzip

from redolent.datasets import public_data
from redolent.vocab.spelling import MODERN


def main() -> None:
    with gzip.open(public_data() / "lexica/wn30-index.sense.gz", "rt", encoding="utf-8") as lines:
        words = {word for line in lines if (word := line.partition("%")[0]).isalpha()}
    MODERN.write_bytes(gzip.compress("\n".join(sorted(words)).encode(), mtime=0))


if __name__ == "__main__":
    main()
