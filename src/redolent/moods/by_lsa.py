"""The paper's method: cosines in a latent semantic space, with log-entropy weights."""

import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from redolent.corpus.document import Document
from redolent.corpus.files import listed
from redolent.corpus.lemmas import is_function_word, lemmas
from redolent.errors import InputError
from redolent.layers.base import Analysis
from redolent.moods.by_encoder import Array
from redolent.moods.markers import Marker, words_of
from redolent.vocab.skos import Described

DIMENSIONS = 300
_PASSAGE_WORDS, _FEWEST_PASSAGES, _MOST_TERMS = 10, 3, 50_000
_LINES_A_PART = 2_000


def _content(text: str) -> list[str]:
    return [word for word in lemmas(text) if not is_function_word(word)]


def _log_counts(texts: Sequence[list[str]], terms: Mapping[str, int]) -> sparse.csr_array:
    columns = [[terms[word] for word in words if word in terms] for words in texts]
    starts = np.cumsum([0, *map(len, columns)])
    flat = np.fromiter((column for own in columns for column in own), np.int32, starts[-1])
    counts = sparse.csr_array(
        (np.ones(len(flat), np.float32), flat, starts), (len(texts), len(terms))
    )
    counts.sum_duplicates()
    return counts.log1p()


def _passages(documents: Iterable[Document]) -> Iterator[list[str]]:
    """Whole sentences. Short passages tie words by feeling, and long ones by plot and author."""
    for document in documents:
        passage: list[str] = []
        for start, end in document.sentences:
            passage += _content(document.text[start:end])
            if len(passage) >= _PASSAGE_WORDS:
                yield passage
                passage = []
        if passage:
            yield passage


def build_space(documents: Iterable[Document], out: Path, dimensions: int) -> tuple[int, int]:
    """Write the space, and return its numbers of passages and terms."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    passages = list(_passages(documents))
    spread = Counter(word for passage in passages for word in dict.fromkeys(passage))
    terms = [word for word, n in spread.most_common(_MOST_TERMS) if n >= _FEWEST_PASSAGES]
    if min(len(passages), len(terms)) <= dimensions:
        raise InputError(
            f"{len(passages):,} passages with {len(terms):,} recurring words are too few for "
            f"{dimensions} dimensions; give more text, or lower --dimensions"
        )
    logs = _log_counts(passages, {term: column for column, term in enumerate(terms)})
    counts = np.expm1(logs.data)
    shares = counts / np.bincount(logs.indices, counts)[logs.indices]
    weights = 1 + np.bincount(logs.indices, shares * np.log(shares)) / np.log(len(passages))
    weighted = normalize(logs @ sparse.diags_array(weights.astype(np.float32)))
    _, sizes, axes = randomized_svd(weighted, dimensions + 1, n_iter=4, random_state=0)
    # The first dimension is only how common a word is.
    vectors = axes[1:].T * sizes[1:]
    vectors = normalize(vectors) * weights[:, None]
    with out.open("wb") as file:
        np.savez_compressed(file, terms=np.array(terms), vectors=vectors.astype(np.float16))
    return len(passages), len(terms)


class ByLsa:
    name, threshold = "lsa", 0.09

    def __init__(self, concepts: Mapping[Marker, Described], space: Path) -> None:
        try:
            with np.load(space) as saved:
                terms, self._vectors = saved["terms"].tolist(), saved["vectors"].astype(np.float32)
        except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile) as error:
            raise InputError(f"{space}: not a space that 'redolent space' made") from error
        self._terms = {term: row for row, term in enumerate(terms)}
        folded = self._folded([" ".join(words_of(concept)) for concept in concepts.values()])
        known = np.asarray(folded.any(1))
        self.markers = [
            marker for marker, is_known in zip(concepts, known, strict=True) if is_known
        ]
        self._directions = folded[known]
        if not self.markers:
            raise InputError(f"{space}: has none of the markers' words; is its corpus English?")
        borrowed = [m.label for m in self.markers if not self._folded([m.label]).any()]
        absent = [marker.label for marker in concepts if marker not in self.markers]
        self.notes = [
            f"{space} lacks {listed(labels, 70)}, {outcome}"
            for labels, outcome in (
                (borrowed, "so their other labels stand for them"),
                (absent, "and all their other labels, so they are not scored"),
            )
            if labels
        ]

    def _folded(self, texts: Sequence[str]) -> Array:
        """A text is the weighted sum of its words."""
        sums = _log_counts(list(map(_content, texts)), self._terms) @ self._vectors
        return np.asarray(sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1e-9))

    def scores(self, analysis: Analysis) -> Iterator[Array]:
        for start in range(0, len(analysis.texts), _LINES_A_PART):
            lines = self._folded(analysis.texts[start : start + _LINES_A_PART])
            cosines = np.einsum("sd,md->sm", lines, self._directions)
            yield np.where(cosines >= self.threshold, cosines, 0)
