import pyoxigraph
import pytest
import requests

from redolent import KnowledgeGraph
from redolent.store.generations import Snapshot

TOKEN = {"Authorization": "Bearer secret"}
INSERT = "INSERT DATA { <urn:x:a> <urn:x:b> <urn:x:c> }"


def update(url, text, **options):
    return requests.post(url + "sparql", {"update": text}, **{"headers": TOKEN, **options})


def test_with_no_token_set_nothing_can_be_written(url):
    assert update(url, INSERT).status_code == 403
    assert update(url, INSERT, headers={"Authorization": "Bearer "}).status_code == 403
    for method in ("PUT", "POST", "DELETE"):
        assert requests.request(method, url + "graph-store?default").status_code == 403
    assert requests.post(url + "sparql", {"query": INSERT}).status_code == 400


def test_the_token_must_be_right(serve, store):
    url = serve(store, token="secret")
    for headers in ({}, {"Authorization": "Bearer sécret"}, {"Authorization": "Basic !"}):
        assert update(url, INSERT, headers=headers).status_code == 401
    assert update(url, INSERT, headers={}, auth=("anyone", "secret")).status_code == 204


def test_generated_graphs_cannot_be_touched_and_a_refusal_undoes_all(serve, store):
    url, kg = serve(store, token="secret"), KnowledgeGraph(store)
    graph, version = kg.query("documents").rows[0]["work"] + "/graph", kg.status().version
    for text in (
        "DELETE WHERE { ?s a ?class }",
        f"DROP GRAPH <{graph}>",
        f"MOVE <{graph}> TO <urn:x:g>",
        f"INSERT DATA {{ GRAPH <{graph}> {{ <urn:x:a> <urn:x:b> 1 }} }}",
        f"WITH <{graph}> DELETE {{ ?s ?p ?o }} WHERE {{ ?s ?p ?o }}",
    ):
        assert update(url, f"{INSERT} ; {text}").status_code == 403, text
    assert (
        requests.delete(url + "graph-store", params={"graph": graph}, headers=TOKEN).status_code
        == 403
    )
    assert kg.status().version == version
    assert update(url, "DROP ALL").ok
    assert len(kg.query("documents")) == 12


def test_each_operation_may_declare_prefixes(serve, store):
    text = (
        "PREFIX a: <urn:x:> INSERT DATA { a:s a:p 1 }; PREFIX b: <urn:x:> INSERT DATA { a:s b:p 2 }"
    )
    assert update(serve(store, token="secret"), text).ok
    assert len(KnowledgeGraph(store).select("SELECT * { <urn:x:s> <urn:x:p> ?o }")) == 2


def test_an_update_can_read_the_generated_graphs(serve, store):
    text = "INSERT { GRAPH <urn:x:g> { ?w a <urn:x:Read> } } WHERE { ?w a rdl:Document }"
    assert update(
        serve(store, token="secret"), f"PREFIX rdl: <https://w3id.org/redolent/ns#> {text}"
    ).ok
    assert len(KnowledgeGraph(store).select("SELECT * { ?w a <urn:x:Read> }")) == 12


@pytest.mark.parametrize(
    "text",
    [
        "DELETE DATA { GRAPH :g { :a :p 1 } }",
        "DELETE WHERE { GRAPH :g { ?s :q ?b . ?b :p ?o } }",
        "WITH :g DELETE { ?s :p ?o } INSERT { ?s :r [ :was ?o ] } WHERE { ?s :p ?o }",
        "INSERT { GRAPH :k { ?s :r ?n } } USING :h WHERE { ?s :p ?o OPTIONAL { ?s :none ?n } }",
        "INSERT { GRAPH :k { :a :r '}; #' } } WHERE {} ; COPY :k TO :l ;",
        "INSERT { GRAPH :k { :a :r 1 } } WHERE { :a :none ?x }",
        "ADD :g TO :h ; CLEAR GRAPH :g ; ADD SILENT :none TO :h",
        "MOVE GRAPH :g TO GRAPH :h ; CREATE GRAPH :k ; DROP SILENT GRAPH :none",
    ],
)
def test_an_update_does_what_oxigraph_does(serve, store, text):
    start = "INSERT DATA { GRAPH :g { :a :p 1 ; :q [ :p 2 ] } GRAPH :h { :a :p 1, 3 } }"
    text = f"PREFIX : <urn:x:> {start} ; {text}"
    peer = pyoxigraph.Store()
    peer.update(text)
    assert update(serve(store, token="secret"), text).status_code == 204
    with Snapshot(store) as snapshot:
        ours = [quad for quad in snapshot.graph if quad.predicate.value.startswith("urn:")]
    named = [quad for quad in ours if quad.graph_name != pyoxigraph.DefaultGraph()]
    assert {quad.triple for quad in named} == {quad.triple for quad in ours if quad not in named}
    datasets = [pyoxigraph.Dataset(named), pyoxigraph.Dataset(peer)]
    for dataset in datasets:
        dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
    assert set(datasets[0]) == set(datasets[1])
