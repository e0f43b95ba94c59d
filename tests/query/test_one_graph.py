"""The smell queries on ours and Odeuropa's together, against counts that can be read off below."""

import runpy
from pathlib import Path

import pytest
from virtuoso_server import GRAPH_STORE, LOGIN, differences

from redolent import KnowledgeGraph, Settings
from redolent.graph.terms import PROLOGUE, shortened
from redolent.query.canned import query_files, read_query

SMELL_QUERIES = [
    name
    for name, path in query_files().items()
    if "origin" in read_query(path).parameters and not name.startswith("value")
]

# Model-written, in the shape of Odeuropa's dumps. Rose is olf:138, lily 92, flower 72 and tar 230.
WORKS = """BASE <http://data.odeuropa.eu/>
<source/old> rdfs:label "Herbal"@en, "Herbier"@fr ; schema:dateCreated <time/1650> ;
  schema:genre <genre/MED> ; schema:locationCreated <place/london> ; schema:author <actor/anon> .
<source/new> rdfs:label "Voyage"@en ; schema:dateCreated <time/1850> .
<source/undated> rdfs:label "Scraps"@en .
<time/1650> time:hasBeginning "1650"^^xsd:gYear . <time/1850> time:hasBeginning "1850"^^xsd:gYear .
<genre/MED> rdfs:label "Medicine"@en . <place/london> rdfs:label "London" .
<actor/anon> rdfs:label "Anon" .
"""
PARTS = """BASE <http://data.odeuropa.eu/>
<emission/1> od:F3_had_source olf:138, olf:92 ; crm:P7_took_place_at <place/1> ; od:F4_had_carrier olf:417 .
<place/1> rdfs:label "the garden" ; crm:P137_exemplifies space:27 .
<assignment/1> rdfs:label "most sweet"@en ; crm:P140_assigned_attribute_to <smell/1> ;
  crm:P141_assigned hedonic:11n ; crm:P2_has_type <attribute-type/hedonic> .
<emission/2> od:F3_had_source olf:138 .
<assignment/2> rdfs:label "Fragrant"@en ; crm:P140_assigned_attribute_to <smell/2> ;
  crm:P141_assigned <attribute/fragrant_en> .
plu:joy reo:readP27 <experience/1>, <experience/2> {| rdf:value 0.9 |} .
<emission/3> od:F3_had_source olf:230 .
<experience/3> crm:P14_carried_out_by <actor/dog> ; od:F6_evoked <thing/1> ; od:F5_involved_gesture gesture:1 .
<actor/dog> rdfs:label "the old dog" ; crm:P137_exemplifies nose:13 .
<thing/1> rdfs:label "The sea" .
<assignment/3> rdfs:label "strong"@en ; crm:P140_assigned_attribute_to <smell/3> ; crm:P141_assigned intensity:4 .
<emission/4> od:F3_had_source olf:230, <object/1> .
<object/1> rdfs:label "rope" .
"""
for n, work in enumerate(["old", "new", "new", "undated"], 1):
    PARTS += f"""
    <source/{work}> crm:P165_incorporates <fragment/{n}> ; crm:P67_refers_to <smell/{n}>, <emission/{n}> .
    <fragment/{n}> rdf:value "Passage {n}" ; schema:position {n} ;
      crm:P67_refers_to <smell/{n}>, <emission/{n}>, <experience/{n}> .
    <smell/{n}> a od:L11_Smell ; rdfs:label "odour" .
    <emission/{n}> a od:L12_Smell_Emission ; od:F1_generated <smell/{n}> .
    <experience/{n}> a od:L13_Olfactory_Experience ; od:F2_perceived <smell/{n}> ."""

# Twenty words, so one smell is 500 in 10,000.
OURS = "It was day. The sweet scent of roses and lilies made her laugh for joy. The tulips had no smell."

THEIRS = {
    "smell-sources": ("label smells documents", {("Rose", 2, 2), ("Lily", 1, 1), ("Tar", 2, 2)}),
    "smell-places": ("label smells", {("Garden", 1)}),
    "smell-mentions": (
        "label sentences",
        {("Rose", 2), ("Lily", 1), ("Tar", 2), ("Air", 1), ("Garden", 1)},
    ),
    "smell-sentences": (
        "id text",
        {
            ("Herbal", "Passage 1"),
            ("Voyage", "Passage 2"),
            ("Voyage", "Passage 3"),
            ("Scraps", "Passage 4"),
        },
    ),
    "smell-passages": ("position before after", {(n, None, None) for n in (1, 2, 3, 4)}),
    "smell-emotions": ("emotion sentences documents share", {("joy", 2, 2, 0.5)}),
    "smell-charge": ("kind sentences documents emotional", {("smell", 4, 3, 2)}),
    "smell-qualities": ("quality smells", {("sweet", 1), ("fragrant", 1), ("strong", 1)}),
    "source-qualities": ("quality scale smells", {("sweet", "hedonic", 1), ("fragrant", "", 1)}),
    "smell-perceivers": ("perceiver source smells", {("dog", "tar", 1)}),
    "smell-evocations": ("source evokes smells", {("tar", "the sea", 1)}),
    "smell-gestures": ("label smells", {("Smelling", 1)}),
    "smell-carriers": ("carrier smells", {("air", 1)}),
    "smell-words": (
        "period word smells",
        {(1650, "odour", 1), (1850, "odour", 2), ("undated", "odour", 1)},
    ),
    "smells-by-period": (
        "period smells documents",
        {(1650, 1, 1), (1850, 2, 1), ("undated", 1, 1)},
    ),
    "smells-by-author": ("author smells documents", {("Anon", 1, 1), ("unknown", 3, 2)}),
    "source-emotions": ("label emotion smells", {("Rose", "joy", 2), ("Lily", "joy", 1)}),
    "sources-together": ("oneLabel otherLabel sentences", {("Rose", "Lily", 1)}),
    "sources-by-period": (
        "period label smells",
        {
            (1650, "Rose", 1),
            (1650, "Lily", 1),
            (1850, "Rose", 1),
            (1850, "Tar", 1),
            ("undated", "Tar", 1),
        },
    ),
    "sources-by-genre": (
        "genre label smells",
        {
            ("Medicine", "Rose", 1),
            ("Medicine", "Lily", 1),
            ("unknown", "Rose", 1),
            ("unknown", "Tar", 2),
        },
    ),
    "sources-by-place-written": (
        "written label smells",
        {
            ("London", "Rose", 1),
            ("London", "Lily", 1),
            ("unknown", "Rose", 1),
            ("unknown", "Tar", 2),
        },
    ),
    "sources-by-place": ("place label smells", {("garden", "Rose", 1), ("garden", "Lily", 1)}),
    "first-mentions": (
        "label first last firstIn smells",
        {
            ("Rose", 1650, 1850, "Herbal", 2),
            ("Lily", 1650, 1650, "Herbal", 1),
            ("Tar", 1850, 1850, "Voyage", 2),
        },
    ),
    "sources-appearing": ("label first smells earlierSmells", {("Tar", 1850, 1, 1)}),
    "sources-vanishing": ("label last laterSmells", {("Rose", 1850, 0), ("Tar", 1850, 0)}),
}


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    folder = tmp_path_factory.mktemp("both")
    files = {"docs.ttl": WORKS, "parts.ttl": PARTS, "again.ttl": WORKS + PARTS}
    for name, content in files.items():
        (folder / name).write_text(PROLOGUE + content)
    (folder / "a.txt").write_text(OURS)
    (folder / "m.csv").write_text("file,year,genre,place\na.txt,1812-1815,tale,Kassel")
    with KnowledgeGraph(folder / "kg") as kg:
        assert not kg.import_rdf([folder / name for name in files]).errors
        kg.ingest(folder / "a.txt", metadata=folder / "m.csv")
        yield kg


def cells(rows, columns):
    found = [tuple(row[name] for name in columns.split()) for row in rows]
    assert len(found) == len(set(found))
    return set(found)


def test_every_smell_query_has_counts_here():
    assert {*THEIRS, "source-families"} == set(SMELL_QUERIES)


@pytest.mark.parametrize("name", THEIRS)
def test_odeuropas_counts(both, name):
    columns, expected = THEIRS[name]
    rows = [row for row in both.query(name) if row["origin"] == "odeuropa"]
    assert cells(rows, columns) == expected
    assert rows == both.query(name, origin="odeuropa").rows
    assert all(row.get("per10kWords") is None for row in rows)


@pytest.mark.parametrize(
    ("name", "columns", "expected"),
    [
        ("smell-sources", "label smells per10kWords", {("Rose", 1, 500), ("Lily", 1, 500)}),
        (
            "sources-by-period",
            "period label per10kWords",
            {(1800, "Rose", 500), (1800, "Lily", 500)},
        ),
        (
            "sources-by-genre",
            "genre per10kWords label",
            {("tale", 500, "Rose"), ("tale", 500, "Lily")},
        ),
        ("sources-by-place-written", "written label", {("Kassel", "Rose"), ("Kassel", "Lily")}),
        ("smells-by-period", "period smells per10kWords", {(1800, 1, 500)}),
        ("source-qualities", "quality scale smells", {("sweet", "hedonic", 1)}),
        ("source-emotions", "label emotion", {("Rose", "joy"), ("Lily", "joy")}),
        ("sources-together", "oneLabel otherLabel sentences", {("Rose", "Lily", 1)}),
        ("first-mentions", "label first", {("Rose", 1812), ("Lily", 1812)}),
        ("smell-passages", "before after", {("It was day.", "The tulips had no smell.")}),
    ],
)
def test_our_counts(both, name, columns, expected):
    assert cells(both.query(name, origin="redolent"), columns) == expected


def test_a_smell_counts_once_under_each_ancestor(both):
    flowers = [row for row in both.query("source-families") if shortened(row["family"]) == "olf:72"]
    assert cells(flowers, "origin smells") == {("odeuropa", 2), ("redolent", 1)}


def test_parameters(both):
    assert cells(both.query("smells-by-period", years=1000), "origin period smells") == {
        ("odeuropa", 1000, 3),
        ("odeuropa", "undated", 1),
        ("redolent", 1000, 1),
    }
    vanished = both.query("sources-vanishing", **{"from": 1600, "until": 1700})
    assert cells(vanished, "label laterSmells") == {("Lily", 2)}
    assert cells(both.query("source-qualities", source="olf:230"), "quality") == {("strong",)}
    assert cells(both.query("smell-sources", document="Herbier"), "label") == {("Rose",), ("Lily",)}


def test_virtuoso_gives_the_same_rows(both, virtuoso):
    KnowledgeGraph(both.path, Settings(**LOGIN)).publish(virtuoso + GRAPH_STORE)
    assert differences(both, virtuoso + "sparql") == {}


def test_the_shared_blocks_are_in_step():
    synced = runpy.run_path(Path(__file__).parents[2] / "scripts/sync_queries.py")["synced"]
    for path in query_files().values():
        assert synced(path.read_text()) == path.read_text(), "run scripts/sync_queries.py"


def test_the_real_tales_and_dumps_both_answer(public_data, tmp_path):
    tales = public_data / "tales"
    smelling = [
        path
        for path in sorted(tales.glob("andersen/*.txt"))
        if path.read_text().count("fragran") > 2
    ]
    table = tmp_path / "m.csv"
    table.write_text("file,year\n" + "".join(f"{path.name},1872\n" for path in smelling))
    with KnowledgeGraph(tmp_path / "kg") as kg:
        assert not kg.import_files(public_data / "odeuropa/eokg").errors
        kg.ingest(smelling, metadata=table)
        for name in SMELL_QUERIES:
            assert {row["origin"] for row in kg.query(name)} == {"redolent", "odeuropa"}, name
