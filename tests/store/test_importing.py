import gzip

import pytest

from redolent.query.canned import query_files

TRIPLE = "<urn:x:a> <urn:x:p> <urn:x:b> ."
COUNT = "SELECT (COUNT(*) AS ?n) { <urn:x:a> ?p ?o }"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ttl", "\ufeff" + TRIPLE),
        ("a.nt.gz", gzip.compress(TRIPLE.encode(), mtime=0)),
        ("a.nq", TRIPLE.replace(" .", " <urn:x:g> .")),
        ("a.owl", TRIPLE),
        ("a.jsonld", '{"@id": "urn:x:a", "urn:x:p": {"@id": "urn:x:b"}}'),
        (
            "a.rdf",
            '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:x="urn:x:">'
            '<rdf:Description rdf:about="urn:x:a"><x:p rdf:resource="urn:x:b"/></rdf:Description>'
            "</rdf:RDF>",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_syntaxes(kg, write, name, content):
    assert not kg.import_rdf(write(name, content)).errors
    assert kg.select(COUNT).rows == [{"n": 1}]


def test_a_triple_in_two_graphs_counts_once_and_outlives_one(kg, write):
    kg.import_rdf([write("one/a.nt", TRIPLE), write("two/a.nt", TRIPLE)])
    first, second = kg.status().own_graphs
    for graph, count in ((None, 1), (first, 1), (second, 0)):
        if graph:
            kg.remove_graph(graph)
        assert kg.select(COUNT).rows == [{"n": count}]


def test_a_faulty_file_is_named_and_its_earlier_import_stays(kg, write):
    kg.import_rdf(write("a.ttl", TRIPLE))
    messages = kg.import_rdf([write("a.ttl", TRIPLE + "\n<broken"), write("b.ttl.gz", "no")])
    assert ["a.ttl" in messages.errors[0], "b.ttl.gz" in messages.errors[1]] == [True, True]
    assert kg.select(COUNT).rows == [{"n": 1}]


def test_rdf_star_and_blank_nodes_become_plain_rdf(kg, write):
    star = "<< <urn:x:a> <urn:x:p> <urn:x:b> >> <urn:x:by> [ <urn:x:name> 'me' ] ."
    kg.import_rdf([write("a.ttl", star), write("b.ttl", star)])
    assert len(kg.select("SELECT DISTINCT ?statement { ?statement <urn:x:by> ?who }")) == 1
    assert not kg.select("SELECT * { ?s ?p ?o FILTER (isBLANK(?s) || isTRIPLE(?o)) }")


def test_odeuropas_dump(kg, public_data):
    assert not kg.import_rdf(sorted((public_data / "odeuropa/eokg/grimm").glob("*.gz"))).errors
    assert kg.select("SELECT * { ?s a <http://data.odeuropa.eu/ontology/L11_Smell> }")


def test_labels_in_other_languages_add_no_rows(kg, write):
    kg.ingest(write("t/a.txt", "She laughed for joy at the scent of roses in the garden."))
    local = [name for name in query_files() if name != "concepts-in-wikidata"]
    before = {name: kg.query(name) for name in local}
    concepts = ("olfactory-objects/138", "fragrant-spaces/27", "plutchik/joy")
    label = '<http://www.w3.org/2004/02/skos/core#prefLabel> "x"@nl .'
    lines = (f"<http://data.odeuropa.eu/vocabulary/{concept}> {label}\n" for concept in concepts)
    kg.import_rdf(write("labels.nt", "".join(lines)))
    assert {name: kg.query(name) for name in local} == before
