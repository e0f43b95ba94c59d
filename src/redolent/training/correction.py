"""Correcting two faults that the teachers get from learning smell and emotion on different texts.

They take "You are detestable!" for a smell sentence, since Odeuropa's benchmark has little feeling
in it other than disgust at smells. So outside the benchmark a smell sentence must have a smell
word, which the teachers may only choose from a wide list.

And a smell word blurs their emotions and nouns, since no smell sentence had those labels. So such a
sentence takes them from its likeness, which has a word of sight in that place.
"""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from redolent.datasets.prose import SMELL_STEMS
from redolent.layers.labels import ROLES, WORD, plain
from redolent.training.curriculum import Curriculum
from redolent.training.lessons import CERTAIN, Array, Targets

_MAY_BE_SMELL_WORD = re.compile(
    SMELL_STEMS.pattern + r"|snuff(?:ed|ing)|incense|fumes?$|savou?r|must(?:y|iness)|f[oe]{1,2}tor"
    r"|tang$|emanation|exhalation|miasm|mephit|putrid|rancid|noisome|pungen|acrid|vapou?rs|musky"
    r"|frow[sz]|bouquet|unscented|unperfumed|inodor|deodor",
    re.IGNORECASE,
)
_SIGHT_FOR_SMELL = {
    r"stinking|reeking|f[oe]{1,2}tid|malodorous|smelly|putrid|noisome": "filthy",
    r"stanke?|stunk|reeked": "rotted",
    r"stench\w*|stink\w*|reeks?|effluvi\w+|f[oe]{1,2}tor": "filth",
    r"fragrant|perfumed|scented|aromatic\w*|odorous|odoriferous|redolent": "fresh",
    r"fragranc\w+|perfumes?|aromas?": "freshness",
    r"smelt|smelled|sniffed|snuffed": "looked",
    r"smelling|sniffing|snuffing": "looking",
    r"smells|scents|odou?rs|sniffs|whiffs": "looks",
    r"smell|scent|odou?r|sniff|whiff": "look",
    r"incense|fumes": "mist",
}
_SMELL_WORD = re.compile(rf"\b(?:({')|('.join(_SIGHT_FOR_SMELL)}))\b", re.IGNORECASE)
_CLEAR = 0.05
"""The smell score below which nothing is blurred."""
_SIGHT_WORDS = list(_SIGHT_FOR_SMELL.values())


def without_smell(text: str) -> str:
    return _SMELL_WORD.sub(lambda word: _SIGHT_WORDS[(word.lastindex or 1) - 1], plain(text))


def unblurred(
    curriculum: Curriculum, taught: Targets, judge: Callable[[list[str]], Targets]
) -> Targets:
    """Give smell sentences the emotions and nouns that `judge` finds in their likenesses."""
    texts = curriculum.unlabelled
    rows = [row for row, text in enumerate(texts) if _SMELL_WORD.search(plain(text))]
    emotion, words, has_nouns = taught.emotion.copy(), taught.words.copy(), taught.smell < _CLEAR
    emotion[taught.has_roles & [text in curriculum.benchmark for text in texts]] = np.nan
    if rows:
        likenesses = judge([without_smell(texts[row]) for row in rows])
        emotion[rows], has_nouns[rows] = likenesses.emotion, likenesses.smell < 3 * _CLEAR
        lengths = [len(WORD.findall(plain(text))) for text in texts]
        words[np.isin(np.arange(len(texts)), rows).repeat(lengths), -1] = likenesses.words[:, -1]
    words[:, -1] = np.where(words[:, -1] > CERTAIN // 2, CERTAIN, 0)
    return replace(taught, emotion=emotion, words=words, has_nouns=has_nouns)


def corrected_smells(curriculum: Curriculum, targets: Targets) -> Targets:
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
    felt = np.nan_to_num(1 - right.emotion[:, -1].astype(float))
    smells = right.has_roles * (0.1 + 0.15 * right.has_nouns + 0.15 * felt)
    repeats: Array = 0.012 + 0.025 * felt + 0.45 * wrong**2 + smells + 0.2 * in_benchmark
    return repeats
