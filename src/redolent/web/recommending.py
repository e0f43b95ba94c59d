"""Recommendation by mood."""

import asyncio

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response

from redolent.api import KnowledgeGraph
from redolent.errors import InputError
from redolent.web.negotiation import JSON, documented
from redolent.web.service import Service

_SEVERAL = {"type": "array", "items": {"type": "string"}}
_PARAMETERS = {
    "like": _SEVERAL,
    "mood": _SEVERAL,
    "collection": {"type": "string"},
    "limit": {"type": "integer", "minimum": 1},
}


def add_routes(app: FastAPI, service: Service) -> None:
    kg = KnowledgeGraph(service.store, service.settings)
    described = [{"name": n, "in": "query", "schema": schema} for n, schema in _PARAMETERS.items()]

    @app.get("/api/recommend", responses=documented(JSON), openapi_extra={"parameters": described})
    async def recommend(request: Request) -> Response:
        """Documents like one or several others, or with some moods; each with the reason."""
        given = request.query_params
        if unknown := given.keys() - _PARAMETERS.keys():
            raise InputError(
                f"unknown parameter '{min(unknown)}'; they are {', '.join(_PARAMETERS)}"
            )
        if not (limit := given.get("limit", "10")).isdecimal() or len(limit) > 9:
            raise InputError(f"the limit must be a whole number, not '{limit}'")
        asked = given.getlist("like"), given.getlist("mood"), given.get("collection"), int(limit)
        table = await asyncio.to_thread(kg.recommend, *asked)
        return Response(table.to_json(), media_type=JSON)
