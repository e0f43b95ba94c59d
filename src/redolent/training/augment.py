"""Variations on sentences, for the teachers to label where real text of a kind is scarce."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

_CLAUSE_BREAK = re.compile(r"(?<=[,;:])\s+")
_OLD_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[^aeiouy])(s?)$", r"e\1"),
        (r"(?<=[aeiou])([dglmnprt])$", r"\1\1e"),
        (r"(?<=.)v", "u"),
        (r"^u", "v"),
        (r"y$", "ie"),
        (r"(?<=.)i(?=.)", "y"),
        (r"ll", "l"),
        (r"c$", "ck"),
        (r"^sc", "s"),
        (r"o(\w)e$", r"oa\1e"),
        (r"s(?=.)", "f"),
    )
]


def variations(sentences: list[str], copies: int, rng: random.Random) -> Iterator[str]:
    """Crop, splice and reword each sentence, with material from the others."""
    followers = defaultdict(list)
    for sentence in sentences:
        for word, following in pairwise(sentence.split()):
            followers[word].append(following)

    def crop(sentence: str) -> str:
        clauses = _CLAUSE_BREAK.split(sentence)
        first = rng.randrange(len(clauses))
        return " ".join(clauses[first : first + rng.choice((1, 1, 2, 3))])

    def reword(sentence: str) -> str:
        # A word that follows the same word elsewhere mostly keeps the grammar.
        words = sentence.split()
        return " ".join(
            words[:1]
            + [
                rng.choice(followers.get(before, [word]))
                if len(word) > 3 and rng.random() < 0.3
                else word
                for before, word in pairwise(words)
            ]
        )

    for sentence in sentences:
        for _ in range(copies):
            kind = rng.random()
            if kind < 0.4:
                yield reword(sentence)
                continue
            others = 0 if kind < 0.75 else rng.choice((1, 1, 1, 2, 5))
            parts = [crop(sentence), *(crop(rng.choice(sentences)) for _ in range(others))]
            rng.shuffle(parts)
            text = " ".join(parts).rstrip(",;: ")
            text = text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")
            yield reword(text) if rng.random() < 0.5 else text


def respelt(sentence: str, rng: random.Random) -> str:
    """The same words, a third of them as an old printer or OCR might give them."""

    def old(word: re.Match[str]) -> str:
        forms = [pattern.sub(new, word[0], count=1) for pattern, new in _OLD_SPELLINGS]
        others = [form for form in forms if form != word[0]]
        return rng.choice(others) if others and rng.random() < 1 / 3 else word[0]

    return re.sub(r"\b[A-Za-z]{4,}\b", old, sentence)
