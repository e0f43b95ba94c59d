"""Every IRI that we mint, the ontology module and the health check."""

import asyncio
from urllib.parse import quote

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response

from redolent.errors import QueryError
from redolent.graph.vocabularies import SHAPES, namespace_turtle
from redolent.query.jobs import Job
from redolent.store.catalogue import open_catalogue
from redolent.web.negotiation import HTML, JSON, TRIPLES, documented, negotiate, require
from redolent.web.service import Service, manifest_of
from redolent.web.site import concepts, page
from redolent.web.site.routes import indexed
from redolent.web.turtle import turtle_response

_MOST_INCOMING = 1000
_MOST_ROWS_ON_A_PAGE = 5000


def add_routes(app: FastAPI, service: Service) -> None:
    @app.get("/healthz", responses=documented(JSON))
    async def health(request: Request) -> dict[str, str | int]:
        """Whether the store can be read, and its version."""
        return {"status": "ok", "version": manifest_of(request).generation}

    async def ontology(request: Request) -> Response:
        is_shapes = request.scope["path"] == "/shapes"
        media_type = negotiate(request, TRIPLES) or TRIPLES[0]
        return turtle_response(
            media_type, SHAPES.read_text("utf-8") if is_shapes else namespace_turtle()
        )

    def was_removed(path: str, generation: int) -> bool:
        with open_catalogue(service.store, generation) as records:
            return records.was_removed(path)

    async def resource(request: Request) -> Response:
        manifest, path = manifest_of(request), quote(request.path_params["path"])
        iri = manifest.base + path
        own = f"{{ <{iri}> ?p ?o BIND (<{iri}> AS ?s) }} UNION {{ GRAPH <{iri}> {{ ?s ?p ?o }} }}"
        if not (await service.table(request, f"ASK {{ {own} }}")).rows[0]["answer"]:
            if await asyncio.to_thread(was_removed, path, manifest.generation):
                raise QueryError(f"{iri} has been removed", 410)
            raise QueryError(f"nothing is known of {iri}", 404)
        incoming = f"SELECT * {{ ?s ?p <{iri}> BIND (<{iri}> AS ?o) }} LIMIT {_MOST_INCOMING}"
        pattern = f"{{ {own} UNION {{ {incoming} }} }}"
        media_type = require(request, (*TRIPLES, HTML))
        if media_type != HTML:
            job = Job("query", f"CONSTRUCT {{ ?s ?p ?o }} {pattern}", triples_type=media_type)
            return await service.respond(request, job)
        if path.startswith("concept/") and "/" not in path[8:]:
            view = indexed(service, concepts.concept)
            return await asyncio.to_thread(view, service.root(request), {"iri": iri})
        rows = await service.table(request, _page_query(pattern))
        label = next((row["sLabel"] for row in rows if row["s"] == iri), None)
        return page(
            service.root(request),
            "resource",
            title=label or path,
            base=manifest.base,
            iri=iri,
            triples=rows.rows[:_MOST_ROWS_ON_A_PAGE],
            is_cut=len(rows) > _MOST_ROWS_ON_A_PAGE,
        )

    app.add_route("/ns", ontology, ["GET"])
    app.add_route("/shapes", ontology, ["GET"])
    app.add_route("/{path:path}", resource, ["GET"])


def _page_query(pattern: str) -> str:
    return f"""PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>
    PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
    PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
    SELECT ?s ?p ?o (isIRI(?o) AS ?isLink)
      (SAMPLE(?oName) AS ?oLabel) (SAMPLE(?sName) AS ?sLabel) {{
      {{ SELECT * {pattern} LIMIT {_MOST_ROWS_ON_A_PAGE + 1} }}
      LATERAL {{ OPTIONAL {{ ?o rdfs:label|skos:prefLabel|rdf:value ?oName }} }}
      LATERAL {{ OPTIONAL {{ ?s rdfs:label|skos:prefLabel|rdf:value ?sName }} }}
      LATERAL {{ OPTIONAL {{ ?o <https://schema.org/position> ?position }} }}
    }} GROUP BY ?s ?p ?o ?position ORDER BY ?s (BOUND(?position)) ?p ?position ?o"""
