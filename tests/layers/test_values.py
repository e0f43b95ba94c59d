import csv
import io

import pytest

from redolent import InputError, Options, annotate_text
from redolent.vocab.values import values

VAST = "http://platform.vast-project.eu/ontology#"
TEXT = (
    "The miller woke at dawn. He had deceived his brother and cheated him of the mill.\n"
    "She said, “It is\nonly a stone.” Then the snow fell. Then the snow fell."
)


def tags(text):
    sentences = annotate_text(text, Options(["values"], "en")).sentences()
    return [(t["concept"].removeprefix(VAST), t["pole"]) for s in sentences for t in s["values"]]


def passages(kg, **parameters):
    return [(r["label"], r["pole"], r["by"]) for r in kg.query("value-passages", **parameters)]


def test_the_vocabulary_is_vasts(public_data):
    with (public_data / "vast/individuals.tsv").open() as lines:
        theirs = {row["iri"] for row in csv.DictReader(lines, delimiter="\t")}
    ours = {iri for iri in values().concepts if not iri.startswith("https://w3id.org/redolent/")}
    assert ours == theirs


def test_every_keyword_can_be_found_and_has_its_poles_and_links():
    known = values()
    keywords = {i: c for i, c in known.concepts.items() if "Keywords" in c["skos:inScheme"][0]}
    assert len(keywords) == 93
    assert {iri for c in known.detected for iri, _ in known.tags_for(c.iri)} == keywords.keys()
    assert {a for a, kind, _ in known.links if kind == "skos:broadMatch"} == keywords.keys()
    for concept in keywords.values():
        assert len(concept["rdl:pole"]) == 2 * (" vs " in concept.label)
        assert known.head(known.head(concept.iri)) == known.head(concept.iri)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She realized that the huntsman had deceived her, and that Snow-White was still alive.", [("Deceptiveness_vs_Honesty", "deceptiveness")]),
        ("She gave her only loaf to the hungry child.", [("Generosity", None), ("Generosity_vs_Greed", "generosity")]),
        ("She went into the garden and picked some beans.", []),
        ("He was not honest with anyone in the town.", []),
    ],
)  # fmt: skip
def test_tags(text, expected):
    assert tags(text) == expected


@pytest.fixture
def told(kg, write):
    kg.ingest(write("tales/mill.txt", TEXT), Options(language="en"))
    return kg


def test_experts_tags_hold_over_the_models_and_leave_smells_alone(told, write):
    assert passages(told) == [("Deceptiveness vs Honesty", "deceptiveness", "redolent")]
    table = write(
        "experts.csv",
        "Document;Value;Pole;Text;Start;Annotator\r\n"
        "mill.txt;loyalty_vs_disloyalty;Disloyalty;cheated him of the mill. She said;;A\r\n"
        'mill;Truth;;"""It is only a stone.""";;A\r\n'
        "mill.txt;Peace;;Then the snow fell;140;A\r\n",
    )
    for _ in range(2):
        assert not told.import_files(table).errors
    assert sorted(passages(told)) == [
        *[("Loyalty vs Disloyalty", "disloyalty", "people")] * 2,
        ("Peace", "", "people"),
        ("Truth", "", "people"),
    ]
    assert told.select("ASK { ?t <https://w3id.org/redolent/ns#supersededValue> ?v }").rows[0][
        "answer"
    ]
    assert [r["origin"] for r in told.query("smells-by-period")] == ["redolent"]
    file = io.BytesIO()
    told.export(file, "csv")
    cells = [row["values"] for row in csv.DictReader(io.StringIO(file.getvalue().decode()))]
    assert cells[-2:] == ["", VAST + "Peace"]
    told.import_files(write("experts.csv", "document,value,start,end\nmill.txt,Diligence,0,24\n"))
    assert [by for *_, by in passages(told)] == ["people", "redolent"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("nosuch.txt,Peace,dawn,,", "no document 'nosuch.txt'"),
        ("mill.txt,Pace,dawn,,", "'Pace' is none of VAST's"),
        ("mill.txt,Peace,dusk,,", "does not have the words"),
        ("mill.txt,Peace,mille,,", "does not have the words"),
        ("mill.txt,Peace,snow,,", "occurs 2 times"),
        ("mill.txt,Peace,,5,900", "marks no words"),
    ],
)
def test_a_wrong_row_refuses_the_table(told, write, row, cause):
    table = write("t.csv", f"document,value,text,start,end\nmill.txt,Truth,stone,,\n{row}\n")
    (error,) = told.import_files(table).errors
    assert "line 3" in error and cause in error
    assert passages(told, origin="people") == []


def test_webanno_values(kg, write):
    rows = "1-1\t0-2\tBe\tGood vs Evil[1]\n1-2\t3-7\tgood\tGood vs Evil[1]\n1-3\t7-8\t.\t_\n"
    file = write("a.tsv", f"#FORMAT=WebAnno TSV 3.3\n#T_SP=custom.Span|label\n\n\n{rows}")
    assert not kg.import_files(file).errors
    assert passages(kg) == [("Good vs Evil", "", "people")]
    assert kg.query("smells-by-period").rows == []


def test_merged_keywords_count_a_sentence_once(kg, write):
    text = "The room smelt of roses. She gave her only loaf to the hungry child."
    kg.ingest(write("a/a.txt", text), Options(language="en"))

    def counts(**parameters):
        rows = kg.query("values-by-collection", **parameters)
        return [(r["label"], r["sentences"], r["per10kWords"]) for r in rows]

    assert counts() == [("Generosity", 1, 714.29), ("Generosity vs Greed", 1, 714.29)]
    assert counts(merge=True, value="generosity") == [("Generosity vs Greed", 1, 714.29)]
    assert counts(value="vast:Power-Resources") == [("Generosity vs Greed", 1, 714.29)]
    (row,) = kg.query("value-smells", value="Generosity")
    assert (row["smells"], row["sources"]) == (1, "Rose")
    assert kg.query("value-smells", within=0).rows == []
    assert kg.query("value-emotions", value="Generosity").rows[0]["sentences"] == 1
    with pytest.raises(InputError, match="makes 1 group"):
        kg.study("values")
