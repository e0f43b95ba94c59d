"""Text in, annotations out, and nothing stored."""

import asyncio
import hashlib
import io
import json
from collections.abc import Callable
from dataclasses import replace

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict, ValidationError
from pyoxigraph import RdfFormat
from starlette.requests import Request
from starlette.responses import Response

from redolent.api import KnowledgeGraph
from redolent.corpus.sentences import Unit
from redolent.errors import InputError, RedolentError
from redolent.tracker.reading import marked_sentences
from redolent.web.negotiation import JSON, TRIPLES, content_type, documented, require, utf8
from redolent.web.service import Service
from redolent.web.site import fields, page, refusal

_OFFERED = (JSON, *TRIPLES)


class Submission(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str
    layers: list[str] | None = None
    lang: str | None = None
    unit: Unit | None = None


def add_routes(app: FastAPI, service: Service) -> None:
    # The model uses every core for one text, so texts take turns.
    turn, waiting = asyncio.Lock(), 0
    settings = service.settings
    bodies = {
        JSON: {"schema": Submission.model_json_schema()},
        "text/plain": {"schema": {"type": "string"}},
    }

    @app.post(
        "/api/annotate",
        responses=documented(*_OFFERED),
        openapi_extra={"requestBody": {"required": True, "content": bodies}},
    )
    async def annotate(request: Request) -> Response:
        """Annotate a text. With a plain-text body, layers, lang and unit go in the address."""
        media_type, submission = require(request, _OFFERED), await _submission(request)

        def answer() -> Response:
            return Response(_annotated(submission, media_type, service), media_type=media_type)

        return await in_turn(request, submission.text, answer)

    async def in_turn(request: Request, text: str, answer: Callable[[], Response]) -> Response:
        nonlocal waiting
        if len(text) > settings.annotate_characters:
            raise settings.exceeded("annotate_characters", "the text is too long", 413)
        if waiting > settings.queue_length:
            raise settings.exceeded("queue_length", "too many texts are waiting", 503)
        waiting += 1
        try:
            async with turn:
                if await request.is_disconnected():
                    return Response(status_code=499)
                return await asyncio.to_thread(answer)
        finally:
            waiting -= 1

    async def pasted(request: Request) -> Response:
        root = service.root(request)
        try:
            text = (await fields(request)).get("text", "").replace("\r\n", "\n")
            if request.method == "GET" or not text.strip():
                return page(root, "annotate", text="")
            return await in_turn(request, text, lambda: _shown(root, text, service))
        except RedolentError as error:
            return refusal(root, error)

    app.add_route("/annotate", pasted, ["GET", "POST"])


def _shown(root: str, text: str, service: Service) -> Response:
    from redolent.annotation import Options, annotate_text

    vocabulary = KnowledgeGraph(service.store).vocab.current()[1]
    record = annotate_text(text, Options(vocabulary=vocabulary))
    sentences = marked_sentences(record, vocabulary, 0, len(record.document.sentences))
    return page(root, "annotate", text=text, sentences=sentences, language=record.document.language)


async def _submission(request: Request) -> Submission:
    text, given = utf8(await request.body()), request.query_params
    try:
        if content_type(request) == JSON:
            return Submission.model_validate_json(text)
        if content_type(request) not in ("text/plain", ""):
            raise InputError("the Content-Type must be text/plain or application/json", 415)
        layers = given["layers"].split(",") if "layers" in given else None
        fields = {"layers": layers, "lang": given.get("lang"), "unit": given.get("unit")}
        return Submission.model_validate({"text": text, **fields})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}") from None


def _annotated(submission: Submission, media_type: str, service: Service) -> bytes:
    from redolent.annotation import Options, annotate_text
    from redolent.graph.standalone import write_rdf

    vocabulary = KnowledgeGraph(service.store).vocab.current()[1]
    options = Options(submission.layers, submission.lang, submission.unit, vocabulary=vocabulary)
    record = annotate_text(submission.text, options)
    if media_type == JSON:
        answer = {
            "language": record.document.language,
            "layers": {name: run.version for name, run in record.layers.items()},
            "sentences": list(record.sentences(vocabulary)),
        }
        return json.dumps(answer, ensure_ascii=False).encode()
    # Under a URN, since nothing is stored that an address could lead to.
    digest = hashlib.sha256(submission.text.encode()).hexdigest()[:16]
    file = io.BytesIO()
    syntax = RdfFormat.from_media_type(media_type) or RdfFormat.TURTLE
    write_rdf(
        [replace(record, key=record.key._replace(id=digest))],
        "urn:redolent:",
        syntax,
        file,
        vocabulary,
    )
    return file.getvalue()
