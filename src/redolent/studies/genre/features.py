"""A row for each fifth of each document: its sentiment in percent, and its words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from redolent.corpus.document import Document
from redolent.corpus.lemmas import WORD, lemma
from redolent.corpus.speech import speech_by_sentence
from redolent.graph.record import Record
from redolent.layers.sentiment import Scorer
from redolent.progress import Progress
from redolent.sentiment.scores import COUNTS, VOICES, Array, Sentiment, fifths

WHOLE = list(COUNTS[1:])
BY_VOICE = [f"{voice} {name}" for voice in VOICES for name in COUNTS]
_MOST_WORDS = 20_000


@dataclass(frozen=True)
class Features:
    sentiment: dict[str, Array]
    """By lexicon, with the columns WHOLE and then BY_VOICE."""
    coverage: dict[str, float]
    words: Array
    """Counts of the most frequent written forms."""
    lemmas: Array
    """Counts of the most frequent lemmas of words in small letters, so without names."""


def _percentages(sentiment: Sentiment) -> Array:
    whole = sentiment.whole.counts()
    counts = np.hstack([whole[:, 1:], *(own.counts() for own in sentiment.voices.values())])
    return np.asarray(100 * counts / whole[:, :1])


def _forms(document: Document) -> Iterator[Counter[str]]:
    for own in fifths(len(document.sentences)):
        start, end = document.sentences[own.start][0], document.sentences[own.stop - 1][1]
        yield Counter(WORD.findall(document.text, start, end))


def _matrix(rows: Sequence[Counter[str]]) -> Array:
    counts = DictVectorizer(dtype=np.float32).fit_transform(rows)
    totals = np.asarray(counts.sum(0)).ravel()
    return np.asarray(counts[:, np.argsort(-totals, kind="stable")[:_MOST_WORDS]].toarray())


def features(records: Sequence[Record], scorers: Sequence[Scorer], progress: Progress) -> Features:
    sentiment: dict[str, list[Array]] = {scorer.lexicon.name: [] for scorer in scorers}
    hits: Counter[str] = Counter()
    words, lemmas = [], []
    for done, record in enumerate(records, 1):
        document = record.document
        speech = speech_by_sentence(document)
        for scorer in scorers:
            found = scorer.hits(document)
            about = scorer.about(document, found)
            judged = Sentiment(document.text, document.sentences, speech, found, about)
            sentiment[scorer.lexicon.name].append(_percentages(judged))
            hits[scorer.lexicon.name] += sum(map(len, found))
        for forms in _forms(document):
            words.append(Counter[str]())
            lemmas.append(Counter({"": 0}))
            for form, count in forms.items():
                words[-1][form.lower()] += count
                if form.islower():
                    lemmas[-1][lemma(form, document.language)] += count
        progress("Counting", done, len(records))
    total = sum(own.total() for own in words)
    return Features(
        {name: np.vstack(own) for name, own in sentiment.items()},
        {name: round(hits[name] / max(total, 1), 4) for name in sentiment},
        _matrix(words),
        _matrix(lemmas),
    )
