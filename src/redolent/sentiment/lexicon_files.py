"""Lexica from files: NRC's in the layouts that it distributes, and users' own tables."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import simplemma

from redolent.corpus.language import language_code
from redolent.corpus.tables import clean, table_rows
from redolent.corpus.text import decode, read_bytes
from redolent.errors import InputError
from redolent.sentiment.lexica import CATEGORIES, Entries, Lexicon

_WORD_COLUMNS = ("word", "lemma", "term", "english word", r"english (en)")
_TRANSLATION = re.compile(r"(english|spanish)(?: word| \(\w+\))?")
_LONG_ROW = re.compile(
    rf"^([^\t\n]+?)(?:--[^\t\n]*)?\t({'|'.join(CATEGORIES)}|anticip)\t([\d.]+)\s*?$", re.MULTILINE
)
_UNDECLARED = ("en", "es")

Value = tuple[str | None, str, int, float]
"""A language if it is given, a word, a category's place, and the word's value in it."""


def read_lexicon(path: Path) -> Lexicon:
    if not path.exists():
        raise InputError(f"{path}: no such file; a lexicon is built-in, sentiwordnet or a table")
    content, is_sheet = read_bytes(path), path.suffix.lower() == ".xlsx"
    long_rows = [] if is_sheet else _LONG_ROW.findall(decode(path, content))
    values = (
        [
            (
                None,
                word,
                CATEGORIES.index(kind + "ation" * (kind == "anticip")),
                _number(path, value),
            )
            for word, kind, value in long_rows
        ]
        if long_rows
        else list(_from_table(path, content, "xlsx" if is_sheet else "csv"))
    )
    found: dict[str | None, dict[str, list[float]]] = defaultdict(dict)
    for language, word, place, value in values:
        if value and (word := clean(word).lower()) != "no translation":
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


def _from_table(path: Path, content: bytes, format: str) -> Iterator[Value]:
    for line, row in table_rows(str(path), content, format, _WORD_COLUMNS):
        where = f"{path}, line {line}"
        values = {c: _number(where, row[c]) for c in CATEGORIES if c in row}
        for column in ("polarity", "sentiment", "emotion", "category"):
            for cell in filter(
                None, re.split(r"\s*[;|]\s*|,\s*(?=\D)", row.get(column, "").lower())
            ):
                if cell in CATEGORIES:
                    values[cell] = _number(where, row.get("value") or row.get("score") or "1")
                elif cell != "neutral":
                    signed = _number(where, cell, -math.inf)
                    values["positive" if signed > 0 else "negative"] = abs(signed)
        words = [
            ({"english": "en", "spanish": "es"}[named[1]], word)
            for column, word in row.items()
            if (named := _TRANSLATION.fullmatch(column))
        ]
        declared = language_code(row["language"]) if "language" in row else None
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
