import io

import pyshacl
import pytest
from rdflib import RDF, BNode, Graph, Literal, Namespace

from redolent import KnowledgeGraph
from redolent.graph.summaries import dominant_emotion
from redolent.graph.terms import PREFIXES, PROLOGUE
from redolent.graph.vocabularies import SHAPES, namespace_turtle

OD = Namespace(PREFIXES["od"])


def exported(kg, format="ttl", syntax="turtle"):
    file = io.BytesIO()
    kg.export(file, format)
    return Graph().parse(data=file.getvalue(), format=syntax)


@pytest.fixture(scope="module")
def graph(sample_store):
    return exported(KnowledgeGraph(sample_store))


def test_the_graph_has_its_shapes_and_the_shapes_can_fail(graph):
    shapes = Graph().parse(SHAPES)
    conforms, _, report = pyshacl.validate(graph, shacl_graph=shapes)
    assert conforms, report
    broken = graph + Graph()
    broken.add(
        (next(graph.subjects(RDF.type, OD.L12_Smell_Emission)), OD.F3_had_source, Literal("x"))
    )
    assert not pyshacl.validate(broken, shacl_graph=shapes)[0]


def test_no_blank_nodes_and_no_undefined_terms_of_ours(graph):
    terms = {term for triple in graph for term in triple}
    assert not any(isinstance(term, BNode) for term in terms)
    assert {t for t in terms if t.startswith(PREFIXES["rdl"])} <= set(
        Graph().parse(data=namespace_turtle()).subjects()
    )


def test_json_ld_says_the_same(graph, sample_store):
    assert len(exported(KnowledgeGraph(sample_store), "jsonld", "json-ld")) == len(graph)


def test_odeuropas_pattern_finds_a_smell_and_not_a_denied_one(kg, write):
    text = "She laughed for joy at the scent of the roses. The tulips had no smell."
    table = write("m.csv", 'file,title,author,year\na.txt,"The ""Garden"" \\",Anon,411 BC')
    kg.ingest(write("t/a.txt", text), metadata=table)
    rows = kg.select(
        PROLOGUE
        + """SELECT ?title ?year ?first ?word ?source ?emotion ?version {
          ?work rdfs:label ?title ; schema:author/rdfs:label "Anon" ; crm:P165_incorporates ?s .
          ?s crm:P67_refers_to ?smell, ?emission, ?experience .
          ?smell a od:L11_Smell ; rdfs:label ?word .
          ?emission od:F1_generated ?smell ; time:hasTime ?time ;
            od:F3_had_source/owl:sameAs ?source .
          ?time time:hasBeginning ?year ; rdl:firstYear ?first .
          ?experience od:F2_perceived ?smell . ?emotion reo:readP27 ?experience .
          ?run prov:used ?work ; rdl:layer rdl:smellLayer ;
            prov:wasAssociatedWith/schema:softwareVersion ?version }"""
    ).rows
    assert rows[0].pop("version")
    assert rows == [
        {
            "title": 'The "Garden" \\',
            "year": "-0410",
            "first": -411,
            "word": "scent",
            "source": PREFIXES["wd"] + "Q34687",
            "emotion": PREFIXES["plu"] + "joy",
        }
    ]
    assert len(kg.select(PROLOGUE + "SELECT * { ?s a od:L11_Smell }")) == 1
    assert len(kg.select(PROLOGUE + "SELECT * { ?s rdl:denies ?smell }")) == 1


def test_control_characters_never_reach_the_graph(kg, write):
    kg.ingest(write("t/a.txt", "One page ends\x0c and \x01another \uffffbegins here."))
    rows = kg.select(PROLOGUE + "SELECT ?text { ?s rdf:value ?text }").rows
    assert rows == [{"text": "One page ends and another begins here."}]


@pytest.mark.parametrize(
    ("labels", "dominant"),
    [
        ([("neutral", 1), ("neutral", 1), ("fear", 0.4)], "fear"),
        ([("joy", 0.9), ("fear", 0.4), ("fear", 0.4)], "fear"),
        ([("fear", 0.5), ("joy", 0.9)], "joy"),
        ([("joy", 0.5), ("fear", 0.5)], "fear"),
        ([("neutral", 1)], None),
    ],
)
def test_dominant_emotion(labels, dominant):
    assert dominant_emotion([{"label": e, "scores": {e: score}} for e, score in labels]) == dominant
