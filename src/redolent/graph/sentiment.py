"""Sentiment as Marl opinions with Onyx emotions, and its counts by section and voice."""

from collections.abc import Iterator, Sequence

import numpy as np

from redolent.graph.terms import describe, double
from redolent.sentiment.lexica import EMOTIONS
from redolent.sentiment.scores import COUNTS, Sentiment

_COUNTS = ("voiced", *COUNTS[1:])
_POLARITIES = ("marl:Neutral", "marl:Positive", "marl:Negative")


def sentiment_triples(
    work: str, names: Sequence[str], sentiment: Sentiment, words: int
) -> Iterator[str]:
    """Only what reaches the threshold has a node. `names` are the sentences' IRIs.

    The words behind a score are left out, since publishing them would pass the lexicon on.
    """
    coverage = sum(map(len, sentiment.hits)) / max(words, 1)
    yield describe(work, f"rdl:lexiconCoverage {double(round(coverage, 4))}")
    for voice, judged in sentiment.voices.items():
        polarities, emotions = judged.polarity.tolist(), judged.emotion.tolist()
        for index in np.flatnonzero(judged.emotional).tolist():
            node, polarity = f"{names[index]}/{voice}", polarities[index]
            yield f"<{names[index]}> marl:hasOpinion <{node}> .\n" + describe(
                node,
                f"rdl:voice rdl:{voice} ; marl:polarityValue {double(polarity)}",
                f"marl:hasPolarity {_POLARITIES[(polarity > 0) - (polarity < 0)]}",
                f"onyx:hasEmotion rdl:lexical-{EMOTIONS[emotions[index]]}"
                if emotions[index] >= 0
                else None,
            )
        for number, counts in enumerate(judged.counts().tolist(), 1):
            if counts[0]:
                yield describe(
                    f"{work}/fifth/{number}/{voice}",
                    f"rdl:fifthOf <{work}> ; rdl:fifthNumber {number} ; rdl:voice rdl:{voice}",
                    *(f"rdl:{name}Count {n}" for name, n in zip(_COUNTS, counts, strict=True) if n),
                )
