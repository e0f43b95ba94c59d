"""Sentence splitters on Alm's validation and test tales. Needs the bench extra."""

import time
from collections.abc import Callable, Iterable
from itertools import accumulate

import blingfire
import pysbd
import sentence_splitter
import sentencex

from redolent.datasets import alm, prose, public_data

SPLITTERS: dict[str, Callable[[str], Iterable[str]]] = {
    "redolent": prose.sentences_of,
    "sentence-splitter": sentence_splitter.SentenceSplitter("en").split,
    "blingfire": lambda text: blingfire.text_to_sentences(text).split("\n"),
    "sentencex": lambda text: sentencex.segment("en", text),
    "pysbd": pysbd.Segmenter(language="en").segment,
}
# Alm's sentences come without line breaks or these speech tags, so they are tried apart.
FICTION = [
    ['"So what?" said Harry.'],
    ['"So what?" Harry said.'],
    ['"Who is there?" I asked.'],
    ['"I came.', "I saw.", 'I left."'],
    ["Mr. Brown sat\ndown."],
    ["THE GARDEN\n\n", "It was night."],
]


def boundaries(sentences: Iterable[str]) -> set[int]:
    """Counted in visible characters, since splitters differ in the white space that they keep."""
    return set(accumulate(len("".join(sentence.split())) for sentence in sentences))


def main() -> None:
    data = public_data()
    held = alm.tales(data, "val") | alm.tales(data, "test")
    tales = [[example.text for example in tale] for tale in held.values()]
    gold = [boundaries(tale) for tale in tales]
    print(f"{'splitter':<18} {'F1':>5} {'fiction':>8} {'time':>7}")
    ours = 0.0
    for name, split in SPLITTERS.items():
        start = time.perf_counter()
        found = [boundaries(split(" ".join(tale))) for tale in tales]
        seconds = time.perf_counter() - start
        ours = ours or seconds
        right = sum(len(a & b) for a, b in zip(gold, found, strict=True))
        f1 = 200 * right / sum(map(len, gold + found))
        passed = sum(boundaries(split(" ".join(case))) == boundaries(case) for case in FICTION)
        print(f"{name:<18} {f1:5.1f} {passed:>3} of {len(FICTION)} {seconds / ours:6.1f}x")


if __name__ == "__main__":
    main()
