"""Enough of SPARQL's tokens to find keywords and braces outside strings, IRIs and comments."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r'''(?P<comment>\#[^\n\r]*+)
      | (?P<string>"""(?:[^"\\]|\\.|"(?!""))*+""" | \'\'\'(?:[^'\\]|\\.|'(?!''))*+\'\'\'
                  | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+')
      | (?P<iri><(?:[^<>"{}|^`\\\x00-\x20]|\\[uU])*+>)
      | (?P<variable>[?$]\w++)
      | (?P<name>(?:[^\W\d][\w.-]*+)?:(?:[\w:%-]|\\.|\.++(?=[\w:%\\-]))*+)
      | (?P<word>[^\W\d]\w*+)
      | (?P<mark>\S)''',
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    depth: int
    """How many braces are open round it; a brace counts as outside itself."""

    @property
    def keyword(self) -> str:
        return self.text.upper() if self.kind in ("word", "mark") else ""


def tokens(sparql: str) -> list[Token]:
    found, depth = [], 0
    for match in _TOKEN.finditer(sparql):
        if match.lastgroup != "comment":
            depth -= match[0] == "}"
            found.append(Token(match.lastgroup or "", match[0], *match.span(), depth))
            depth += match[0] == "{"
    return found


def prologue_length(found: list[Token]) -> int:
    """How many tokens the leading BASE and PREFIX declarations take."""
    length = 0
    while length < len(found) and found[length].keyword in ("BASE", "PREFIX", "VERSION"):
        length += 3 if found[length].keyword == "PREFIX" else 2
    return min(length, len(found))
