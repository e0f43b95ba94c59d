"""Media types: which one a client sent, and which one it wants."""

from collections.abc import Sequence
from email.message import Message
from functools import lru_cache
from typing import Any

import mimeparse
from starlette.requests import Request

from redolent.errors import QueryError

HTML, JSON, CSV, TURTLE = "text/html", "application/json", "text/csv", "text/turtle"
SOLUTIONS = (
    "application/sparql-results+json",
    "application/sparql-results+xml",
    CSV,
    "text/tab-separated-values",
    JSON,
    "application/xml",
)
TRIPLES = (
    TURTLE,
    "application/n-triples",
    "application/ld+json",
    "application/rdf+xml",
    "application/n-quads",
    "application/trig",
    "text/n3",
)
_BY_SHORT_NAME = {
    "json": (SOLUTIONS[0], "application/ld+json"),
    "xml": (SOLUTIONS[1], "application/rdf+xml"),
    "csv": (CSV,),
    "tsv": (SOLUTIONS[3],),
    **dict.fromkeys(("turtle", "ttl"), (TURTLE,)),
    **dict.fromkeys(("jsonld", "json-ld"), ("application/ld+json",)),
    "nt": ("application/n-triples",),
    "html": (HTML,),
}


@lru_cache(256)
def _best(offered: Sequence[str], accept: str) -> str:
    # Parameters such as charset or profile would make a type that we do offer look unknown.
    ranges = []
    for entry in accept.lower().split(","):
        name, *parameters = (part.strip() for part in entry.split(";"))
        if name.count("/") == 1:
            ranges.append(";".join([name, *(p for p in parameters if p.startswith("q="))]))
    try:
        return str(mimeparse.best_match(offered[::-1], ",".join(ranges)))
    except ValueError:
        return ""


def negotiate(request: Request, offered: Sequence[str], short_name: str | None = None) -> str:
    """The best type for the Accept header, or '' if none will do.

    A `format` parameter decides only where Accept leaves the choice open, as a browser's does.
    """
    accept = request.headers.get("accept", "")[:2000].strip() or "*/*"
    wanted = short_name or request.query_params.get("format", "")
    named = [each for each in _BY_SHORT_NAME.get(wanted, (wanted,)) if each in offered]
    if named and (accept == "*/*" or accept.startswith(HTML)):
        return named[0]
    if accept.startswith(HTML) and HTML not in offered:
        return offered[0]
    return _best(offered, accept) or (named[0] if named else "")


def require(request: Request, offered: Sequence[str]) -> str:
    if chosen := negotiate(request, offered):
        return chosen
    raise QueryError(f"no acceptable format; there are {', '.join(offered)}", 406)


def content_type(request: Request) -> str:
    """The body's media type, without parameters. Bodies must be UTF-8."""
    if not request.headers.get("content-type"):
        return ""
    header = Message()
    header["Content-Type"] = request.headers["content-type"]
    if header.get_content_charset("utf-8") not in ("utf-8", "utf8", "us-ascii"):
        raise QueryError("the body must be in UTF-8", 415)
    return header.get_content_type()


def utf8(body: bytes) -> str:
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise QueryError("the request is not valid UTF-8") from None


def documented(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """OpenAPI's `responses` for a route that answers in those types, and refuses in plain text."""
    refusal = {"description": "One line that names the cause.", "content": {"text/plain": {}}}
    answer: dict[str, Any] = {"content": {media_type: {} for media_type in media_types}}
    return {200: answer, 304: {"description": "Unchanged."}, "4XX": refusal, "5XX": refusal}
