"""Canned queries: .rq files that run as they are, and whose one-value VALUES are their parameters.

    # What the query answers.
    # param emotion (emotion): Which emotion to rank by.
    ... VALUES ?emotion { plu:fear } ...

A parameter named `limit` sets the closing LIMIT. A value is written as one RDF term, so it can
never be read as SPARQL.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from pyoxigraph import Literal, NamedNode

from redolent import assets
from redolent.corpus.text import read_text
from redolent.errors import InputError, QueryError
from redolent.graph.terms import PREFIXES, emotion_term, tidy
from redolent.layers.labels import EMOTIONS
from redolent.query.lexer import tokens

ORIGINS = ("redolent", "people", "odeuropa", "imported")
_MOOD_TAGS = (
    "happy funny sexy romantic soft mellow cool angry aggressive dark melancholy sad".split()
)
_DECLARATION = re.compile(r"param (\w+) \((\w+)\):?\s*(.*)")


def _iri(value: str) -> str:
    prefix, _, rest = value.partition(":")
    return str(NamedNode(PREFIXES[prefix] + rest if prefix in PREFIXES else value.strip("<>")))


def _emotion(value: str) -> str:
    if value.lower() not in EMOTIONS:
        raise ValueError(value)
    return _iri(emotion_term(value.lower()))


def _origin(value: str) -> str:
    if value.lower() not in ORIGINS:
        raise ValueError(value)
    return str(Literal(value.lower()))


def _number(value: str) -> str:
    if not math.isfinite(float(value)):
        raise ValueError(value)
    return str(Literal(float(value)))


def _count(value: str, least: int = 0) -> str:
    if not least <= int(value) < 2**31:
        raise ValueError(value)
    return str(int(value))


def _switch(value: str) -> str:
    if value.lower() not in ("true", "false", "yes", "no"):
        raise ValueError(value)
    return str(value.lower() in ("true", "yes")).lower()


def _moods(value: str) -> str:
    if not set(value.lower().replace(",", " ").split() or [""]) <= set(_MOOD_TAGS):
        raise ValueError(value)
    return str(Literal(",".join(value.replace(",", " ").split())))


TYPES: dict[str, tuple[Callable[[str], str], str]] = {
    "string": (lambda value: str(Literal(tidy(value))), "text"),
    "integer": (lambda value: str(int(value)), "a whole number"),
    "count": (_count, "a whole number, 0 or more"),
    "positive": (lambda value: _count(value, 1), "a whole number, 1 or more"),
    "number": (_number, "a number"),
    "boolean": (_switch, "true or false"),
    "moods": (_moods, f"some of {', '.join(_MOOD_TAGS)}"),
    "iri": (_iri, "an IRI, or a prefixed name such as olf:138"),
    "emotion": (_emotion, f"one of {', '.join(EMOTIONS)}"),
    "origin": (_origin, f"one of {', '.join(ORIGINS)}"),
}


@dataclass(frozen=True)
class Parameter:
    type: str
    description: str
    default: str
    places: list[tuple[int, int]]


@dataclass(frozen=True)
class CannedQuery:
    name: str
    description: str
    text: str
    parameters: dict[str, Parameter]

    @classmethod
    def parse(cls, name: str, text: str) -> CannedQuery:
        header = re.match(r"(?:#.*\n)*", text)
        lines = [line.lstrip("# ") for line in header[0].splitlines()] if header else []
        declared = [found for line in lines if (found := _DECLARATION.fullmatch(line))]
        slots = _slots(text) if declared else {}
        parameters = {}
        for parameter, kind, description in (found.groups() for found in declared):
            if kind not in TYPES:
                raise InputError(f"{name}: unknown type '{kind}'; the types are {', '.join(TYPES)}")
            if parameter not in slots:
                raise InputError(f"{name}: has no 'VALUES ?{parameter} {{ default }}' to fill")
            start, end = slots[parameter][0]
            kind = "count" if parameter == "limit" else kind
            parameters[parameter] = Parameter(kind, description, text[start:end], slots[parameter])
        description = " ".join(line for line in lines if not _DECLARATION.fullmatch(line))
        return cls(name, description, text, parameters)

    def bind(self, values: Mapping[str, object]) -> str:
        edits = []
        for name, value in values.items():
            if name not in self.parameters:
                known = ", ".join(self.parameters) or "none"
                raise QueryError(f"{self.name} has no parameter '{name}'; it has {known}")
            write, wanted = TYPES[self.parameters[name].type]
            try:
                term = write(str(value))
            except ValueError:
                raise QueryError(f"the parameter {name} must be {wanted}, not '{value}'") from None
            edits += [(*place, term) for place in self.parameters[name].places]
        text = self.text
        for start, end, term in sorted(edits, reverse=True):
            text = text[:start] + term + text[end:]
        return text


def _slots(text: str) -> dict[str, list[tuple[int, int]]]:
    found = tokens(text)
    slots: dict[str, list[tuple[int, int]]] = {}
    for index, token in enumerate(found[:-1]):
        following = found[index + 1]
        if token.keyword == "LIMIT" and token.depth == 0:
            digits = re.compile(r"\d*").match(text, following.start)
            slots["limit"] = [digits.span()] if digits else []
        elif token.keyword == "VALUES" and following.kind == "variable":
            inside = list(takewhile(lambda each: each.text != "}", found[index + 3 :]))
            if inside:
                slots.setdefault(following.text[1:], []).append((inside[0].start, inside[-1].end))
    return slots


def read_query(path: Path) -> CannedQuery:
    return CannedQuery.parse(path.stem, read_text(path))


def query_files(own_folder: str = "") -> dict[str, Path]:
    """Ours and the user's, by name. One of theirs hides ours of the same name."""
    if own_folder and not Path(own_folder).is_dir():
        raise InputError(f"{own_folder}: no such folder (setting queries)")
    folders = [assets.QUERIES, *([Path(own_folder)] if own_folder else [])]
    return dict(sorted({p.stem: p for folder in folders for p in folder.glob("*.rq")}.items()))


def canned_query(name: str, own_folder: str = "") -> CannedQuery:
    files = query_files(own_folder)
    if name not in files:
        raise QueryError(f"unknown query '{name}'; the queries are {', '.join(files)}", 404)
    return read_query(files[name])
