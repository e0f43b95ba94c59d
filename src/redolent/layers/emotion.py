"""The emotion layer: a probability for each of six emotions and for neutral."""

from redolent.layers.base import SCORE_DIGITS, Analysis, Layer, Output
from redolent.layers.encoder import Reading
from redolent.layers.labels import EMOTIONS


def _run(analysis: Analysis) -> list[Output]:
    return [output(reading) for reading in analysis.readings("emotion")]


def output(reading: Reading) -> Output:
    scores = (round(score, SCORE_DIGITS) for score in reading.emotions.tolist())
    return {
        "label": EMOTIONS[reading.emotions.argmax()],
        "scores": dict(zip(EMOTIONS, scores, strict=True)),
    }


LAYER = Layer(languages=("en",), revision=1, model="emotion", run=_run)
