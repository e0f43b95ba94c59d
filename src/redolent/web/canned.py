"""Each canned query as an operation of its own."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response

from redolent.errors import QueryError
from redolent.layers.labels import EMOTIONS
from redolent.query.canned import ORIGINS, CannedQuery, canned_query, query_files, read_query
from redolent.query.jobs import JSON_RESULTS, Job
from redolent.query.pool import Result
from redolent.query.table import Table
from redolent.web.negotiation import CSV, JSON, TRIPLES, documented, negotiate, require
from redolent.web.service import Service

_SCHEMAS: dict[str, dict[str, Any]] = {
    "string": {"type": "string"},
    "integer": {"type": "integer"},
    "count": {"type": "integer", "minimum": 0, "maximum": 2**31 - 1},
    "positive": {"type": "integer", "minimum": 1, "maximum": 2**31 - 1},
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "moods": {"type": "string"},
    "iri": {"type": "string", "format": "iri"},
    "emotion": {"type": "string", "enum": EMOTIONS},
    "origin": {"type": "string", "enum": ORIGINS},
}
_OFFERED = (JSON, CSV, JSON_RESULTS)


def _json(result: Result) -> Result:
    return _as_table(result, JSON, Table.to_json)


def _csv(result: Result) -> Result:
    return _as_table(result, CSV, Table.to_csv)


def _as_table(result: Result, media_type: str, write: Callable[[Table], str]) -> Result:
    if result.media_type != JSON_RESULTS:
        return result
    content = write(Table.from_sparql_json(result.read())).encode()
    return replace(result, media_type=media_type, content=content)


def add_routes(app: FastAPI, service: Service) -> None:
    queries = [read_query(path) for path in query_files(service.settings.queries).values()]

    @app.get("/api/queries", tags=["queries"])
    async def list_queries() -> list[dict[str, Any]]:
        """The canned queries, with their parameters and SPARQL."""
        return [
            {
                "name": query.name,
                "description": query.description,
                "parameters": {
                    name: {"type": p.type, "description": p.description, "default": p.default}
                    for name, p in query.parameters.items()
                },
                "sparql": query.text,
            }
            for query in queries
        ]

    for query in queries:
        app.add_api_route(
            f"/api/queries/{query.name}",
            _operation(query, service),
            operation_id=query.name,
            summary=query.name,
            description=query.description,
            tags=["queries"],
            responses=documented(*_OFFERED),
            openapi_extra={"parameters": _openapi_parameters(query)},
        )

    @app.get("/api/queries/{name}", include_in_schema=False)
    async def added_since_start(name: str, request: Request) -> Response:
        return await _operation(canned_query(name, service.settings.queries), service)(request)


def _operation(query: CannedQuery, service: Service) -> Callable[[Request], Awaitable[Response]]:
    async def operation(request: Request) -> Response:
        values = dict(request.query_params)
        if len(values) < len(request.query_params.multi_items()):
            raise QueryError("a parameter is given twice")
        wanted = {"json": JSON, "csv": CSV}.get(values.pop("format", ""))
        if not wanted and "format" in request.query_params:
            raise QueryError("the parameter format must be json or csv")
        triples = negotiate(request, TRIPLES)
        chosen = wanted or negotiate(request, _OFFERED) or triples or require(request, _OFFERED)
        job = Job("query", query.bind(values), triples_type=triples or "application/ld+json")
        return await service.respond(
            request, job, {JSON_RESULTS: None, CSV: _csv}.get(chosen, _json)
        )

    return operation


def _openapi_parameters(query: CannedQuery) -> list[dict[str, Any]]:
    own = [
        {"name": name, "in": "query", "description": p.description, "schema": _SCHEMAS[p.type]}
        for name, p in query.parameters.items()
    ]
    formats = {"type": "string", "enum": ["json", "csv"]}
    return [*own, {"name": "format", "in": "query", "schema": formats}]
