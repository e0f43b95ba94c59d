"""The values layer's weights: prototypes from the vocabulary, the rest from labelled text."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from redolent import assets
from redolent.corpus.lemmas import lemmas
from redolent.datasets.masc import archived_texts
from redolent.datasets.prose import fingerprint, sentences_of
from redolent.layers.encoder import load_encoder
from redolent.layers.values import Array, evidence
from redolent.vocab.concepts import read_table
from redolent.vocab.values import Cues, values

LABELS = assets.ROOT / "data/training/value-labels.tsv"
PILOTS = ("vast/pilot-a-drama", "vast/pilot-b-science", "tales/grimm")
_NOVEL_SENTENCES = 160_000
_SHRINKAGE = 0.5
_CUE_SCALE, _OFFSET_SCALE, _OWN_SCALE = 1.0, 0.6, 2.0


def development_sentences(data: Path) -> list[str]:
    """Every third document of the pilots, Andersen, and some of the novels."""
    files = [path for pilot in PILOTS for path in sorted((data / pilot).glob("*.txt"))[::3]]
    files += sorted((data / "tales/andersen").glob("*.txt"))
    novels = sorted(archived_texts(data / "fiction/litbank-novels.tar.xz"))
    others = [s for _, text in novels for s in sentences_of(text) if 5 <= len(s.split()) <= 45]
    random.Random(0).shuffle(others)
    own = [s for path in files for s in sentences_of(path.read_text(encoding="utf-8"))]
    return own + others[:_NOVEL_SENTENCES]


def vectors_of(texts: Sequence[str]) -> Array:
    return np.array([each.vector for each in load_encoder().read(texts, True)], np.float32)


def prototypes(texts: Sequence[str], vectors: Array) -> Array:
    """Discriminant directions, each after its offset, scaled to deviations from ordinary prose."""
    detected, centre = values().detected, vectors.mean(0)
    cues = Cues(detected)
    cued: list[list[int]] = [[] for _ in detected]
    for row, text in enumerate(texts):
        for number, is_denied in cues.find(lemmas(text)):
            cued[cues.names[number][0]] += [row] * (not is_denied)
    spread = np.cov(vectors.T)
    inverse = np.linalg.inv(spread + _SHRINKAGE * np.eye(len(spread)) * spread.diagonal().mean())
    found = []
    for concept, rows in zip(detected, cued, strict=True):
        written, named = (
            vectors_of(concept["skos:example"]).mean(0) - centre,
            vectors[rows] - centre,
        )
        # The half that is most like the examples leaves out most other senses of the cues.
        near = named[np.argsort(-named @ (inverse @ written))[: len(rows) // 2]]
        direction = inverse @ (written + 1.5 * near.sum(0) / (len(near) + 5))
        direction /= np.sqrt(direction @ spread @ direction)
        found.append([-centre @ direction, *direction])
    return np.array(found, np.float32)


def design(texts: Sequence[str], vectors: Array, columns: Array, known: Array) -> sparse.csr_array:
    """For each sentence and keyword: what all keywords share, its cues, and the keyword's own."""
    cues, rows = Cues(values().detected), np.arange(len(texts))
    seen = evidence(texts, vectors, cues, known)
    by_cue = sparse.lil_array((len(rows), len(cues.names)))
    own = sparse.lil_array((len(rows), known.size))
    for row, column in enumerate(columns):
        by_cue[row, [n for n in seen.cues[row] if cues.names[n][0] == column]] = _CUE_SCALE
        start = column * known.shape[1]
        own[row, start : start + known.shape[1]] = [_OFFSET_SCALE, *(_OWN_SCALE * vectors[row])]
    return sparse.hstack([3 * seen.features(rows, columns), by_cue, own], "csr")


def labelled(texts: Sequence[str]) -> tuple[list[int], Array, Array]:
    """Each labelled sentence's place in the texts, the keyword's column, and whether it holds."""
    places = {fingerprint(text): row for row, text in enumerate(texts)}
    columns = {c.iri.rpartition("#")[2]: column for column, c in enumerate(values().detected)}
    rows = read_table(LABELS)
    return (
        [places[row["sentence"]] for row in rows],
        np.array([columns[row["concept"]] for row in rows]),
        np.array([row["holds"] == "1" for row in rows]),
    )


def fit_values(texts: Sequence[str], vectors: Array) -> dict[str, Array]:
    known = prototypes(texts, vectors)
    rows, columns, holds = labelled(texts)
    given = design([texts[row] for row in rows], vectors[rows], columns, known)
    (found,) = LogisticRegression(fit_intercept=False, max_iter=2000).fit(given, holds).coef_
    shared, cues, own = np.split(found.astype(np.float32), [8, len(found) - known.size])
    scales = np.array([_OFFSET_SCALE, *[_OWN_SCALE] * vectors.shape[1]], np.float32)
    return {
        "prototypes": known,
        "shared": 3 * shared,
        "cues": _CUE_SCALE * cues,
        "own": own.reshape(known.shape) * scales,
    }
