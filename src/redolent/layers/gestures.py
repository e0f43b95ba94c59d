"""What people do about a smell. No corpus labels this, so it is by rule."""

import re
from collections.abc import Iterator

from redolent.corpus.sentences import Span
from redolent.layers.labels import plain
from redolent.vocab.concepts import GESTURES
from redolent.vocab.linker import Linker

_OWN = r"(?:my|thy|his|her|its|our|your|their|one's|the)"
_NOSE = rf"{_OWN} (?:\w+ )?(?:noses?|nostrils)"
_BURN = r"burn(?:s|t|ed|ing)?"
# Odeuropa's number for each gesture. An earlier rule wins where two start together.
_RULES = {
    3: rf"(?:pinch(?:es|ed|ing)?|stop(?:s|t|ped|ping)?(?: up)?) {_NOSE}",
    2: rf"(?:hold(?:s|ing)?|held) {_NOSE}(?! (?:up|high|in|to|over|close|near|against)\b)",
    24: rf"(?:hands?|fingers) (?:up )?(?:to|over|before) {_NOSE}",
    14: rf"(?:hold(?:s|ing)?|held|press(?:es|ed|ing)?|raised|lifted|applied|put) "
    rf"(?:(?!hands?\b|fingers\b)[\w'-]+ ){{1,4}}(?:to|under|before) {_NOSE}",
    1: r"sniff(?:s|ed|ing)?|snuff(?:ed|ing) (?:up|at|the air)|smel(?:ls?|t|led|ling) at(?! all\b)",
    20: r"fainted|swoon(?:s|ed|ing)",
    6: r"vomit(?:s|ed|ing)|retch(?:es|ed|ing)",
    18: rf"(?:smok(?:ed|ing)|puff(?:ed|ing) at) (?:an?|{_OWN}) (?:\w+ )?"
    r"(?:pipes?|cigar(?:ette)?s?)",
    21: rf"{_BURN} (?:\w+ )?(?:frank)?incense|(?:swung|swinging) (?:an?|{_OWN}) censers?|censed",
    31: r"burnt[ -]offerings?",
    33: r"fumigat(?:es?|ed|ing|ion)",
    29: r"(?:perfum|scent)(?:es|s|ed|ing) (?:\w+sel(?:f|ves)|(?:his|her|their|my) "
    r"(?:hair|hands?|beards?|handkerchiefs?|gloves|clothes|linen))",
    10: r"embalm(?:ed|ing) (?:\w+ ){1,2}(?:body|bodies|corpses?)",
}
_GESTURE = re.compile(
    "|".join(rf"\b(?P<g{number}>{rule})\b" for number, rule in _RULES.items()).replace(" ", r"\s+"),
    re.IGNORECASE,
)
_NOT_DONE = re.compile(
    r"(?:\b(?:not|no|never|nor|without|nearly|almost|would|might|should|if|lest)|n't)"
    r"\s+(?:\w+\s+){0,2}$",
    re.IGNORECASE,
)


def gestures(text: str, sentence: Span, linker: Linker) -> Iterator[tuple[Span, str]]:
    """Each gesture that a smell sentence tells of, with its concept."""
    offset, words = sentence[0], plain(text[slice(*sentence)])
    named = [
        (found, f"{GESTURES}/{str(found.lastgroup)[1:]}") for found in _GESTURE.finditer(words)
    ]
    named += [(found, iri) for label, iri in linker.gestures for found in label.finditer(words)]
    for found, iri in named:
        is_done = not _NOT_DONE.search(words, max(0, found.start() - 40), found.start())
        if is_done and (concept := linker.current(iri)):
            yield (offset + found.start(), offset + found.end()), concept
