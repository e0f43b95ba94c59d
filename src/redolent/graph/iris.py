"""Every IRI that we mint. docs/graph.md lists the patterns."""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from urllib.parse import urlsplit

from pyoxigraph import NamedNode

from redolent.errors import InputError
from redolent.graph.terms import tidy

DEFAULT_BASE = "http://127.0.0.1:8000/"


def checked_base(base: str) -> str:
    try:
        parts = urlsplit(NamedNode(base).value)
    except ValueError as error:
        raise InputError(f"'{base}' is not an IRI: {error}") from error
    if parts.scheme not in ("http", "https") or not parts.netloc or {"?", "#"} & set(base):
        raise InputError(f"'{base}' must be an http or https address with no ? or #")
    return base.rstrip("/") + "/"


def _digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


def mint(kind: str, label: str, *identity: str) -> str:
    """A path under the base: readable by its label, and unique by its digest."""
    letters = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall(r"[a-z0-9]+", letters.lower()))[:40].strip("-")
    return f"{kind}/{slug}{'-' if slug else ''}{_digest(label, *identity)}"


def document_path(key: tuple[str, str, str]) -> str:
    collection, name, part = key
    return mint("document", name, collection, part)


def collection_path(name: str) -> str:
    return mint("collection", name)


def is_generated(graph: str, base: str) -> bool:
    """Whether the graph's name is kept for what Redolent makes from records and vocabularies."""
    return graph.startswith((f"{base}document/", f"{base}vocabulary/"))


def own_default_graph(base: str) -> str:
    """Where writes to the default graph go, since the real one only mirrors the named graphs."""
    return f"{base}graph-store/default"


def graph_of(document: str) -> str:
    return f"{document}/graph"


def activity(document: str, layer: str, human: int | None = None) -> str:
    """A layer's reading of a document, or the human annotation with that place in its record."""
    return f"{document}/analysis/{layer}" if human is None else f"{document}/annotation/{human}"


def sentence_iris(document: str, texts: Iterable[str]) -> Iterator[str]:
    """Named by their words and occurrence, so an edit elsewhere in the text renames none."""
    seen: Counter[str] = Counter()
    for text in map(tidy, texts):
        seen[text] += 1
        yield f"{document}/s/{_digest(text, seen[text])}"
