"""The paper's models: word2vec on lemmas and inserted labels, then fine-tuned for each group."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from redolent.corpus.lemmas import is_function_word, lemmas
from redolent.graph.record import Record
from redolent.layers.value_tags import Tag
from redolent.studies.shuffling import Array
from redolent.studies.word2vec import Word2Vec

_MOST_WORDS = 300_000
_EPOCHS, _TUNING_EPOCHS = 5, 3


class Text(NamedTuple):
    """A document's content lemmas."""

    tagged: list[list[str]]
    """Runs of tagged sentences, with each value's IRI before and after its passage."""
    others: list[list[str]]
    passages: list[list[str]]
    """For each tag."""


def content_lemmas(text: str, language: str) -> list[str]:
    return [word for word in lemmas(text, language) if not is_function_word(word, language)]


def labelled_text(record: Record, tags: Sequence[Tag]) -> Text:
    document = record.document
    spans = [tag.span or document.sentences[tag.sentences[0]] for tag in tags]
    marks: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for tag, (start, end) in zip(tags, spans, strict=True):
        marks[tag.sentences[0]].append((start, tag.concept))
        marks[tag.sentences[-1]].append((end, tag.concept))

    def words(start: int, end: int) -> list[str]:
        return content_lemmas(document.text[start:end], document.language)

    text = Text([], [], [words(*span) for span in spans])
    for index, (reached, end) in enumerate(document.sentences):
        tokens = []
        for offset, label in sorted(marks.get(index, ())):
            tokens += [*words(reached, offset), label]
            reached = offset
        (text.tagged if tokens else text.others).append(tokens + words(reached, end))
    return text


def thinned(texts: Sequence[Text], random: np.random.Generator) -> list[list[list[str]]]:
    """Each document's sentences: all that are tagged, and of a large corpus a share of the rest."""
    share = _MOST_WORDS / max(sum(len(s) for text in texts for s in text.others), 1)
    return [text.tagged + [s for s in text.others if random.random() < share] for text in texts]


def common_model(documents: Sequence[list[list[str]]], seed: int) -> Word2Vec:
    sentences, random = list(chain.from_iterable(documents)), np.random.default_rng(seed)
    model = Word2Vec.untrained(sentences, 3 if len(sentences) > 1_000 else 1, random)
    return model.trained(sentences, _EPOCHS, random)


def similarities(
    common: Word2Vec, documents: Sequence[list[list[str]]], labels: Sequence[str], seed: int
) -> Array:
    """The labels' cosines after fine-tuning.

    On corpora this small all labels point much the same way, so most of their mean is taken off.
    """
    sentences = list(chain.from_iterable(documents))
    model = common.trained(sentences, _TUNING_EPOCHS, np.random.default_rng(seed))
    vectors = unit(model.vectors[[model.rows[label] for label in labels]])
    vectors = unit(vectors - 0.75 * vectors.mean(0) * (len(labels) >= 10))
    return np.asarray(vectors @ vectors.T)


def passage_vectors(common: Word2Vec, texts: Sequence[Text]) -> Array:
    """The mean of each passage's words in the common space, less the mean of all passages."""
    passages = (common.rows_of(words) for text in texts for words in text.passages)
    units = unit(common.vectors)
    vectors = np.array([units[rows].sum(0) / max(len(rows), 1) for rows in passages])
    return unit(vectors - vectors.mean(0))


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))
