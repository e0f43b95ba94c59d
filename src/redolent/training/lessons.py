"""Sentences with their targets as flat arrays, whether annotators or teachers gave them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer

from redolent.datasets import Example
from redolent.layers.labels import EMOTIONS, ROLES, WINDOW, WORD, plain

_SENTENCES_AT_ONCE = 20_000
CERTAIN = 31
"""A word's probabilities are whole numbers up to this, which keeps a million sentences small."""

Array = NDArray[Any]


@dataclass(frozen=True)
class Targets:
    """Probabilities, with NaN where a sentence has no label for a task."""

    smell: Array
    emotion: Array
    words: Array
    """A row for each word of each sentence: the roles, then whether it is a noun."""
    has_roles: Array
    has_nouns: Array


def gold_targets(examples: Sequence[Example]) -> Targets:
    tables = []
    for example in examples:
        starts = np.array([word.start() for word in WORD.finditer(plain(example.text))])
        table = np.zeros((len(starts), len(ROLES) + 1), np.uint8)
        spans = [(ROLES.index(role), start, end) for role, start, end in example.roles or ()]
        for column, start, end in spans + [(len(ROLES), *noun) for noun in example.nouns or ()]:
            table[(starts >= start) & (starts < end), column] = CERTAIN
        tables.append(table)
    return Targets(
        smell=np.array([np.nan if e.smell is None else e.smell for e in examples], np.float16),
        emotion=np.array([e.emotion or [np.nan] * len(EMOTIONS) for e in examples], np.float16),
        words=np.concatenate(tables),
        has_roles=np.array([bool(e.roles) for e in examples]),
        has_nouns=np.array([e.nouns is not None for e in examples]),
    )


@dataclass(frozen=True)
class Batch:
    rows: torch.Tensor
    ids: torch.Tensor
    mask: torch.Tensor
    words: torch.Tensor
    """For each token, the row in Targets.words of the word that it begins, or -1."""


class Tokenised:
    """Sentences as one tokenizer cuts them. Words are the common ground between tokenizers."""

    def __init__(self, texts: Sequence[str], tokenizer: Tokenizer, device: torch.device) -> None:
        tokenizer.no_padding()
        tokenizer.enable_truncation(WINDOW)
        ids, words, lengths = [], [], []
        self.word_count = 0
        for first in range(0, len(texts), _SENTENCES_AT_ONCE):
            chunk = [plain(text) for text in texts[first : first + _SENTENCES_AT_ONCE]]
            encodings = tokenizer.encode_batch(chunk)
            counts = np.array([len(encoding) for encoding in encodings])
            ends = np.array([end for encoding in encodings for _, end in encoding.offsets])
            text_starts = np.cumsum([0] + [len(text) + 1 for text in chunk[:-1]])
            starts = np.array([word.start() for word in WORD.finditer(" ".join(chunk))])
            word = np.searchsorted(starts, np.repeat(text_starts, counts) + ends - 1, "right") - 1
            word[ends == 0] = -1
            begins = (word >= 0) & (word != np.roll(word, 1))
            words.append(np.where(begins, word + self.word_count, -1))
            ids.append(np.array([token for encoding in encodings for token in encoding.ids]))
            lengths.append(counts)
            self.word_count += len(starts)
        self.lengths = np.concatenate(lengths)
        self._lengths = torch.as_tensor(self.lengths, device=device)
        self._starts = self._lengths.cumsum(0) - self._lengths
        self._ids = torch.as_tensor(np.concatenate(ids), device=device)
        self._words = torch.as_tensor(np.concatenate(words), device=device)

    def plan(self, rows: Array, tokens: int) -> list[Array]:
        """Cut the rows into batches of like length, of about that many tokens each."""
        rows = rows[np.argsort(self.lengths[rows], kind="stable")]
        # Counting a short sentence as longer keeps their batches from growing huge.
        batch = np.cumsum(self.lengths[rows] + 8) // tokens
        return np.split(rows, np.flatnonzero(np.diff(batch)) + 1)

    def batches(self, plan: list[Array]) -> Iterator[Batch]:
        device = self._ids.device
        on_device = torch.split(
            torch.as_tensor(np.concatenate(plan), device=device), [*map(len, plan)]
        )
        for planned, rows in zip(plan, on_device, strict=True):
            positions = torch.arange(int(self.lengths[planned].max()), device=device)
            mask = positions < self._lengths[rows, None]
            index = (self._starts[rows, None] + positions) * mask
            yield Batch(rows, self._ids[index], mask, self._words[index].masked_fill(~mask, -1))
