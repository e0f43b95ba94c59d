"""Direct speech in six Spanish novels, word by word, beside their editor's regular expressions."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from redolent.corpus.speech import find_speech
from redolent.corpus.text import read_text
from redolent.evaluation.metrics import Score, overlap_score

_WORDS_A_BLOCK = 100


def speech_scores(data: Path) -> Iterator[Score]:
    tables = []
    for path in sorted((data / "novels/speech-gold").glob("*.tsv")):
        text, words = read_text(path.with_suffix(".txt")), np.loadtxt(path, int, skiprows=1)
        spoken = np.zeros(len(text), int)
        for start, end in find_speech(text, "es"):
            spoken[start:end] = 1
        tables.append(np.column_stack([words[:, 2:], spoken[words[:, 0]]]))
    if tables:
        gold, theirs, ours = np.vstack(tables).T
        blocks = range(0, len(gold), _WORDS_A_BLOCK)
        for name, found in (("Speech", ours), ("Speech, the editor's expressions", theirs)):
            counts = np.add.reduceat(np.column_stack([gold & found, gold, found]), blocks)
            yield overlap_score(f"{name} (blocks of {_WORDS_A_BLOCK} words)", "token F1", counts)
