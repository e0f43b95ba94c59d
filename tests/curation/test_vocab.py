import io
import shutil

import openpyxl
import pytest
import requests

from redolent import InputError, KnowledgeGraph, Options
from redolent.curation import relinking

TEXT = (
    "The boat smelt of birch tar. The room smelt of roses. The hut smelt of tar. "
    "He showed great thrift in all things. The ship sailed out on the waves."
)
SHEET = "Label;Parent;Synonyms;QID\r\nbirch tar;Tar;birch pitch, =dagget;Q1\r\n"
PREFIXES = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/v/> .
@prefix olf: <http://data.odeuropa.eu/vocabulary/olfactory-objects/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix od: <http://data.odeuropa.eu/ontology/> .
@prefix crm: <http://erlangen-crm.org/current/> .
"""
needs_java = pytest.mark.skipif(not shutil.which("java"), reason="the reasoner needs Java")


@pytest.fixture
def kg(kg, write):
    kg.ingest(write("texts/a.txt", TEXT), Options(language="en"))
    return kg


def dump(kg):
    file = io.BytesIO()
    kg.export(file, "nq")
    everything = kg.select("SELECT * { ?s ?p ?o }").to_csv()
    return sorted(file.getvalue().splitlines()), sorted(everything.splitlines())


def sources(kg, query="smell-sources"):
    return {row["label"]: row["smells"] for row in kg.query(query)}


def test_a_concept_is_found_counted_under_its_parent_and_reverted(kg, write):
    before, sheet = dump(kg), write("new.csv", SHEET)
    preview = kg.vocab.add(sheet, dry_run=True).passages
    assert {(r["change"], r["label"]) for r in preview} == {
        ("gains", "birch tar"),
        ("loses", "Tar"),
    }
    assert dump(kg) == before
    assert kg.vocab.add(sheet, by="A curator").passages == preview
    assert sources(kg) == {"birch tar": 1, "Rose": 1, "Tar": 1}
    assert sources(kg, "source-families")["Tar"] == 2
    assert kg.vocab.add(sheet).revision is None
    assert [(r["who"], r["what"]) for r in kg.vocab.history()] == [("A curator", "add new.csv")]
    kg.vocab.revert()
    assert dump(kg) == before


def test_it_holds_for_later_texts_and_moves_with_the_base(kg, write):
    kg.vocab.add(write("new.csv", SHEET))
    kg.rebase("https://example.org/kg/")
    kg.ingest(write("texts/b.txt", "The shed smelt of birch pitch."), Options(language="en"))
    assert sources(kg)["birch tar"] == 2
    assert kg.vocab.search("DAGG").rows[0]["concept"].startswith("https://example.org/kg/concept/")


def test_values_and_moods_need_no_code(kg, write):
    before = dump(kg)
    kg.vocab.add(
        write(
            "new.csv",
            "label,parent,scheme,synonyms\nThrift,Diligence,,\nNautical,,moods,ship|sail\n",
        )
    )
    (row,) = kg.query("value-passages", value="Diligence")
    assert (row["label"], row["text"]) == ("Thrift", "He showed great thrift in all things.")
    assert "nautical" in [row["mood"] for row in kg.query("document-moods")]
    assert kg.ingest(write("texts/a.txt", TEXT), Options(language="en")).unchanged
    kg.vocab.revert(0)
    assert dump(kg) == before


def test_upstream_concepts_gain_and_lose_labels_and_items(kg, write):
    kg.vocab.add(
        write(
            "a.csv",
            "id,synonyms,suppress labels,suppress qids\nolf:138,birch tar,,Q34687\nolf:230,,tar,\n",
        )
    )
    assert sources(kg) == {"Rose": 2}
    assert not any("sameAs" in row["property"] for row in kg.vocab.show("olf:138"))
    assert (
        kg.select(
            "SELECT * { ?c <http://www.w3.org/2002/07/owl#sameAs> <http://www.wikidata.org/entity/Q34687> }"
        ).rows
        == []
    )


def test_a_deprecated_concept_gives_way(kg, write):
    kg.vocab.add(write("new.csv", SHEET))
    kg.vocab.deprecate("birch tar", "Rose")
    assert sources(kg) == {"Rose": 2, "Tar": 1}
    with pytest.raises(InputError, match="not a concept in use"):
        kg.vocab.deprecate("olf:138", "birch tar")


@pytest.mark.parametrize("format", ["csv", "xlsx", "ttl"])
def test_an_export_comes_back_whole(kg, write, tmp_path, format):
    turtle = """:a a skos:Concept ; skos:prefLabel "=tar, birch"@en, "Birkenteer"@de ; skos:broader olf:230 ;
        skos:altLabel "a|b"@en, "one; two"@en ; skos:definition "Two\\nlines"@en ; :note [ :n 1 ] ;
        owl:sameAs <http://www.wikidata.org/entity/Q1>, :b . olf:138 skos:altLabel "eglantine, wild"@en ."""
    kg.vocab.add(write("a.ttl", PREFIXES + turtle))
    content = kg.vocab.export(format)
    other = KnowledgeGraph(tmp_path / "other")
    other.vocab.add((f"sheet.{format}", content))
    assert other.vocab.export("nt") == kg.vocab.export("nt")
    assert kg.vocab.diff((f"all.{format}", kg.vocab.export(format, "olf"))).rows == []
    if format == "xlsx":
        cells = [cell for row in openpyxl.load_workbook(io.BytesIO(content)).active for cell in row]
        assert "f" not in {cell.data_type for cell in cells}
    assert b',"=' not in content


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ttl", ':a skos:prefLabel "x" ; skos:broader :b . :b skos:prefLabel "y" ; skos:broader :a .', "own ancestor"),
        ("a.ttl", ':a skos:prefLabel "xa"@en, "xb"@en ; skos:broader olf:230 .', "two preferred labels"),
        ("a.ttl", ':a skos:prefLabel "xa" ; skos:broader :none .', "does not exist"),
        ("a.ttl", ':a skos:prefLabel "xa" ; skos:broader "Tar" .', "given as text"),
        ("a.ttl", 'olf:9999 skos:prefLabel "xa" ; skos:broader olf:230 .', "another project's namespace"),
        ("a.csv", "label,parent\nroses,Tar\n", r"line 2 .* shares the label 'roses' with 'Rose'"),
        ("a.csv", "label,parent\nxa,Tarr\n", "line 2: no concept is called 'Tarr'"),
        ("a.csv", "label,parent,qid\nxa,Tar,12\n", "line 2: '12' is no QID"),
        ("a.tsv", "subject_id\tpredicate_id\tobject_id\nolf:230\tskos:exactMatch\tzz:1\n", "line 2: object_id needs a prefix"),
        pytest.param("a.ttl", ":A a owl:Class ; owl:disjointWith :B . :B a owl:Class . :x a :A, :B .", "which are disjoint", marks=needs_java),
        pytest.param("a.ttl", ":A a owl:Class ; owl:disjointWith :B ; rdfs:subClassOf :B . :B a owl:Class .", "nothing can be", marks=needs_java),
    ],
)  # fmt: skip
def test_a_faulty_extension_is_refused(kg, write, name, content, cause):
    version = kg.status().version
    with pytest.raises(InputError, match=cause):
        kg.vocab.add(write(name, PREFIXES * name.endswith("ttl") + content))
    assert kg.status().version == version


def test_warnings(kg, write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    turtle = ':a skos:prefLabel "Laboratories" ; skos:broader olf:230 . :A rdfs:subClassOf :B .'
    problems = kg.vocab.check(write("a.ttl", PREFIXES + turtle))
    assert {row["severity"] for row in problems} == {"warning"}
    assert "in another scheme" in problems.to_csv() and "Java" in problems.to_csv()


def test_an_interrupted_change_leaves_nothing(kg, write, monkeypatch):
    before = dump(kg)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(relinking, "publish", lambda *_, **__: 1 / 0)
        kg.vocab.add(write("new.csv", SHEET))
    assert dump(kg) == before and kg.vocab.history().rows == []
    assert kg.vocab.add(write("new.csv", SHEET)).revision == 1


def test_owl_xml_as_protege_saves_it(kg, write):
    owl = """<?xml version="1.0"?><Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="https://example.org/v">
    <Import>http://127.0.0.1:9/never</Import><Prefix name="rdfs" IRI="http://www.w3.org/2000/01/rdf-schema#"/>
    <Declaration><Class IRI="#BirchTar"/></Declaration>
    <SubClassOf><Class IRI="#BirchTar"/><Class IRI="http://data.odeuropa.eu/vocabulary/olfactory-objects/230"/></SubClassOf>
    <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#BirchTar</IRI>
    <Literal>birch tar</Literal></AnnotationAssertion></Ontology>"""
    kg.vocab.add(write("a.owx", owl))
    assert sources(kg)["birch tar"] == 1


def test_suggestions_can_be_added(kg, write, cli):
    kg.ingest(write("texts/b.txt", "The hall smelt of linoleum. It smelt of old linoleum."))
    sheet = cli("vocab", "suggest", "--store", kg.path).stdout
    assert cli("vocab", "add", write("s.csv", sheet), "--store", kg.path).returncode == 0
    assert sources(kg)["linoleum"] == 2


def test_over_http(kg, serve):
    address, key = serve(kg.path, token="secret") + "api/", {"Authorization": "Bearer secret"}
    assert requests.post(address + "vocab/add?name=a.csv", SHEET).status_code == 401
    assert (
        requests.post(address + "vocab/add?name=a.csv", SHEET, headers=key).json()["revision"] == 1
    )
    assert (
        requests.get(address + "vocab/list?own=true", headers=key).json()[0]["label"] == "birch tar"
    )
    assert "/concept/birch-tar" in requests.post(address + "annotate", TEXT).text
    assert requests.get(address + "vocab/show?concept=none", headers=key).status_code == 400


def test_upstreams_own_files_load(kg, public_data):
    for file in sorted((public_data / "odeuropa/vocabularies").iterdir()):
        kg.vocab.add(file)
    assert sources(kg) == {"Rose": 1, "Tar": 2}


@needs_java
def test_our_module_is_consistent_with_theirs(kg, write, public_data):
    for file in ("odeuropa/ontology/odeuropa-ontology.owl", "vast/ontology.owx"):
        assert "error" not in [row["severity"] for row in kg.vocab.check(public_data / file)]
    wrong = write("a.ttl", PREFIXES + ":x a crm:E2_Temporal_Entity, crm:E39_Actor .")
    assert "disjoint" in kg.vocab.check(wrong).rows[0]["message"]
