"""The curator's commands over HTTP. All of them need the token."""

import asyncio
import json
import mimetypes
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response

from redolent.api import KnowledgeGraph
from redolent.errors import InputError
from redolent.query.table import Table
from redolent.web.negotiation import JSON, documented
from redolent.web.service import Service


class Operation(NamedTuple):
    method: str
    required: str
    optional: str
    takes_file: bool = False


_OPERATIONS = {
    "vocab/list": Operation("GET", "", "scheme own"),
    "vocab/show": Operation("GET", "concept", ""),
    "vocab/search": Operation("GET", "text", ""),
    "vocab/history": Operation("GET", "", ""),
    "vocab/export": Operation("GET", "", "format scheme"),
    "vocab/suggest": Operation("GET", "", "least limit"),
    "vocab/check": Operation("POST", "name", "namespace", True),
    "vocab/diff": Operation("POST", "name", "namespace", True),
    "vocab/add": Operation("POST", "name", "namespace by dry_run", True),
    "vocab/deprecate": Operation("POST", "concept", "replacement by"),
    "vocab/revert": Operation("POST", "", "revision by"),
    "correct": Operation("POST", "action layer sentence by", "words role label was collection"),
    "corrections": Operation("GET", "", ""),
}
_TYPES = dict.fromkeys(("least", "limit", "revision"), "integer")
_TYPES |= dict.fromkeys(("own", "dry_run"), "boolean")


def add_routes(app: FastAPI, service: Service) -> None:
    for path, operation in _OPERATIONS.items():
        parameters = [
            {
                **{"name": name, "in": "query", "required": name in operation.required.split()},
                "schema": {"type": _TYPES.get(name, "string")},
            }
            for name in f"{operation.required} {operation.optional}".split()
        ]
        app.add_api_route(
            f"/api/{path}",
            _handler(service, path, operation),
            methods=[operation.method],
            operation_id=path.replace("/", "-"),
            summary=f"As 'redolent {path.replace('/', ' ')}'",
            description="The body is the file, whose name gives its format." * operation.takes_file,
            tags=["curation"],
            responses=documented(JSON),
            openapi_extra={"parameters": parameters},
        )


def _handler(
    service: Service, path: str, operation: Operation
) -> Callable[[Request], Awaitable[Response]]:
    async def handle(request: Request) -> Response:
        service.authorise(request)
        given = _arguments(request, operation)
        if operation.takes_file:
            given["source"] = given.pop("name"), await request.body()

        def run() -> Any:
            with KnowledgeGraph(service.store, service.settings) as kg:
                return getattr(
                    kg.vocab if "/" in path else kg,
                    path.rpartition("/")[2].replace("list", "concepts"),
                )(**given)

        answer = await asyncio.to_thread(run)
        if isinstance(answer, bytes):
            kind = mimetypes.guess_type(f"a.{given.get('format', 'csv')}")[0]
            return Response(answer, media_type=kind or "application/octet-stream")
        content = json.dumps(
            answer, default=lambda each: each.rows if isinstance(each, Table) else vars(each)
        )
        return Response(content, media_type=JSON)

    return handle


def _arguments(request: Request, operation: Operation) -> dict[str, Any]:
    given: dict[str, Any] = dict(request.query_params)
    known = f"{operation.required} {operation.optional}".split()
    if wrong := (given.keys() - known) | (set(operation.required.split()) - given.keys()):
        raise InputError(
            f"'{min(wrong)}' is unknown or missing; the parameters are {', '.join(known) or 'none'}"
        )
    for name in given.keys() & _TYPES.keys():
        text, is_number = given[name].lower(), _TYPES[name] == "integer"
        if not (text.isdecimal() and len(text) < 10 if is_number else text in ("true", "false")):
            raise InputError(f"{name} must be {'a whole number' if is_number else 'true or false'}")
        given[name] = int(text) if is_number else text == "true"
    return given
