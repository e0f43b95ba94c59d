"""The SPARQL 1.1 Protocol and Service Description."""

from urllib.parse import parse_qs

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response

from redolent.errors import QueryError
from redolent.query.jobs import Job
from redolent.web.negotiation import HTML, SOLUTIONS, TRIPLES, content_type, negotiate, utf8
from redolent.web.service import Service
from redolent.web.site.editor import editor
from redolent.web.turtle import turtle_response

_DIRECT = {"application/sparql-query": "query", "application/sparql-update": "update"}
_FORM = "application/x-www-form-urlencoded"
_FORMATS = (
    "SPARQL_Results_JSON SPARQL_Results_XML SPARQL_Results_CSV SPARQL_Results_TSV "
    "Turtle N-Triples JSON-LD RDF_XML"
)


def _fields(encoded: bytes) -> dict[str, list[str]]:
    try:
        return parse_qs(
            utf8(encoded), keep_blank_values=True, errors="strict", max_num_fields=10_000
        )
    except ValueError as error:
        raise QueryError(f"the parameters cannot be read: {error}") from None


async def _parameters(request: Request) -> dict[str, list[str]]:
    """Those of the address and of the body. Clients add others, which are ignored."""
    found = _fields(request.scope["query_string"])
    if request.method == "POST":
        media_type = content_type(request)
        if media_type not in (*_DIRECT, _FORM):
            raise QueryError(f"the Content-Type must be one of {', '.join((*_DIRECT, _FORM))}", 415)
        body = await request.body()
        sent = _fields(body) if media_type == _FORM else {_DIRECT[media_type]: [utf8(body)]}
        for name, values in sent.items():
            found.setdefault(name, []).extend(values)
    return found


def add_routes(app: FastAPI, service: Service) -> None:
    async def endpoint(request: Request) -> Response:
        given = await _parameters(request)
        queries, updates = given.get("query", []), given.get("update", [])
        if not queries and not updates and request.method != "POST":
            return _description(request, service)
        if len(queries) + len(updates) != 1:
            raise QueryError("send exactly one query or one update")

        def graphs(name: str) -> tuple[str, ...]:
            # Forms send an empty field for a dataset that was not filled in.
            return tuple(filter(None, given.get(name, ())))

        if queries:
            wanted = given.get("format", [None])[0]
            job = Job(
                "query",
                queries[0],
                negotiate(request, SOLUTIONS, wanted),
                negotiate(request, TRIPLES, wanted),
                graphs("default-graph-uri"),
                graphs("named-graph-uri"),
            )
            return await service.respond(request, job)
        if request.method != "POST":
            raise QueryError("an update must be sent by POST")
        service.authorise(request)
        using, named = graphs("using-graph-uri"), graphs("using-named-graph-uri")
        await service.run(
            request, Job("update", updates[0], default_graphs=using, named_graphs=named)
        )
        return Response(status_code=204)

    async def other_method(request: Request) -> Response:
        return Response("use GET or POST\n", 405, {"Allow": "GET, HEAD, POST"}, "text/plain")

    for path in ("/sparql", "/sparql/"):
        app.add_route(path, endpoint, ["GET", "POST"])
        app.add_route(path, other_method, ["PUT", "DELETE", "PATCH"])


def _description(request: Request, service: Service) -> Response:
    root = service.root(request)
    if request.headers.get("accept", "").startswith(HTML):
        return editor(root, service.settings, request.query_params)
    endpoint = root + request.scope["path"].lstrip("/")
    languages = "sd:SPARQL11Query" + (", sd:SPARQL11Update" if service.settings.token else "")
    formats = ", ".join(f"<http://www.w3.org/ns/formats/{name}>" for name in _FORMATS.split())
    federates = ", sd:BasicFederatedQuery" if service.settings.allow_service else ""
    return turtle_response(
        negotiate(request, TRIPLES) or TRIPLES[0],
        f"""@prefix sd: <http://www.w3.org/ns/sparql-service-description#> .
        <{endpoint}> a sd:Service ; sd:endpoint <{endpoint}> ;
            sd:supportedLanguage {languages} ; sd:resultFormat {formats} ;
            sd:feature sd:UnionDefaultGraph, sd:EmptyGraphs {federates} ;
            sd:defaultEntailmentRegime <http://www.w3.org/ns/entailment/Simple> ;
            rdfs:seeAlso <{root}.well-known/void> .""",
    )
