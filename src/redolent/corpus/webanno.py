"""WebAnno TSV 3, as INCEpTION exports it: a text, its labelled spans and their relations."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from redolent.corpus.sentences import Span
from redolent.corpus.text import read_text
from redolent.errors import InputError

_FORMAT = re.compile(r"\s*#FORMAT=WebAnno TSV 3")
_LAYER = re.compile(r"#T_(SP|CH|RL)=([^\t]*)")
_ROW = re.compile(r"(?P<id>(?P<sentence>\d+)-\d+(?P<part>\.\d+)?)\t(\d{1,10})-(\d{1,10})\t")
_VALUE = re.compile(r"((?:\\.|[^|\[\\])+)(?:\[(\d+)\])?")
_POINTER = re.compile(r"([\d.-]+)(?:\[(\d+)_(\d+)\])?")
_ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}
_WIDEST_GAP = 10_000


class Labelled(NamedTuple):
    label: str
    start: int
    end: int


@dataclass(frozen=True)
class AnnotatedText:
    """Offsets count code points. White space between tokens is not in the file, and is spaces."""

    text: str
    sentences: list[Span]
    spans: list[Labelled]
    relations: list[tuple[int, int]]
    """Pairs of places in `spans`."""


def is_webanno(path: Path) -> bool:
    return read_text(path).lstrip().startswith("#FORMAT")


def read_webanno(path: Path) -> AnnotatedText:
    content = read_text(path)
    if not _FORMAT.match(content):
        raise InputError(f"{path}: not WebAnno TSV 3, which begins '#FORMAT=WebAnno TSV 3'")
    reader = _Reader()
    for number, line in enumerate(content.split("\n"), 1):
        try:
            reader.read(line)
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
    if not reader.sentences:
        raise InputError(f"{path}: the file has no tokens")
    try:
        return reader.result()
    except KeyError as error:
        token = error.args[0][1]
        raise InputError(f"{path}: a relation names token {token}, which has no span") from error


def _unescaped(written: str) -> str:
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), written)


def _units(text: str) -> bytes:
    return text.encode("utf-16-le")


_SpanName = tuple[str, str]
"""A layer, and a span's number in it or, if it has none, the id of its one token."""


@dataclass
class _Reader:
    pieces: list[str] = field(default_factory=lambda: [""])
    length: int = 0
    token_units: Span = (0, 0)
    sentences: dict[str, Span] = field(default_factory=dict)
    columns: list[tuple[str, str]] = field(default_factory=list)
    """What each holds (labels, pointers or other), and the span layer that it is about."""
    spans: dict[_SpanName, dict[str, Span]] = field(default_factory=dict)
    relations: list[tuple[_SpanName, _SpanName]] = field(default_factory=list)

    def read(self, line: str) -> None:
        if layer := _LAYER.match(line):
            name, *features = layer[2].strip().split("|")
            for feature in features or [""]:
                if layer[1] == "RL" and feature.startswith("BT_"):
                    self.columns.append(("pointers", feature.removeprefix("BT_")))
                else:
                    self.columns.append(("labels" if layer[1] == "SP" else "other", name))
        elif row := _ROW.match(line):
            token, *cells = line[row.end() :].rstrip().split("\t")
            if len(cells) < len(self.columns):
                raise ValueError("the row has fewer columns than the header's layers need")
            units = int(row[4]), int(row[5])
            span = self._part(units) if row["part"] else self._token(_unescaped(token), units)
            if not row["part"]:
                self.sentences[row["sentence"]] = (
                    self.sentences.get(row["sentence"], span)[0],
                    span[1],
                )
            self._annotate(row["id"], span, cells)
        elif line.strip() and not line.startswith("#"):
            raise ValueError("neither a comment nor a token's row")

    def _token(self, token: str, units: Span) -> Span:
        gap = units[0] - self.token_units[1]
        if not 0 <= gap <= _WIDEST_GAP:
            raise ValueError(f"the token at {units[0]} does not follow the one before it")
        if len(_units(token)) != 2 * (units[1] - units[0]):
            raise ValueError(f"'{token}' is not as long as its offsets say, in UTF-16 units")
        self.pieces += [" " * gap, token]
        self.length, self.token_units = self.length + gap + len(token), units
        return self.length - len(token), self.length

    def _part(self, units: Span) -> Span:
        """Part of the last token."""
        token, first = self.pieces[-1], self.token_units[0]
        if not first <= units[0] <= units[1] <= self.token_units[1]:
            raise ValueError("the sub-token lies outside its token")
        start, end = (len(_units(token)[: 2 * (u - first)].decode("utf-16-le")) for u in units)
        return self.length - len(token) + start, self.length - len(token) + end

    def _annotate(self, token_id: str, span: Span, cells: list[str]) -> None:
        for (kind, layer), cell in zip(self.columns, cells, strict=False):
            if kind == "labels" and cell != "_":
                for label, number in _VALUE.findall(cell):
                    labels = self.spans.setdefault((layer, number or token_id), {})
                    labels[label] = labels.get(label, span)[0], span[1]
            elif kind == "pointers":
                for other_id, theirs, mine in _POINTER.findall(cell):
                    names = theirs.lstrip("0") or other_id, mine.lstrip("0") or token_id
                    self.relations.append(((layer, names[0]), (layer, names[1])))

    def result(self) -> AnnotatedText:
        spans: list[Labelled] = []
        places: dict[_SpanName, range] = {}
        for name, labels in self.spans.items():
            first = len(spans)
            spans += [Labelled(_unescaped(k), *span) for k, span in labels.items() if k != "*"]
            places[name] = range(first, len(spans))
        pairs = [(a, b) for one, two in self.relations for a in places[one] for b in places[two]]
        return AnnotatedText("".join(self.pieces), list(self.sentences.values()), spans, pairs)
