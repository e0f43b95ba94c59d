"""The route of the VoID description."""

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response

from redolent.query.jobs import Job
from redolent.query.void import void_query
from redolent.web.harvesting import DUMPS
from redolent.web.negotiation import TRIPLES, documented, require
from redolent.web.service import Service, manifest_of


def add_routes(app: FastAPI, service: Service) -> None:
    @app.get("/.well-known/void", tags=["harvesting"], responses=documented(*TRIPLES))
    async def void(request: Request) -> Response:
        """What the dataset holds, on what terms, and where its dumps are."""
        root = service.root(request)
        access = [f"void:sparqlEndpoint <{root}sparql>", f"rdfs:seeAlso <{root}api/changes>"]
        access += [f"void:dataDump <{root}dump/{name}>" for name in DUMPS]
        query = void_query(manifest_of(request), access)
        return await service.respond(request, Job("query", query, "", require(request, TRIPLES)))
