"""Experts' value annotations from a table: a row for each passage, in a stored document."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

from redolent.corpus.files import Messages, listed, printable, source_name
from redolent.corpus.sentences import Span
from redolent.corpus.tables import clean, table_rows
from redolent.corpus.text import read_bytes
from redolent.corpus.webanno import AnnotatedText, Labelled
from redolent.errors import InputError
from redolent.graph.record import Key
from redolent.layers.human import HumanAnnotation
from redolent.layers.value_tags import value_named
from redolent.store.catalogue import KeyTuple
from redolent.store.documents import put_document
from redolent.store.writer import Writer, now

_LABEL = ("value", "keyword", "label", "concept")
_DOCUMENT = ("document", "doc", "file", "id")
_QUOTE = ("text", "quote", "passage", "snippet")
_ALIKE = ("'‘’", '"“”')


def import_value_table(
    writer: Writer, path: Path, collection: str | None, annotator: str | None, messages: Messages
) -> None:
    """It replaces what the same file said before. One wrong row refuses the whole table."""
    keys, stored = list(writer.records.sources()), cache(writer.records.get)
    known = defaultdict(set)
    for key in keys:
        for name in (Key(*key).identifier, stored(key).document.name, Path(key[1]).stem):
            known[name].add(key)
    found: dict[KeyTuple, dict[str | None, list[Labelled]]] = {}
    faults = []
    for line, row in table_rows(str(path), read_bytes(path), path.suffix.lower()[1:], _LABEL):
        try:
            key = _document(row, known, row.get("collection", collection))
            span = Labelled(_label(row), *_span(row, stored(key).document.text))
            found.setdefault(key, {}).setdefault(row.get("annotator", annotator), []).append(span)
        except ValueError as error:
            faults.append(f"line {line}: {error}")
    if faults or not found:
        more = f"; and {len(faults) - 10} more" * (len(faults) > 10)
        raise InputError(f"{path}: {'; '.join(faults[:10]) or 'no rows'}{more}; nothing imported")
    source, name = source_name(path), printable(path.name)
    for key in keys:
        old = stored(key)
        text, sentences = old.document.text, old.document.sentences
        new = [
            HumanAnnotation(source, name, who, AnnotatedText(text, sentences, spans, []))
            for who, spans in found.get(key, {}).items()
        ]
        # A copy of a table that was imported already is no second opinion.
        kept = [a for a in old.human if a.source != source and replace(a, source=source) not in new]
        if (human := (*kept, *new)) != old.human:
            put_document(writer, replace(old, human=human, modified=now()))
    count = sum(len(spans) for own in found.values() for spans in own.values())
    messages.notes.append(f"{path}: {count:,} passages in {len(found):,} documents")


def _cell(row: dict[str, str], names: tuple[str, ...]) -> str:
    return next((row[name] for name in names if name in row), "")


def _document(row: dict[str, str], known: dict[str, set[KeyTuple]], home: str | None) -> KeyTuple:
    if not (name := clean(_cell(row, _DOCUMENT))):
        raise ValueError("no 'document' is given")
    keys = sorted(key for key in known.get(name, ()) if not home or key[0] == clean(home))
    if not keys:
        raise ValueError(f"the store has no document '{name}'; ingest it first")
    if len(keys) > 1:
        names = listed([f"{key[0]}: {Key(*key).identifier}" for key in keys])
        raise ValueError(f"'{name}' could be {names}; give the whole id, or a collection")
    return keys[0]


def _label(row: dict[str, str]) -> str:
    label = clean(": ".join(filter(None, (_cell(row, _LABEL), row.get("pole")))))
    if not value_named(label):
        raise ValueError(f"'{label}' is none of VAST's values, or not one of its poles")
    return label


def _span(row: dict[str, str], text: str) -> Span:
    """By its words if they are given, with offsets to tell repeated words apart."""
    try:
        start, end = (int(float(row[name])) if name in row else None for name in ("start", "end"))
    except ValueError, OverflowError:
        raise ValueError("start and end must be numbers") from None
    if quote := _cell(row, _QUOTE):
        places = [found.span() for found in re.finditer(_loosely(quote), text)]
        if not places:
            raise ValueError(f"the document does not have the words '{quote[:40]}'")
        if len(places) > 1 and start is None:
            raise ValueError(
                f"'{quote[:40]}' occurs {len(places)} times; quote more, or give start"
            )
        return min(places, key=lambda place: abs(place[0] - (start or 0)))
    if start is None or end is None:
        raise ValueError("give the passage's 'text', or its 'start' and 'end'")
    if not 0 <= start < end <= len(text) or not (words := text[start:end]).strip():
        raise ValueError(f"{start}–{end} marks no words in a text of {len(text):,} characters")
    return end - len(words.lstrip()), start + len(words.rstrip())


def _loosely(quote: str) -> str:
    """A pattern for the words, whatever their wrapping, quotation marks or Unicode form."""

    def either(character: str) -> str:
        if character == " ":
            return r"\s+"
        forms = next((alike for alike in _ALIKE if character in alike), None)
        both = forms or dict.fromkeys((character, unicodedata.normalize("NFD", character)))
        return f"(?:{'|'.join(map(re.escape, both))})"

    edges = [r"\b" * end.isalnum() for end in (clean(quote)[0], clean(quote)[-1])]
    return edges[0] + "".join(map(either, clean(quote))) + edges[1].replace(r"\b", r"(?!\w)")
