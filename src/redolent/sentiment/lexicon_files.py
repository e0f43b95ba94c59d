"""Lexica from files: NRC's in the layouts that it distributes, and users' own tables."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import simplemma

from redolent.corpus.language import language_code
from redolent.corpus.lemmas import folded
from redolent.corpus.tables import NoHeader, clean, table_rows
from redolent.corpus.text import decode, read_bytes
from redolent.errors import InputError
from redolent.sentiment.lexica import CATEGORIES, Entries, Lexicon

_WORD_COLUMNS = ("word", "lemma", "term", "english word", r"english (en)")
_TRANSLATION = re.compile(r"(english|spanish)(?: word| \(\w+\))?")
_LONG_ROW = re.compile(
    rf"^([^\t\n]+?)(?:--[^\t\n]*)?\t({'|'.join(CATEGORIES)}|anticip)\t([^\t\n]+)\s*?$", re.M | re.I
)
_VALUE_COLUMNS = ("value", "score", "association", "intensity", "emotion-intensity-score")
_UNDECLARED = ("en", "es")

Value = tuple[str | None, str, int, float]
"""A language if it is given, a word, a category's place, and the word's value in it."""


def read_lexicon(path: Path) -> Lexicon:
    if not path.exists():
        raise InputError(f"{path}: no such file; a lexicon is built-in, sentiwordnet or a table")
    content, is_sheet = read_bytes(path), path.suffix.lower() == ".xlsx"
    try:
        values = list(_from_table(path, content, "xlsx" if is_sheet else "csv"))
    except NoHeader:
        if is_sheet or not (first := _LONG_ROW.search(text := decode(path, content))):
            raise
        values = list(_from_long_rows(path, text, first.start()))
    found: dict[str | None, dict[str, list[float]]] = defaultdict(dict)
    for language, word, place, value in values:
        if value and (word := folded(clean(word))) != "no translation":
            # Several English words have one translation, which has the feelings of them all.
            own = found[language].setdefault(word, [0.0] * len(CATEGORIES))
            own[place] = max(own[place], value)
    if not found:
        raise InputError(
            f"{path}: no word has a polarity, or a value under {', '.join(CATEGORIES)}"
        )
    languages: dict[str, Entries] = defaultdict(dict)
    for language, words in found.items():
        for each in [language] if language else _languages_of(path, list(words)):
            languages[each] |= {word: tuple(own) for word, own in words.items()}
    return Lexicon(path.name, dict(languages))


def _from_long_rows(path: Path, text: str, start: int) -> Iterator[Value]:
    """NRC's word, category and flag, with no header. Some editions open with a notice."""
    for line, row in enumerate(text[start:].split("\n"), text.count("\n", 0, start) + 1):
        if found := _LONG_ROW.match(row):
            kind = next(name for name in CATEGORIES if name.startswith(found[2].lower()))
            yield (
                None,
                found[1],
                CATEGORIES.index(kind),
                abs(_number(f"{path}, line {line}", found[3], -math.inf)),
            )
        elif row.strip():
            raise InputError(f"{path}, line {line}: not a word, a category and a number")


def _from_table(path: Path, content: bytes, format: str) -> Iterator[Value]:
    for line, row in table_rows(str(path), content, format, _WORD_COLUMNS):
        where = f"{path}, line {line}"
        values = {c: _number(where, row[c]) for c in CATEGORIES if c in row}
        for column in ("polarity", "sentiment", "emotion", "category"):
            for cell in filter(
                None, re.split(r"\s*[;|]\s*|,\s*(?=\D)", row.get(column, "").lower())
            ):
                if cell in CATEGORIES:
                    values[cell] = abs(
                        _number(
                            where,
                            next((row[c] for c in _VALUE_COLUMNS if c in row), "1"),
                            -math.inf,
                        )
                    )
                elif cell != "neutral":
                    signed = _number(where, cell, -math.inf)
                    values["positive" if signed > 0 else "negative"] = abs(signed)
        words = [
            ({"english": "en", "spanish": "es"}[named[1]], word)
            for column, word in row.items()
            if (named := _TRANSLATION.fullmatch(column))
        ]
        try:
            declared = language_code(row["language"]) if "language" in row else None
        except InputError as error:
            raise InputError(f"{where}: {error}") from error
        plain = [(declared, row[column]) for column in _WORD_COLUMNS[:3] if column in row]
        for language, word in (*words, *plain[:1]):
            yield from ((language, word, CATEGORIES.index(c), v) for c, v in values.items())


def _number(where: object, cell: str, least: float = 0) -> float:
    try:
        if least <= (number := float(cell.replace(",", ".").replace("−", "-"))) < math.inf:
            return number
    except ValueError:
        pass
    raise InputError(f"{where}: '{cell}' is neither a number that fits there nor a category")


def _languages_of(path: Path, words: list[str]) -> list[str]:
    sample = words[:: len(words) // 300 + 1]
    known = {each: sum(simplemma.is_known(w, each) for w in sample) for each in _UNDECLARED}
    best = max(known.values())
    if 2 * best < len(sample):
        raise InputError(
            f"{path}: its words are neither English nor Spanish; add a 'language' column"
        )
    return [language for language, count in known.items() if count >= 0.7 * best]
