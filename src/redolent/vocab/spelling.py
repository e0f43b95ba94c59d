"""Old spellings: 'myrrhe' and 'smoake' have the skeletons of myrrh and smoke."""

import gzip
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from redolent import assets

MODERN = assets.VOCABULARIES / "modern-words.txt.gz"
"""WordNet 3.0's words, so that a 'fire' is never an old spelling of 'fir'."""

_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=..)e(?=s?$)", ""),
        (r"vv", "w"),
        (r"oa", "o"),
        (r"(?<=..)our", "or"),
        (r"nc$", "ns"),
        (r"ck", "c"),
        (r"[jy]", "i"),
        (r"v", "u"),
        (r"ph", "f"),
        (r"([^aeiou])\1", r"\1"),
    )
]
_SHORTEST = 4


def _skeleton(word: str) -> str:
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word)
    return word


@cache
def _modern_words() -> frozenset[str]:
    return frozenset(gzip.decompress(MODERN.read_bytes()).decode().split())


def _is_modern(word: str) -> bool:
    stems = word, word.removesuffix("s"), re.sub("(?<=[sxzh])es$", "", word)
    return not _modern_words().isdisjoint(stems)


def moderniser(known: Iterable[str]) -> Callable[[str], str]:
    """A function from a word in small letters to the known word that it is a spelling of."""
    words = set(known)
    by_skeleton = defaultdict(list)
    for word in words:
        by_skeleton[_skeleton(word)].append(word)

    @lru_cache(2**16)
    def modernised(word: str) -> str:
        if word in words or len(word) < _SHORTEST:
            return word
        # OCR takes a long s for an f.
        misread = re.sub(r"f(?!$)", "s", word)
        alike = [misread] if misread in words else by_skeleton.get(_skeleton(word), [])
        # 'Pinne' could be a pin or a pine, so it is neither.
        return alike[0] if len(alike) == 1 and not _is_modern(word) else word

    return modernised
