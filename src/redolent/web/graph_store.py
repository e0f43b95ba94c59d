"""The SPARQL 1.1 Graph Store Protocol."""

import email.policy
import uuid
from email.parser import BytesParser
from typing import Any
from urllib.parse import quote

from fastapi import FastAPI
from pyoxigraph import RdfFormat
from starlette.requests import Request
from starlette.responses import Response

from redolent.errors import QueryError
from redolent.query.jobs import Job
from redolent.web.negotiation import TRIPLES, content_type, require, utf8
from redolent.web.service import Service, manifest_of


def add_routes(app: FastAPI, service: Service) -> None:
    async def endpoint(request: Request) -> Response:
        graph = _graph(request)
        reads = request.method == "GET"
        if not reads:
            service.authorise(request)
        headers = {}
        if graph is None:
            if request.method != "POST":
                raise QueryError("name the graph with ?graph=IRI or ?default")
            graph = f"{manifest_of(request).base}graph-store/{uuid.uuid4()}"
            headers["Location"] = quote(graph, safe=":/%[]")
        if reads:
            job = Job("graph", graph, triples_type=require(request, TRIPLES))
            return await service.respond(request, job)
        kind: Any = request.method.lower()
        uploads = () if kind == "delete" else await _uploads(request)
        result = await service.run(request, Job(kind, graph, uploads=uploads))
        return Response(status_code=201 if result.created else 204, headers=headers)

    for path in ("/graph-store", "/graph-store/{name:path}"):
        app.add_route(path, endpoint, ["GET", "PUT", "POST", "DELETE"])


def _graph(request: Request) -> str | None:
    """The graph's IRI, '' for the default graph, or None if the request names none."""
    named = request.query_params.getlist("graph")
    if name := request.path_params.get("name"):
        named.append(f"{manifest_of(request).base}graph-store/{quote(name)}")
    if "" in named or len(named) + ("default" in request.query_params) > 1:
        raise QueryError("name one graph")
    return "" if "default" in request.query_params else next(iter(named), None)


async def _uploads(request: Request) -> tuple[tuple[str, str], ...]:
    media_type, body = content_type(request), await request.body()
    if media_type != "multipart/form-data":
        return ((media_type, utf8(body)),)
    head = f"Content-Type: {request.headers['content-type']}\r\n\r\n".encode("latin-1")
    form: Any = BytesParser(policy=email.policy.HTTP).parsebytes(head + body)
    if form.defects or not form.is_multipart():
        raise QueryError("the multipart body is malformed")
    uploads = []
    for part in form.iter_parts():
        # Browsers and curl know no RDF types, and leave it to the file's name.
        by_name = RdfFormat.from_extension((part.get_filename() or "").rpartition(".")[2])
        media_type = by_name.media_type if by_name else part.get_content_type()
        uploads.append((media_type, utf8(part.get_payload(decode=True) or b"")))
    return tuple(uploads)
