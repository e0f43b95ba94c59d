"""From a document's lexicon words to the sentiment of its sentences, whole and by voice."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redolent.corpus.sentences import Span
from redolent.sentiment.lexica import CATEGORIES, EMOTIONS

Array = NDArray[Any]
VOICES, SECTIONS = ("speech", "narration"), 5
COUNTS = ("sentences", "emotional", "positive", "negative", *EMOTIONS)
# The emotions that lexica give to fewer words come first, and win ties.
_PRECEDENCE = [
    EMOTIONS.index(name)
    for name in "surprise joy anticipation disgust sadness anger trust fear".split()
]


@dataclass(frozen=True)
class Judged:
    """A row for each sentence."""

    present: Array
    sums: Array
    polarity: Array
    """From -1 to 1."""
    emotional: Array
    emotion: Array
    """A place in EMOTIONS, or -1."""

    @classmethod
    def of(cls, present: Array, sums: Array, threshold: float) -> Judged:
        sums = sums.round(6)
        charge, feelings = sums[:, :2].sum(1), sums[:, 2:]
        strength = np.maximum(charge, feelings.max(1))
        emotional = (strength >= threshold) & (strength > 0)
        highest = np.array(_PRECEDENCE)[feelings[:, _PRECEDENCE].argmax(1)]
        emotion = np.where(emotional & feelings.any(1), highest, -1)
        polarity = ((sums[:, 0] - sums[:, 1]) / (charge + 1)).round(3) + 0.0
        return cls(present, sums, polarity, emotional, emotion)

    def counts(self) -> Array:
        """For each section, as in COUNTS."""
        signs = self.emotional & (self.polarity > 0), self.emotional & (self.polarity < 0)
        felt = self.emotion[:, None] == np.arange(len(EMOTIONS))
        marks = np.column_stack([self.present, self.emotional, *signs, felt])
        return np.array([marks[own].sum(0) for own in fifths(len(marks))])

    def object(self, index: int) -> dict[str, Any]:
        feelings = zip(EMOTIONS, self.sums[index, 2:].round(3).tolist(), strict=True)
        return {
            "polarity": float(self.polarity[index]),
            "emotional": bool(self.emotional[index]),
            "emotion": EMOTIONS[self.emotion[index]] if self.emotion[index] >= 0 else None,
            "emotions": {name: value for name, value in feelings if value},
        }


def fifths(sentences: int) -> list[slice]:
    starts = [-(-number * sentences // SECTIONS) for number in range(SECTIONS + 1)]
    return [slice(*ends) for ends in pairwise(starts)]


class Sentiment:
    def __init__(
        self,
        text: str,
        sentences: Sequence[Span],
        speech: Sequence[Sequence[Span]],
        hits: Sequence[Sequence[Any]],
        about: dict[str, Any],
    ) -> None:
        self.hits = hits
        flat = [hit for own in hits for hit in own]
        rows = {word: row for row, word in enumerate(about["entries"])}
        table = np.array(list(about["entries"].values())).reshape(-1, len(CATEGORIES))
        values = table[[rows[hit[2]] for hit in flat]]
        # "Not happy" is negative and "not bad" mildly positive, and neither names an emotion.
        denied = np.array([hit[3] for hit in flat], bool)
        values[denied] = np.pad(values[denied][:, 1::-1] * (0.5, 1), ((0, 0), (0, len(EMOTIONS))))
        self._values, self._firsts = values, np.cumsum([0, *map(len, hits)])
        edges = [edge for own in speech for span in own for edge in span]
        self._spoken = np.searchsorted(edges, [hit[0] for hit in flat], "right") % 2 == 1
        sums = np.zeros((2, len(hits), len(CATEGORIES)))
        np.add.at(
            sums, (1 - self._spoken, np.repeat(range(len(hits)), np.diff(self._firsts))), values
        )
        present = (
            np.array(list(map(bool, speech))),
            np.array(
                [
                    not own or _has_words(text, s, own)
                    for s, own in zip(sentences, speech, strict=True)
                ]
            ),
        )
        threshold = about["threshold"]
        self.whole = Judged.of(np.ones(len(hits), bool), sums.sum(0), threshold)
        self.voices = {
            voice: Judged.of(present[n], sums[n], threshold) for n, voice in enumerate(VOICES)
        }

    def object(self, index: int) -> dict[str, Any]:
        """For JSON Lines."""
        words = [
            {
                **{"start": start, "end": end, "lemma": entry, "negated": negated},
                "voice": VOICES[not self._spoken[row]],
                "values": {
                    c: v for c, v in zip(CATEGORIES, self._values[row].tolist(), strict=True) if v
                },
            }
            for row, (start, end, entry, negated) in enumerate(
                self.hits[index], self._firsts[index]
            )
        ]
        voices = {
            name: own.object(index) for name, own in self.voices.items() if own.present[index]
        }
        return self.whole.object(index) | voices | {"words": words}


def _has_words(text: str, sentence: Span, speech: Sequence[Span]) -> bool:
    """Whether any lie outside the speech."""
    edges = [sentence[0], *(edge for span in speech for edge in span), sentence[1]]
    return any(
        any(map(str.isalpha, text[a:b])) for a, b in zip(edges[::2], edges[1::2], strict=True)
    )
