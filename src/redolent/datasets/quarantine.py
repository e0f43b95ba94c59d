"""Recognises held-out sentences, also where another corpus splits or punctuates them otherwise."""

import re
from collections.abc import Iterable

_SHORTEST_RUN = 5
_LONGEST_RUN = 8


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.lower()))


class Quarantine:
    """Holds any text with eight words in a row of a held sentence, or all of a short one."""

    def __init__(self, sentences: Iterable[str]) -> None:
        held = set(map(_words, sentences))
        # Joined, since "Section 1" is "Section1" in another copy.
        self._whole = set(map("".join, held))
        self._runs: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
        for words in held:
            length = min(len(words), _LONGEST_RUN)
            if length >= _SHORTEST_RUN:
                for start in range(len(words) - length + 1):
                    run = words[start : start + length]
                    self._runs.setdefault(run[:_SHORTEST_RUN], set()).add(run)

    def __contains__(self, text: str) -> bool:
        words = _words(text)
        return "".join(words) in self._whole or any(
            words[start : start + len(run)] == run
            for start in range(len(words) - _SHORTEST_RUN + 1)
            for run in self._runs.get(words[start : start + _SHORTEST_RUN], ())
        )
