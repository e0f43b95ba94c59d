"""The emotion layer: a probability for each of six emotions and for neutral."""

from redolent.layers.base import SCORE_DIGITS, Analysis, Layer, Output
from redolent.layers.labels import EMOTIONS


def _run(analysis: Analysis) -> list[Output]:
    return [
        {
            "label": EMOTIONS[reading.emotions.argmax()],
            "scores": {
                emotion: round(score, SCORE_DIGITS)
                for emotion, score in zip(EMOTIONS, reading.emotions.tolist(), strict=True)
            },
        }
        for reading in analysis.encoding
    ]


LAYER = Layer(languages=("en",), revision=1, needs=("encoding",), run=_run)
