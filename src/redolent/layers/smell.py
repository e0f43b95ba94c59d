"""The smell layer: whether a sentence is about smell, and if so its raw spans and its nouns."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from redolent.layers.base import SCORE_DIGITS, Analysis, Layer, Output
from redolent.layers.encoder import SMELL_THRESHOLD, Reading, Word
from redolent.layers.labels import ROLES

# Chosen on validation data: for the best F1, but for precision where the model is weaker.
_THRESHOLDS = dict.fromkeys(ROLES, 0.45) | dict.fromkeys(
    ("word", "source", "quality", "perceiver"), 0.35
)
_NOUN_THRESHOLD = 0.4


def _run(analysis: Analysis) -> list[Output]:
    starts = (start for start, _ in analysis.document.sentences)
    return [output(*pair) for pair in zip(analysis.readings("smell"), starts, strict=True)]


def output(reading: Reading, offset: int) -> Output:
    found: Output = {
        "present": reading.smell >= SMELL_THRESHOLD,
        "score": round(reading.smell, SCORE_DIGITS),
    }
    if found["present"]:
        found["spans"] = list(_spans(reading.words, offset))
        found["nouns"] = [offset + w.span[0] for w in reading.words if w.noun >= _NOUN_THRESHOLD]
    return found


def _score(words: Sequence[Word], index: int, column: int) -> float:
    """A mark inside a word, as in "man's" or "rose-leaf", does not break the span round it."""
    own = float(words[index].roles[column])
    if 0 < index < len(words) - 1:
        before, (start, end), after = words[index - 1], words[index].span, words[index + 1]
        if before.span[1] == start == end - 1 == after.span[0] - 1:
            return max(own, float(min(before.roles[column], after.roles[column])))
    return own


def _spans(words: Sequence[Word], offset: int) -> Iterator[Output]:
    for column, role in enumerate(ROLES):
        scored = [(word.span, _score(words, index, column)) for index, word in enumerate(words)]
        for inside, group in groupby(scored, key=lambda pair: pair[1] >= _THRESHOLDS[role]):
            if inside:
                spans, scores = zip(*group, strict=True)
                yield {
                    "role": role,
                    "start": offset + spans[0][0],
                    "end": offset + spans[-1][1],
                    "score": round(fmean(scores), SCORE_DIGITS),
                }


LAYER = Layer(languages=("en",), revision=2, model="smell", run=_run)
