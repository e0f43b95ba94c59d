"""VoID, with counts taken from the graph itself."""

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response

from redolent.graph.terms import PROLOGUE
from redolent.query.jobs import Job
from redolent.store.manifest import Manifest
from redolent.web.harvesting import DUMPS
from redolent.web.negotiation import TRIPLES, documented, require
from redolent.web.service import Service, manifest_of


def add_routes(app: FastAPI, service: Service) -> None:
    @app.get("/.well-known/void", tags=["harvesting"], responses=documented(*TRIPLES))
    async def void(request: Request) -> Response:
        """What the dataset holds, on what terms, and where its dumps are."""
        query = _query(manifest_of(request), service.root(request))
        return await service.respond(request, Job("query", query, "", require(request, TRIPLES)))


def _query(manifest: Manifest, root: str) -> str:
    dataset = f"{manifest.base}.well-known/void#dataset"
    return f"""{PROLOGUE}
    CONSTRUCT {{
      <{dataset}> a void:Dataset ; dct:title "Redolent knowledge graph"@en ;
        dct:modified "{manifest.modified}"^^xsd:dateTime ; owl:versionInfo {manifest.generation} ;
        void:sparqlEndpoint <{root}sparql> ; void:uriSpace "{manifest.base}" ;
        void:dataDump {", ".join(f"<{root}dump/{name}>" for name in DUMPS)} ;
        void:vocabulary rdl:, od:, crm:, nif:, onyx:, prov:, skos: ;
        rdfs:seeAlso <{root}api/changes> ;
        void:triples ?triples ; void:distinctSubjects ?subjects ; void:properties ?properties ;
        void:classes ?classes ; void:classPartition ?partition ; void:subset ?collection .
      ?partition void:class ?class ; void:entities ?members .
      ?collection a void:Dataset ; dct:title ?name ; void:documents ?documents ;
        dct:license ?licence ; schema:creditText ?credit ; rdl:textWithheld ?withheld .
    }} WHERE {{
      {{ SELECT (COUNT(*) AS ?triples) (COUNT(DISTINCT ?s) AS ?subjects)
                (COUNT(DISTINCT ?p) AS ?properties) {{ ?s ?p ?o }} }}
      UNION {{ SELECT (COUNT(DISTINCT ?class) AS ?classes) {{ ?s a ?class }} }}
      UNION {{
        {{ SELECT ?class (COUNT(*) AS ?members) {{ ?s a ?class }} GROUP BY ?class }}
        BIND (IRI(CONCAT("{dataset}-class-", MD5(STR(?class)))) AS ?partition)
      }} UNION {{
        {{ SELECT ?collection (COUNT(*) AS ?documents)
           {{ ?collection a rdl:Collection . ?work dct:isPartOf ?collection }}
           GROUP BY ?collection }}
        ?collection rdfs:label ?name .
        OPTIONAL {{ ?collection dct:license ?licence }}
        OPTIONAL {{ ?collection schema:creditText ?credit }}
        OPTIONAL {{ ?collection rdl:textWithheld ?withheld }}
      }}
    }}"""
