"""Every address here is a loopback server that the test starts."""

import pytest
import requests

TOKEN = {"Authorization": "Bearer secret"}
SPELLINGS = [
    "SELECT * { SERVICE <URLno> { ?s ?p ?x } }",
    "SELECT * { service silent <URLno> { ?s ?p ?x } }",
    "PREFIX e: <URL> SELECT * { SERVICE #\n e:no { ?s ?p ?x } }",
    "BASE <URL> SELECT * { SERVICE<no>{ ?s ?p ?x } }",
    "PREFIX e: <URL> SELECT * { OPTIONAL { ?s ?p 1.serviceSILENTe:no{ ?s ?p ?x } } }",
    "PREFIX e: <URL> ASK {SERVICEe:no{ ?s ?p ?x } }",
    "PREFIX : <URL> ASK {SERVICE:no{ ?s ?p ?x } }",
    "SELECT * { \\u0053ERVICE <URLno> { ?s ?p ?x } }",
    "SELECT * { VALUES ?e { <URLno> } LATERAL { SERVICE ?e { ?s ?p ?x } } }",
    "SELECT * { FILTER (1 <'>' || true) SERVICE <URLno> { ?s ?p ?x } } #'",
    "SELECT * { FILTER (1<'>'||true) SERVICE <URLno> { ?s ?p ?x } } #'",
    "SELECT * { FILTER EXISTS { SERVICE <URLno> { ?s ?p ?x } } }",
    "SELECT * { SERVICE <URLyes/../no> { ?s ?p ?x } }",
    "SELECT * { SERVICE <URLyes.no> { ?s ?p ?x } }",
    # To the lexer, the second call is nested in the first; to the parser it is not.
    "SELECT * { SERVICE <URLyes> { FILTER (1<'>'||true) } #'\n SERVICE <URLno> { ?s ?p ?x } }",
]


def run(url, query, remote):
    return requests.post(url + "sparql", {"query": query.replace("URL", remote.url)})


@pytest.fixture
def federating(serve, store, remote):
    return serve(store, allow_service=(remote.url + "yes", remote.url + "too"), token="secret")


def test_no_spelling_reaches_an_endpoint_that_is_not_allowed(federating, remote):
    for query in SPELLINGS:
        assert run(federating, query, remote).status_code in (400, 403), query
        assert not [path for path, _ in remote.calls if path != "/yes"], query


def test_an_allowed_endpoint_gets_its_nested_calls_as_written(federating, remote):
    query = "PREFIX e: <URL> SELECT ?x { SERVICE e:yes { ?s ?p ?x SERVICE <urn:x:label> {} } }"
    assert run(federating, query, remote).json()["results"]["bindings"][0]["x"]["value"] == "far"
    ((path, sent),) = remote.calls
    assert (path, "SERVICE <urn:x:label>" in sent) == ("/yes", True)


def test_redirects_are_checked_too(federating, remote):
    query = "SELECT ?x { SERVICE <URLyes> { ?s ?p ?x } }"
    remote.redirects["/yes"] = "/too"
    assert run(federating, query, remote).ok
    remote.redirects["/too"] = remote.url + "no"
    assert "allow_service" in run(federating, query, remote).text
    assert {path for path, _ in remote.calls} == {"/yes", "/too"}


def test_the_word_service_is_harmless_elsewhere(federating, remote):
    text = "SERVICE <URLno> { }".replace("URL", remote.url)
    query = f'PREFIX service: <urn:> SELECT ?service {{ BIND ("{text}" AS ?service) }} # service'
    assert (
        run(federating, query, remote).json()["results"]["bindings"][0]["service"]["value"] == text
    )


def test_writes_fetch_nothing(federating, remote):
    for update in (
        "LOAD <URLyes>",
        "PREFIX e: <URL> LOADSILENTe:yes",
        "PREFIX : <URL> CLEAR DEFAULT;LOAD:yes",
        "INSERT { <urn:a> <urn:b> ?x } WHERE { SERVICE <URLno> { ?s ?p ?x } }",
    ):
        sent = {"update": update.replace("URL", remote.url)}
        assert requests.post(federating + "sparql", sent, headers=TOKEN).status_code in (400, 403)
    document = {"@context": remote.url + "yes", "@id": "urn:a", "name": "x"}
    headers = {**TOKEN, "Content-Type": "application/ld+json"}
    reply = requests.put(federating + "graph-store?default", json=document, headers=headers)
    assert (reply.status_code, remote.calls) == (400, [])


def test_the_command_line_has_the_same_guard(cli, sample_store, remote):
    query = SPELLINGS[0].replace("URL", remote.url)
    done = cli("query", "-", "--store", sample_store, "--set", "allow_service=", stdin=query)
    assert (done.returncode, "allow_service" in done.stderr, remote.calls) == (1, True, [])
