"""The one pass of the transformer that every layer shares."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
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


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
        self._trunk = self._session("trunk.onnx")
        self._pool = ThreadPoolExecutor(usable_cores(), "encoder")

    @cached_property
    def _branch(self) -> Any:
        return self._session("smell.onnx")

    def _session(self, name: str) -> Any:
        options = onnxruntime.SessionOptions()
        # A sentence a core is faster than all cores on one sentence.
        options.intra_op_num_threads = 1
        # The graphs are fused already, and the runtime's own SkipLayerNormalization is slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        return onnxruntime.InferenceSession(
            str(self._folder / name), options, providers=["CPUExecutionProvider"]
        )

    def read(self, sentences: Sequence[str]) -> list[Reading]:
        starts = range(0, len(sentences), _SENTENCES_A_TASK)
        tasks = (sentences[start : start + _SENTENCES_A_TASK] for start in starts)
        return list(chain.from_iterable(self._pool.map(self._read_some, tasks)))

    def _read_some(self, sentences: Sequence[str]) -> list[Reading]:
        return [self._read_one(self._tokenizer.encode(plain(text))) for text in sentences]

    def tag(self, sentence: str) -> Sequence[Word]:
        """The words' roles in what another model takes for a smell sentence."""
        return self._read_one(self._tokenizer.encode(plain(sentence)), is_smell=True).words

    def _read_one(self, encoding: Any, is_smell: bool = False) -> Reading:
        """Read a sentence in overlapping windows, of which nearly all sentences need one."""
        opening, *ids, closing = encoding.ids
        room = WINDOW - 2
        last = max(len(ids) - room, 0)
        emotions, smell, tagged = [], 0.0, []
        for start in [*range(0, last, room - _OVERLAP), last]:
            window = np.array([[opening, *ids[start : start + room], closing]], np.int64)
            score, emotion, states = self._trunk.run(["gate", "emotion", "states"], {"ids": window})
            if is_smell or score.item() > _GATE:
                score, noun, roles = self._branch.run(
                    ["smell", "noun", "roles"], {"states": states}
                )
                if is_smell or score.item() >= SMELL_THRESHOLD:
                    tagged.append((start, noun[0, 1:-1, 0], roles[0, 1:-1]))
            emotions.append(emotion[0])
            smell = max(smell, score.item())
        mean = emotions[0] if len(emotions) == 1 else np.mean(emotions, 0)
        return Reading(mean, smell, _words(encoding, tagged) if tagged else ())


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
