"""Vectors for what words mean in their context, from the sense model."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from redolent import assets
from redolent.corpus.sentences import Span
from redolent.layers.encoder import Floats, open_session, usable_cores
from redolent.layers.labels import WINDOW, plain

_WIDTH = 384
_REACH = 3.0


@cache
def _model() -> tuple[Any, Any]:
    tokenizer = Tokenizer.from_file(str(assets.MODEL / "tokenizer.json"))
    return tokenizer, open_session(assets.MODEL / "senses.onnx")


def _vector(excerpt: tuple[str, Span]) -> Floats:
    (text, (start, end)), (tokenizer, session) = excerpt, _model()
    encoding = tokenizer.encode(plain(text))
    opening, *inner, closing = encoding.ids
    words, offsets = encoding.word_ids[1:-1], encoding.offsets[1:-1]
    firsts = [i for i, (a, b) in enumerate(offsets) if b > start and a < end] or [0]
    skipped = max(0, min(firsts[0] - WINDOW // 4, len(inner) - WINDOW + 2))
    ids = [opening, *inner[skipped : skipped + WINDOW - 2], closing]
    states = session.run(None, {"ids": np.array([ids], np.int64)})[0][0]
    # The model was taught on each word's first token.
    rows = [i - skipped + 1 for i in firsts if i == firsts[0] or words[i] != words[i - 1]]
    rows = [row for row in rows if row < len(ids)]
    places = np.arange(len(ids))
    gaps = np.maximum(rows[0] - places, places - (firsts[-1] - skipped + 1))
    nearness = np.where((gaps > 0) & (places > 0), np.exp(-gaps / _REACH), 1e-6)
    views = states[rows].sum(0), nearness @ states
    return np.array([view / np.linalg.norm(view) for view in views])


def sense_vectors(excerpts: Sequence[tuple[str, Span]]) -> Floats:
    """The sense of the words in each text's span, then that of the words around them.

    The model knows a word's usual senses, so only its company shows a use unlike any of them.
    """
    _model()
    with ThreadPoolExecutor(usable_cores()) as pool:
        return np.array(list(pool.map(_vector, excerpts)), np.float32).reshape(-1, 2, _WIDTH)
