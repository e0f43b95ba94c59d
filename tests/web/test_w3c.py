"""W3C's SPARQL 1.1 tests, run from their manifests."""

import os
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

import pyoxigraph
import pytest
import requests
from rdflib import RDFS, Graph, Namespace
from rdflib.compare import isomorphic

from redolent import KnowledgeGraph

MF = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
QT = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-query#")
UT = Namespace("http://www.w3.org/2009/sparql/tests/test-update#")
HT = Namespace("http://www.w3.org/2011/http#")
CNT = Namespace("http://www.w3.org/2011/content#")
STATUS = {"OK": "200", "Created": "201", "NoContent": "204", "NotFound": "404"}
TOKEN = {"Authorization": "Bearer secret"}
SKIPS = {"service5": "SERVICE with a variable is informative in SPARQL 1.1, and we refuse it"}


def entries(*names):
    folder = Path(os.environ.get("REDOLENT_DATA", ""), "w3c")
    if not folder.is_dir():
        return [pytest.param(None, None, marks=pytest.mark.skip("needs REDOLENT_DATA"))]
    found = []
    for manifest in (Graph().parse(folder / name) for name in names):
        for test in manifest.items(next(manifest.objects(None, MF.entries))):
            name = test.rpartition("#")[2]
            marks = [pytest.mark.skip(SKIPS[name])] if name in SKIPS else []
            found.append(pytest.param(manifest, test, id=name, marks=marks))
    return found


def local(iri):
    return Path(url2pathname(urlsplit(iri).path))


@pytest.fixture
def start(serve, tmp_path):
    """A server on an empty store, holding the given files in the given graphs."""

    def start_server(graphs, **settings):
        kg = KnowledgeGraph(tmp_path / str(len(list(tmp_path.iterdir()))))
        kg.import_rdf([])
        url = serve(kg.path, token="secret", **settings)
        for name, file in graphs.items():
            headers = {**TOKEN, "Content-Type": "text/turtle"}
            address = f"{url}graph-store?graph={quote(name)}"
            requests.put(address, local(file).read_bytes(), headers=headers).raise_for_status()
        return url

    return start_server


def headers_of(manifest, message):
    fields = manifest.items(manifest.value(message, HT.headers))
    return {
        str(manifest.value(f, HT.fieldName)): str(manifest.value(f, HT.fieldValue)) for f in fields
    }


@pytest.mark.parametrize(
    ("manifest", "test"),
    entries(
        "protocol/manifest.ttl",
        "graph-store-protocol/manifest-direct.ttl",
        "graph-store-protocol/manifest-indirect.ttl",
    ),
)
def test_protocol(start, manifest, test):
    value = manifest.value
    url = start(
        {value(d, RDFS.label): value(d, UT.graph) for d in manifest.objects(test, UT.graphData)}
    )
    location = ""
    for request in manifest.items(value(value(test, MF.action), HT.requests)):
        path = value(request, HT.absolutePath).replace("/gsp", "/graph-store", 1)
        body, expected = value(request, HT.body), value(request, HT.resp)
        reply = requests.Session().send(
            requests.Request(
                str(value(request, HT.methodName)),
                url + path[1:].replace("$LOCATION$", quote(location)),
                {**TOKEN, **headers_of(manifest, request)},
                data=body and value(body, CNT.chars).encode(value(body, CNT.characterEncoding)),
            ).prepare()
        )
        names = [
            status.rpartition("#")[2] for status in manifest.objects(expected, MF.expectedStatus)
        ]
        allowed = tuple(STATUS.get(name) or name.removeprefix("StatusCode")[0] for name in names)
        assert str(reply.status_code).startswith(allowed), reply.text
        if value(expected, MF.expectedLocation):
            location = reply.headers["Location"]
        for name, wanted in headers_of(manifest, expected).items():
            assert reply.headers[name] == wanted
        if (answer := value(expected, MF.expectedBoolean)) is not None:
            assert reply.json()["boolean"] is answer.toPython()
        if kind := value(expected, MF.expectedFormat):
            wanted = "text/turtle" if str(kind) == "RDF" else "application/sparql-results+json"
            assert reply.headers["Content-Type"].startswith(wanted)
        if content := value(expected, HT.body):
            assert isomorphic(
                Graph().parse(data=reply.text), Graph().parse(data=value(content, CNT.chars))
            )


@pytest.mark.parametrize(("manifest", "test"), entries("service/manifest.ttl"))
def test_federation(start, remote, manifest, test):
    """Every outside host that a test names is replaced by a loopback server."""
    value, action = manifest.value, manifest.value(test, MF.action)
    # The suite's broken endpoint: ours redirects to itself for ever.
    remote.redirects["/broken"] = "/broken"
    mapped = {"http://invalid.endpoint.org/sparql": remote.url + "broken"}

    def endpoint(data):
        # Only the test's own graph, without our vocabularies, is the default graph.
        url = start({"urn:x:data": data} if data else {}, allow_service=tuple(mapped.values()))
        return url + "sparql?default-graph-uri=urn:x:data"

    services = {str(value(s, QT.endpoint)): s for s in manifest.objects(action, QT.serviceData)}
    for name in sorted(services, reverse=True):
        mapped[name] = endpoint(value(services[name], QT.data))
    query = local(value(action, QT.query)).read_text()
    for name, address in mapped.items():
        query = query.replace(f"<{name}>", f"<{address}>")
    reply = requests.post(endpoint(value(action, QT.data)), {"query": query})
    assert reply.ok, reply.text

    def rows(solutions):
        return sorted(
            sorted((v.value, str(row[v])) for v in solutions.variables) for row in solutions
        )

    found = pyoxigraph.parse_query_results(reply.content, pyoxigraph.QueryResultsFormat.JSON)
    assert rows(found) == rows(pyoxigraph.parse_query_results(path=local(value(test, MF.result))))
