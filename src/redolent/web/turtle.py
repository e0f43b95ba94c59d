"""Answers that are written here as Turtle, and sent in whatever syntax the client chose."""

from pyoxigraph import RdfFormat, parse, serialize
from starlette.responses import Response

from redolent.graph.terms import PROLOGUE, prefixes_for


def turtle_response(media_type: str, turtle: str) -> Response:
    syntax = RdfFormat.from_media_type(media_type)
    prefixes = prefixes_for(syntax)
    content = serialize(
        parse(PROLOGUE + turtle, RdfFormat.TURTLE), format=syntax, prefixes=prefixes
    )
    return Response(content, media_type=media_type, headers={"Vary": "Accept"})
