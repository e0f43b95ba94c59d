"""The one pass of the transformer that every layer shares."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import batched, chain
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from redolent import assets
from redolent.corpus.sentences import Span
from redolent.errors import InputError
from redolent.layers.labels import ROLES, WINDOW, plain

SMELL_THRESHOLD = 0.5
_GATE = 0.03
"""The trunk's smell score above which the remaining layers read the sentence too."""
_OVERLAP = 32
_SENTENCES_A_TASK = 24
_FILES = ("model.json", "tokenizer.json", "trunk.onnx", "smell.onnx")

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Word:
    span: Span
    noun: float
    roles: Floats


@dataclass(frozen=True)
class Reading:
    """The model's probabilities for a sentence. Only a smell sentence has words."""

    emotions: Floats
    smell: float
    words: Sequence[Word] = ()
    vector: Floats | None = None
    """What the sentence is about, as the encoder saw it before fine-tuning."""
    nouns: Mapping[int, float] = field(default_factory=dict)
    """The offset of each likely noun, with its probability."""


def usable_cores() -> int:
    return os.process_cpu_count() or 1


_pool = ThreadPoolExecutor(usable_cores(), "encoder")


def limit_threads(count: int) -> None:
    """For a cluster's worker, which has only its share of a machine."""
    global _pool
    _pool = ThreadPoolExecutor(count, "encoder")


def open_session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    # A sentence a core is faster than all cores on one sentence.
    options.intra_op_num_threads = 1
    # The graphs are fused already, and the runtime's own SkipLayerNormalization is slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


class Encoder:
    """Reads each sentence alone, so its scores never depend on what is read with it."""

    def __init__(self, folder: Path) -> None:
        if missing := [name for name in _FILES if not (folder / name).is_file()]:
            raise InputError(f"{folder}: not a Redolent model, since {missing[0]} is missing")
        facts, ours = (json.loads((f / "model.json").read_bytes()) for f in (folder, assets.MODEL))
        self.version: str = facts["version"]
        is_ours = self.version == ours["version"]
        self.own_name: str | None = None if is_ours else Path(facts["recipe"]["student"]).name
        self._folder = folder
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._trunk = open_session(self._folder / "trunk.onnx")

    @cached_property
    def _branch(self) -> Any:
        return open_session(self._folder / "smell.onnx")

    @cached_property
    def _nouns(self) -> Any:
        return open_session(self._folder / "nouns.onnx")

    def read(self, sentences: Sequence[str], general: bool = False) -> list[Reading]:
        """With `general`, each reading has its sentence's vector and nouns too."""

        def read_some(texts: Sequence[str]) -> list[Reading]:
            return [self._read_one(self._tokenizer.encode(plain(t)), general) for t in texts]

        tasks = batched(sentences, _SENTENCES_A_TASK, strict=False)
        return list(chain.from_iterable(_pool.map(read_some, tasks)))

    def tag(self, sentence: str) -> Sequence[Word]:
        """The words' roles in what another model takes for a smell sentence."""
        return self._read_one(self._tokenizer.encode(plain(sentence)), is_smell=True).words

    def token_states(self, sentence: str) -> tuple[list[int], Floats]:
        """Where each token of the first window starts, and the trunk's state for it."""
        encoding = self._tokenizer.encode(plain(sentence))
        _, window = next(_windows(encoding.ids))
        states = self._trunk.run(["states"], {"ids": window})[0][0, 1:-1]
        return [start for start, _ in encoding.offsets[1 : len(states) + 1]], states

    def _read_one(self, encoding: Any, general: bool = False, is_smell: bool = False) -> Reading:
        emotions, vectors, smell, tagged = [], [], 0.0, []
        nouns: dict[int, float] = {}
        offsets = encoding.offsets if general else []
        for start, window in _windows(encoding.ids):
            score, emotion, vector, states = self._trunk.run(None, {"ids": window})
            if is_smell or score.item() > _GATE:
                score, noun, roles = self._branch.run(None, {"states": states})
                if is_smell or score.item() >= SMELL_THRESHOLD:
                    tagged.append((start, noun[0, 1:-1, 0], roles[0, 1:-1]))
            if general:
                vectors.append(vector[0].astype(np.float16))
                likely = self._nouns.run(None, {"states": states})[0].ravel().tolist()[1:-1]
                nouns |= {offsets[i][0]: p for i, p in enumerate(likely, start + 1) if p >= 0.5}
            emotions.append(emotion[0])
            smell = max(smell, score.item())
        words = _words(encoding, tagged) if tagged else ()
        return Reading(_mean(emotions), smell, words, _mean(vectors) if general else None, nouns)


def _windows(ids: list[int]) -> Iterator[tuple[int, NDArray[np.int64]]]:
    """A sentence in overlapping windows, of which nearly all sentences need one."""
    opening, *inner, closing = ids
    room = WINDOW - 2
    last = max(len(inner) - room, 0)
    for start in [*range(0, last, room - _OVERLAP), last]:
        yield start, np.array([[opening, *inner[start : start + room], closing]], np.int64)


def _mean(rows: list[Floats]) -> Floats:
    return rows[0] if len(rows) == 1 else np.mean(rows, 0)


def _words(encoding: Any, windows: list[tuple[int, Floats, Floats]]) -> list[Word]:
    """Give each word its first token's tags."""
    offsets, word_ids = encoding.offsets[1:-1], encoding.word_ids[1:-1]
    nouns = np.zeros(len(offsets), np.float32)
    roles = np.zeros((len(offsets), len(ROLES)), np.float32)
    for start, window_nouns, window_roles in windows:
        here = slice(start, start + len(window_nouns))
        nouns[here] = np.maximum(nouns[here], window_nouns)
        roles[here] = np.maximum(roles[here], window_roles)
    firsts = [i for i, word in enumerate(word_ids) if i == 0 or word != word_ids[i - 1]]
    return [
        Word((offsets[first][0], offsets[following - 1][1]), float(nouns[first]), roles[first])
        for first, following in zip(firsts, [*firsts[1:], len(offsets)], strict=False)
    ]


@cache
def load_encoder(folder: Path | None = None) -> Encoder:
    """The model in that folder, or the shipped one; loaded once a process."""
    return Encoder(folder or assets.MODEL)
