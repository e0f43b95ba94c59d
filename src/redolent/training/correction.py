"""Correcting the teachers' smell labels on fiction.

Odeuropa's benchmark has little feeling in it other than disgust at smells, so the teachers take
"You are detestable!" for a smell sentence. Outside the benchmark, therefore, a smell sentence must
have a smell word, and the teachers may only choose that word from a wide list.
"""

import re
from dataclasses import replace

import numpy as np

from redolent.datasets.prose import SMELL_STEMS
from redolent.layers.labels import ROLES, plain
from redolent.training.curriculum import Curriculum
from redolent.training.lessons import CERTAIN, WORD, Array, Targets

_MAY_BE_SMELL_WORD = re.compile(
    SMELL_STEMS.pattern + r"|snuff(?:ed|ing)|incense|fumes?$|savou?r|must(?:y|iness)|f[oe]{1,2}tor"
    r"|tang$|emanation|exhalation|miasm|mephit|putrid|rancid|noisome|pungen|acrid|vapou?rs|musky"
    r"|frow[sz]|bouquet|unscented|unperfumed|inodor|deodor",
    re.IGNORECASE,
)


def corrected(curriculum: Curriculum, targets: Targets) -> Targets:
    smell, words = targets.smell.copy(), targets.words.copy()
    first = 0
    for row, text in enumerate(curriculum.unlabelled):
        own = WORD.findall(plain(text))
        tags = words[first : first + len(own), ROLES.index("word")]
        first += len(own)
        if text not in curriculum.benchmark:
            if targets.has_roles[row]:
                tags *= np.array([bool(_MAY_BE_SMELL_WORD.match(word)) for word in own], bool)
            smell[row] *= min(max((tags.max(initial=0) / CERTAIN - 0.3) / 0.4, 0), 1)
    return replace(targets, smell=smell, words=words, has_roles=targets.has_roles & (smell > 0.2))


def revision_repeats(curriculum: Curriculum, taught: Targets, right: Targets) -> Array:
    """How often to show each sentence: most of all those that were taught wrongly."""
    in_benchmark = np.array([text in curriculum.benchmark for text in curriculum.unlabelled])
    wrong = np.abs(taught.smell.astype(float) - right.smell)
    return 0.006 + 0.45 * wrong**2 + 0.2 * right.has_roles + 0.2 * in_benchmark
