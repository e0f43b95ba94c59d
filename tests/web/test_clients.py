"""What real clients send."""

import json

import pyoxigraph
import pytest
import requests
import SPARQLWrapper as sw
from rdflib import RDF, Graph, Namespace, URIRef
from rdflib.plugins.stores.sparqlstore import SPARQLStore

DOCUMENT = URIRef("https://w3id.org/redolent/ns#Document")
SELECT = f"SELECT ?work {{ ?work a <{DOCUMENT}> }}"
ROSE = "http://data.odeuropa.eu/vocabulary/olfactory-objects/138"
METHODS = [(sw.GET, sw.URLENCODED), (sw.POST, sw.URLENCODED), (sw.POST, sw.POSTDIRECTLY)]
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def ask(url, query, method, format):
    client = sw.SPARQLWrapper(url + "sparql", returnFormat=format)
    client.setMethod(method[0])
    client.setRequestMethod(method[1])
    client.setQuery(query)
    return client.queryAndConvert()


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("method", METHODS)
def test_sparqlwrapper(url, method):
    assert len(ask(url, SELECT, method, sw.JSON)["results"]["bindings"]) == 12
    assert len(ask(url, SELECT, method, sw.XML).getElementsByTagName("result")) == 12
    assert ask(url, "ASK {}", method, sw.JSON)["boolean"] is True
    for format in (sw.CSV, sw.TSV):
        assert len(ask(url, SELECT, method, format).splitlines()) == 13
    construct = f"CONSTRUCT WHERE {{ ?work a <{DOCUMENT}> }}"
    for format in (sw.XML, sw.RDFXML, sw.JSONLD):
        assert len(ask(url, construct, method, format)) == 12
    for format in (sw.TURTLE, sw.N3):
        assert len(Graph().parse(data=ask(url, construct, method, format), format="n3")) == 12


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_sparqlwrapper_describes_with_format_json(url):
    assert (URIRef(ROSE), None, None) in ask(url, f"DESCRIBE <{ROSE}>", METHODS[0], sw.JSON)


def test_rdflib(url):
    graph = Graph(SPARQLStore(url + "sparql", context_aware=False))
    assert len(list(graph.subjects(RDF.type, DOCUMENT))) == 12


def test_pyoxigraph_federates(url):
    query = f"SELECT * {{ SERVICE <{url}sparql> {{ ?work a <{DOCUMENT}> }} }}"
    assert len(list(pyoxigraph.Store().query(query))) == 12


@pytest.mark.parametrize("path", ["sparql", "sparql/"])
def test_jena_virtuoso_and_wikidata(url, path):
    headers = {
        "Connection": "Upgrade, HTTP2-Settings",
        "Upgrade": "h2c",
        "HTTP2-Settings": "AAEAAEAAAAIAAAAB",
        "Content-Type": "application/sparql-query;charset=utf-8",
    }
    reply = requests.post(url + path, SELECT, headers=headers, allow_redirects=False)
    assert len(reply.json()["results"]["bindings"]) == 12
    extras = {"query": SELECT, "maxrows": 10_000_000, "queryId": "a", "default-graph-uri": ""}
    reply = requests.get(url + path, extras, headers={"Accept": "application/sparql-results+xml"})
    assert reply.text.count("<result>") == 12


@pytest.mark.parametrize("path", ["sparql", "sparql/"])
def test_the_service_description(url, path):
    """W3C's three tests: it is RDF, it names this endpoint, and it keeps to the schema."""
    sd = Namespace("http://www.w3.org/ns/sparql-service-description#")
    accept = "application/n-quads,application/trig;q=0.95,application/ld+json;q=0.9,text/html;q=0.2"
    reply = requests.get(url + path, headers={"Accept": accept})
    assert reply.headers["Content-Type"] == "application/n-quads"
    graph = Graph().parse(data=reply.text, format="nt")
    (service,) = graph.subjects(sd.endpoint, URIRef(url + path))
    assert (service, RDF.type, sd.Service) in graph
    used = {term.removeprefix(sd) for triple in graph for term in triple if term.startswith(sd)}
    assert used <= {
        *("Service", "endpoint", "feature", "resultFormat", "supportedLanguage", "SPARQL11Query"),
        *("UnionDefaultGraph", "EmptyGraphs", "defaultEntailmentRegime"),
    }


def test_cors_compression_and_etags(url):
    query = {"query": "SELECT * { ?s ?p ?o } LIMIT 100"}
    reply = requests.get(url + "sparql", query, headers={"Origin": "https://portal.example"})
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert reply.headers["Content-Encoding"] == "gzip"
    held = {"If-None-Match": reply.headers["ETag"]}
    assert requests.get(url + "sparql", query, headers=held).status_code == 304
    other = requests.get(url + "sparql", query, headers={**held, "Accept": "text/csv"})
    assert other.text.startswith(("s,", "o,"))


def test_what_changes_by_itself_is_not_cached(url):
    query = {"query": "SELECT (STRUUID() AS ?id) {}"}
    assert len({requests.get(url + "sparql", query).text for _ in range(2)}) == 2


def test_datasets(url):
    def count(query, **parameters):
        reply = requests.get(url + "sparql", {"query": query, **parameters})
        return len(reply.json()["results"]["bindings"])

    assert count("SELECT * { ?c a <https://w3id.org/redolent/ns#Collection> }") == 1
    assert count("SELECT * { GRAPH ?g { ?c a <https://w3id.org/redolent/ns#Collection> } }") == 12
    assert count("SELECT * FROM <urn:x:none> { ?s ?p ?o }") == 0
    assert count(SELECT, **{"default-graph-uri": "urn:x:none"}) == 0


def test_an_unknown_format_is_refused(url):
    reply = requests.get(url + "sparql", {"query": SELECT}, headers={"Accept": "image/png"})
    assert reply.status_code == 406


def test_canned_queries_give_the_same_rows_everywhere(url, cli, sample_store):
    arguments = ("query", "top-documents", "--param", "emotion=fear", "--format")
    local = cli(*arguments, "json", "--store", sample_store).stdout
    assert cli(*arguments, "json", "--endpoint", url + "sparql").stdout == local
    operation = url + "api/queries/top-documents"
    assert requests.get(operation, {"emotion": "fear"}).json() == json.loads(local) != []
    table = requests.get(operation, {"emotion": "fear"}, headers={"Accept": "text/csv"}).text
    assert table.splitlines() == cli(*arguments, "csv", "--store", sample_store).stdout.splitlines()
    assert "no parameter 'x'" in requests.get(operation, {"x": 1}).text


def test_a_users_own_query_is_an_operation(serve, sample_store, write):
    text = "# Doubles.\n# param n (integer): What.\nSELECT (?n * 2 AS ?twice) { VALUES ?n { 1 } }"
    url = serve(sample_store, queries=str(write("mine/double.rq", text).parent))
    assert requests.get(url + "api/queries/double?n=21").json() == [{"twice": 42}]
    described = requests.get(url + "openapi.json").json()["paths"]["/api/queries/double"]["get"]
    assert described["parameters"][0]["schema"] == {"type": "integer"}


def test_annotate(url):
    text, version = "It smelt of roses.", requests.get(url + "healthz").json()
    as_json = requests.post(url + "api/annotate", json={"text": text}).json()
    assert as_json["sentences"][0]["smell"]["spans"][-1]["concept"] == ROSE
    headers = {"Content-Type": "text/plain", "Accept": "text/turtle"}
    as_rdf = requests.post(url + "api/annotate", text, headers=headers).text
    assert (None, None, URIRef(ROSE)) in Graph().parse(data=as_rdf)
    assert requests.get(url + "healthz").json() == version
    assert (
        requests.post(url + "api/annotate", json={"text": text, "layers": ["x"]}).status_code == 400
    )


def test_ill_formed_xml_is_never_sent(url):
    query = {"query": 'SELECT ("a\\fb" AS ?text) {}'}
    reply = requests.get(
        url + "sparql", query, headers={"Accept": "application/sparql-results+xml"}
    )
    assert (reply.status_code, requests.get(url + "sparql", query).status_code) == (406, 200)


@pytest.mark.parametrize("path", ["", "healthz", "api/queries/documents", ".well-known/void"])
def test_head(url, path):
    assert requests.head(url + path).status_code == 200


def test_a_remote_answer_that_is_no_result_is_one_line(cli, url):
    done = cli("query", "collections", "--endpoint", url + "api/annotate")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
