"""What training and annotating agree on: the model's input, and the order of its outputs."""

import re

EMOTIONS = ("anger", "disgust", "fear", "joy", "sadness", "surprise", "neutral")
ROLES = (
    "word",
    "source",
    "quality",
    "carrier",
    "perceiver",
    "evoked",
    "place",
    "time",
    "circumstance",
    "effect",
)
_ODEUROPA_ROLES = {
    "smellword": "word",
    "smellsource": "source",
    "odourcarrier": "carrier",
    "evokedodourant": "evoked",
    "location": "place",
    "circumstances": "circumstance",
}
WINDOW = 128
"""The most tokens that the model reads at once, its two markers included."""
WORD = re.compile(r"[^\W_]+|[^\w\s]")

_PLAIN = str.maketrans("‘’‚“”„«»ſ_", '\'\'\'"""""s ') | dict.fromkeys([*range(32), 0x85], " ")


def plain(text: str) -> str:
    """The text as the model reads it: typography evened out, and every offset unchanged."""
    return text.translate(_PLAIN)


def role_named(label: str) -> str | None:
    """Our role for a label of Odeuropa's annotators, or for one of our own names."""
    name = re.sub(r"[\W_]", "", label.lower()).replace("odor", "odour")
    name = _ODEUROPA_ROLES.get(name, name)
    return name if name in ROLES else None
