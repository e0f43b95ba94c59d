"""Skip-gram with negative sampling (Mikolov et al., 2013), as products of small matrices.

Neighbouring words share their negative samples, after Ji et al. (2016).
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.sparse import csr_array

type Floats = NDArray[np.float32]
type Integers = NDArray[np.intp]

_SIZE, _WINDOW, _NEGATIVES = 100, 8, 5
_FIRST_RATE, _LAST_RATE = 0.025, 0.0001
_FREQUENT = 0.001
"""A word's share of the corpus beyond which some of its uses are skipped."""
_RUN, _SHARED_NEGATIVES, _RUNS_A_STEP = 16, 80, 16
_REACH = _RUN + 2 * _WINDOW
_DISTANCES = abs(np.arange(_REACH) - _WINDOW - np.arange(_RUN)[:, None])


@dataclass(frozen=True)
class Word2Vec:
    rows: dict[str, int]
    counts: Integers
    vectors: Floats
    contexts: Floats

    @classmethod
    def untrained(
        cls, sentences: Sequence[list[str]], fewest_uses: int, random: np.random.Generator
    ) -> Self:
        uses = Counter(chain.from_iterable(sentences))
        words = [word for word, count in uses.items() if count >= fewest_uses]
        vectors = random.uniform(-1 / _SIZE, 1 / _SIZE, (len(words), _SIZE)).astype(np.float32)
        return cls(
            {word: row for row, word in enumerate(words)},
            np.array([uses[word] for word in words], np.intp),
            vectors,
            np.zeros_like(vectors),
        )

    def rows_of(self, words: Sequence[str]) -> list[int]:
        """Unknown words are left out."""
        return [self.rows[word] for word in words if word in self.rows]

    def trained(
        self, sentences: Sequence[list[str]], epochs: int, random: np.random.Generator
    ) -> Self:
        """A copy that has read the sentences, in random order."""
        model = replace(self, vectors=self.vectors.copy(), contexts=self.contexts.copy())
        known = [self.rows_of(sentence) for sentence in sentences]
        random.shuffle(known)
        words = np.tile(np.fromiter(chain.from_iterable(known), np.intp), epochs)
        homes = np.repeat(np.arange(len(known) * epochs), [len(each) for each in known] * epochs)
        rarity = _FREQUENT * self.counts.sum() / self.counts
        kept = random.random(len(words)) < (np.sqrt(rarity) + rarity)[words]
        if kept.any():
            model._read(_runs(words[kept], 0), _runs(homes[kept], -1), random)
        return model

    def _read(self, runs: Integers, homes: Integers, random: np.random.Generator) -> None:
        noise = self.counts**0.75
        negatives = random.choice(len(noise), (len(runs), _SHARED_NEGATIVES), p=noise / noise.sum())
        for start in range(0, len(runs), _RUNS_A_STEP):
            step = slice(start, start + _RUNS_A_STEP)
            rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * start / len(runs)
            self._learn(runs[step], _neighbours(homes[step], random), negatives[step], rate)

    def _learn(
        self, runs: Integers, neighbours: NDArray[np.bool], negatives: Integers, rate: float
    ) -> None:
        words, others = runs[:, _WINDOW:-_WINDOW], np.hstack([runs, negatives])
        vectors, contexts = self.vectors[words], self.contexts[others]
        # One minus the sigmoid, in a form that cannot overflow.
        errors = 0.5 - 0.5 * np.tanh(0.5 * (vectors @ contexts.mT))
        errors[..., :_REACH] *= neighbours
        errors[..., _REACH:] -= 1
        pairs = neighbours.sum(-1, np.float32, keepdims=True)
        errors[..., _REACH:] *= pairs * (_NEGATIVES / _SHARED_NEGATIVES)
        errors *= rate
        _add(self.vectors, words, errors @ contexts)
        _add(self.contexts, others, errors.mT @ vectors)


def _runs(stream: Integers, filler: int) -> Integers:
    """The stream in runs, each with a window's length of the stream on either side."""
    padded = np.pad(stream, (_WINDOW, _WINDOW + -len(stream) % _RUN), constant_values=filler)
    return sliding_window_view(padded, _REACH)[::_RUN]


def _neighbours(homes: Integers, random: np.random.Generator) -> NDArray[np.bool]:
    """Which words are in each word's sentence, and in a window of random length around it."""
    own = homes[:, _WINDOW:-_WINDOW, None]
    windows = random.integers(1, _WINDOW + 1, own.shape) * (own >= 0)
    return np.asarray((own == homes[:, None]) & (_DISTANCES > 0) & (windows >= _DISTANCES))


def _add(table: Floats, rows: Integers, changes: Floats) -> None:
    # Several times faster than `np.add.at`.
    distinct, counts = np.unique(rows, return_counts=True)
    sums = csr_array(
        (np.ones(rows.size, np.float32), rows.argsort(None, "stable"), np.r_[0, counts.cumsum()])
    )
    table[distinct] += sums @ changes.reshape(-1, _SIZE)
