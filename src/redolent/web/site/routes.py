"""Which address shows which page."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from redolent.api import KnowledgeGraph
from redolent.errors import QueryError
from redolent.graph.terms import PROLOGUE
from redolent.query.canned import canned_query, query_files, read_query
from redolent.store.findings import report_file
from redolent.tracker.selection import FILTERS
from redolent.web.negotiation import JSON, documented
from redolent.web.service import Service
from redolent.web.site import STATIC, Given, concepts, dashboard, handler, page, reader

_STUDIES = PROLOGUE + (
    "SELECT * { ?study a rdl:Study ; rdfs:label ?name ; rdl:groupedBy ?by ; rdl:stale ?stale ;"
    " prov:endedAtTime ?time } ORDER BY ?name ?by"
)
_YASGUI_FILES = ("yasgui.min.js", "yasgui.min.css")


def indexed(
    service: Service, view: Callable[..., Response], *first: object
) -> Callable[..., Response]:
    def run(*rest: object) -> Response:
        with service.index.current() as index:
            return view(index, *first, *rest)

    return run


def add_routes(app: FastAPI, service: Service) -> None:
    kg, token = KnowledgeGraph(service.store, service.settings), service.settings.token

    def guarded(view: Callable[..., Response], root: str, given: Given) -> Response:
        """The token is a form field and no cookie, so no other site can post for a curator."""
        if not token or not secrets.compare_digest(given.get("token", "").encode(), token.encode()):
            raise QueryError("that is not this service's token", 403)
        return view(kg, root, given)

    views = {
        "/": indexed(service, dashboard.dashboard),
        "/panel": indexed(service, dashboard.panel),
        "/documents": indexed(service, dashboard.documents),
        "/search": indexed(service, dashboard.search),
        "/read": indexed(service, reader.read, kg),
        "/sentence": indexed(service, reader.sentence, bool(token)),
        "/vocabulary": indexed(service, concepts.browse, kg, bool(token)),
        "/concept": indexed(service, concepts.concept),
    }
    for path, view in views.items():
        app.add_route(path, handler(service.root, view), ["GET"])
    for path, change in (("/sentence", reader.correct), ("/vocabulary", concepts.propose)):
        app.add_route(path, handler(service.root, partial(guarded, change)), ["POST"])

    kinds = dict.fromkeys(("q", *FILTERS), "string") | {"limit": "integer", "offset": "integer"}
    parameters = [
        {"name": name, "in": "query", "required": name == "q", "schema": {"type": kind}}
        for name, kind in kinds.items()
    ]

    @app.get("/api/search", responses=documented(JSON), openapi_extra={"parameters": parameters})
    async def search(request: Request) -> Response:
        """Sentences with all the words and "quoted phrases", in any inflection."""
        return await asyncio.to_thread(
            indexed(service, dashboard.search_json), request.query_params
        )

    async def studies(request: Request) -> Response:
        found = [
            row | {"file": report_file(service.store, str(row["study"]))}
            for row in await service.table(request, _STUDIES)
        ]
        # A stale report may quote what has since been removed or withheld.
        shown = {
            file.stem: file
            for row in found
            if not row["stale"] and (file := Path(str(row["file"]))).is_file()
        }
        if name := request.query_params.get("report"):
            if name not in shown:
                raise QueryError("there is no such report, or its texts have changed", 404)
            return FileResponse(shown[name])
        return page(service.root(request), "studies", studies=found, shown=shown)

    async def data(request: Request) -> Response:
        queries = map(read_query, query_files(service.settings.queries).values())
        collections = await service.table(request, canned_query("collections").text)
        return page(service.root(request), "data", collections=collections, queries=queries)

    async def static(request: Request) -> Response:
        name, folder = request.path_params["name"], service.settings.yasgui
        file = Path(folder, name) if folder and name in _YASGUI_FILES else STATIC / name
        if not file.is_file():
            raise QueryError("there is no such file", 404)
        return FileResponse(file)

    for path, route in (("/studies", studies), ("/data", data), ("/static/{name}", static)):
        app.add_route(path, route, ["GET"])
