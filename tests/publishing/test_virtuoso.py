"""Publishing to Virtuoso, on loopback."""

import pytest
from virtuoso_server import GRAPH_STORE, LOGIN, ask, differences

from redolent import KnowledgeGraph, RedolentError, Settings
from redolent.query.table import Table

COUNTS = """SELECT ?p (COUNT(*) AS ?triples) { ?s ?p ?o
  FILTER (REGEX(STR(?p), "redolent|odeuropa|erlangen|nif-core|schema.org|#value$|^urn:")) }
  GROUP BY ?p"""


@pytest.fixture
def kg(store):
    with KnowledgeGraph(store, Settings(**LOGIN)) as graph:
        yield graph


def rows(virtuoso, query):
    return Table.from_sparql_json(ask(virtuoso + "sparql", query)).rows


def assert_same_counts(kg, virtuoso):
    ours, theirs = (
        {row["p"]: row["triples"] for row in table}
        for table in (kg.select(COUNTS), rows(virtuoso, COUNTS))
    )
    assert len(ours) > 50 and theirs == ours


def test_only_changes_are_sent_and_every_query_agrees(kg, virtuoso, write):
    url = virtuoso + GRAPH_STORE
    whole = kg.publish(url)
    assert_same_counts(kg, virtuoso)
    assert kg.publish(url).graphs == 0

    # Virtuoso takes a body that looks like this for HTML or RDF/XML.
    kg.ingest(write("more/a.txt", 'The <html> and xmlns:rdf="x" smelt of tar. She was glad.'))
    kg.import_rdf(write("own.ttl", "<urn:a> <urn:b> [ <urn:c> 1 ] ."))
    kg.remove("the-cellar.txt")
    changed = kg.publish(url)
    assert changed.removed == 1 and changed.graphs < 6 and changed.triples < whole.triples / 4
    assert_same_counts(kg, virtuoso)
    assert rows(virtuoso, 'SELECT ?s { ?s rdf:value ?t FILTER CONTAINS(STR(?t), "The <html>") }')
    assert differences(kg, virtuoso + "sparql") == {}


def test_withheld_words_and_old_iris_leave_the_copy(kg, virtuoso):
    url, old = virtuoso + GRAPH_STORE, kg.status().base
    wolves = 'SELECT ?s { ?s rdf:value ?text FILTER CONTAINS(STR(?text), "wolf") }'
    kg.publish(url)
    assert rows(virtuoso, wolves)
    kg.set_rights("samples", withhold_text=True)
    kg.publish(url)
    assert not rows(virtuoso, wolves)
    assert_same_counts(kg, virtuoso)
    kg.rebase("https://museum.example/")
    kg.publish(url)
    assert not rows(virtuoso, f'SELECT ?s {{ ?s ?p ?o FILTER STRSTARTS(STR(?s), "{old}") }}')
    assert_same_counts(kg, virtuoso)


def test_a_broken_copy_goes_on(kg, virtuoso):
    def interrupt(task, done, total):
        if (task, done) == ("Publishing", 8):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        kg.publish(virtuoso + GRAPH_STORE, progress=interrupt)
    rest = kg.publish(virtuoso + GRAPH_STORE)
    assert_same_counts(kg, virtuoso)
    assert rest.graphs < kg.publish(virtuoso + GRAPH_STORE, replace=True).graphs - 6


def test_nobody_elses_graph_is_overwritten_unasked(kg, virtuoso, tmp_path, write):
    url = virtuoso + GRAPH_STORE
    with pytest.raises(RedolentError, match="REDOLENT_PUBLISH_USER"):
        KnowledgeGraph(kg.path, Settings()).publish(url)
    with pytest.raises(RedolentError) as refusal:
        kg.publish(url.replace("//", "//dba:hush@"))
    assert "hush" not in str(refusal.value)

    kg.publish(url)
    other = KnowledgeGraph(tmp_path / "other", kg.settings)
    other.ingest(write("a.txt", "It smelt of tar."))
    with pytest.raises(RedolentError, match="another store"):
        other.publish(url)
    assert_same_counts(kg, virtuoso)
    assert other.publish(url, replace=True).removed == 12
    assert len(rows(virtuoso, "SELECT * { ?s a <https://w3id.org/redolent/ns#Document> }")) == 1
