"""WebAnno TSV from INCEpTION. The texts and their labels are model-written."""

import io
import re

import pyshacl
import pytest
from rdflib import Graph

from redolent import InputError
from redolent.corpus.webanno import read_webanno
from redolent.graph.terms import PROLOGUE
from redolent.graph.vocabularies import SHAPES

TEXT = "😀 The hound smelt old_tar and hay; it was very strong.\nThe roses had a sweet scent."
TSV = """#FORMAT=WebAnno TSV 3.3
#T_SP=custom.Span|label
#T_RL=custom.Relation|label|BT_custom.Span


#Text=😀 The hound smelt old\\_tar and hay\\; it was very strong.
1-1\t0-2\t😀\t_\t_\t_
1-2\t3-6\tThe\tPerceiver[1]\t_\t_
1-3\t7-12\thound\tPerceiver[1]\t_\t_
1-4\t13-18\tsmelt\tSmell\\_Word\t*|*|*\t1-2[1_0]|1-5.1|1-11[2_0]
1-5\t19-26\told\\_tar\t_\t_\t_
1-5.1\t23-26\ttar\tSmell\\_Source\t_\t_
1-6\t27-30\tand\t_\t_\t_
1-7\t31-34\thay\tRemark\t_\t_
1-8\t34-35\t\\;\t_\t_\t_
1-9\t36-38\tit\t_\t_\t_
1-10\t39-42\twas\t_\t_\t_
1-11\t43-47\tvery\tQuality[2]\t_\t_
1-12\t48-54\tstrong\tQuality[2]\t_\t_
1-13\t54-55\t.\t_\t_\t_

#Text=The roses had a sweet scent.
2-1\t56-59\tThe\t_\t_\t_
2-2\t60-65\troses\t_\t_\t_
2-3\t66-69\thad\t_\t_\t_
2-4\t70-71\ta\t_\t_\t_
2-5\t72-77\tsweet\t_\t_\t_
2-6\t78-83\tscent\t_\t_\t_
2-7\t83-84\t.\t_\t_\t_
"""


def sources(kg):
    return {(row["label"], row["origin"]) for row in kg.query("smell-sources")}


@pytest.mark.parametrize(
    "content", [TSV, "\ufeff" + TSV.replace("\n", "\t\r\n"), TSV.encode("utf-16")]
)
def test_offsets_are_code_points(write, content):
    found = read_webanno(write("a.tsv", content))
    assert found.text == TEXT.replace("\n", " ")
    words = [found.text[span.start : span.end] for span in found.spans]
    assert words == ["The hound", "smelt", "tar", "hay", "very strong"]
    assert found.relations == [(0, 1), (2, 1), (4, 1)]


def test_a_new_text_gets_peoples_smells_and_their_provenance(kg, write):
    notes = kg.import_files(write("team/a.tsv", TSV), annotator="The seminar").notes
    assert any("Remark" in note for note in notes)
    assert sources(kg) == {("Tar", "people")}
    assert kg.query("smell-perceivers").rows[0]["perceiver"] == "hunting dog"
    assert kg.query("smell-qualities").rows[0]["quality"] == "very strong"
    who = "SELECT ?who { ?smell a od:L11_Smell ; prov:wasGeneratedBy/prov:wasAssociatedWith/rdfs:label ?who }"
    assert kg.select(PROLOGUE + who).rows == [{"who": "The seminar"}]
    version = kg.status().version
    kg.import_files(write("team/a.tsv", TSV))
    assert kg.status().version == version
    kg.import_files(write("team/a.tsv", TSV.replace("\ttar\t", "\ttar\tQuality|")))
    assert len(kg.query("documents")) == 1


def test_people_supersede_the_model_and_outlast_an_edit(kg, write):
    text = write("texts/a.txt", TEXT)
    kg.ingest(text)
    assert ("Rose", "redolent") in sources(kg)
    kg.import_files(write("export/curated.tsv", TSV))
    assert (len(kg.query("documents")), sources(kg)) == (1, {("Tar", "people")})
    traced = """SELECT ?layer { ?span itsrdf:taIdentRef olf:138 ; rdl:describes ?smell .
      ?smell a rdl:SupersededSmell ; prov:wasGeneratedBy/rdl:layer/rdfs:label ?layer }"""
    assert kg.select(PROLOGUE + traced).rows == [{"layer": "smell"}]
    file = io.BytesIO()
    kg.export(file, "ttl")
    conforms, _, report = pyshacl.validate(
        Graph().parse(data=file.getvalue()), shacl_graph=Graph().parse(SHAPES)
    )
    assert conforms, report

    report = kg.ingest(write("texts/a.txt", "It smelt of lilies.\n\n" + TEXT))
    assert "annotations are kept" in report.notes[0]
    assert sources(kg) == {("Tar", "people"), ("Lily", "people")}
    kg.rebase("https://example.org/")
    where = "SELECT ?at { ?span itsrdf:taIdentRef olf:230 ; nif:beginIndex ?at ; rdl:describes/a od:L11_Smell }"
    assert kg.select(PROLOGUE + where).rows == [
        {"at": len("It smelt of lilies.\n\n") + TEXT.index("tar")}
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("file\ttitle\n", "not WebAnno TSV 3"),
        (TSV.replace("0-2\t", "0-1\t"), "line 7: '😀' is not as long"),
        (TSV.replace("56-59", "9000000-9000003"), "does not follow"),
        (TSV.replace("1-5.1|", "1-6|"), "names token 1-6"),
        (TSV[:-5], "fewer columns"),
        (TSV.split("#Text")[0], "no tokens"),
    ],
)
def test_faults_are_named(write, content, cause):
    with pytest.raises(InputError, match=cause):
        read_webanno(write("a.tsv", content))


def test_odeuropas_own_files(public_data, kg):
    files = sorted(public_data.glob("odeuropa/smell-frames/train/00*.tsv"))
    assert not kg.import_files(files).errors
    words = sum(span.label == "Smell_Word" for file in files for span in read_webanno(file).spans)
    marked = "SELECT (COUNT(*) AS ?n) { ?span rdl:role rdl:wordRole }"
    assert kg.select(PROLOGUE + marked).rows == [{"n": words}]


OTHER = TSV.replace("hound", "horse").replace("roses", "pinks")


def test_a_project_export_and_a_file_name_used_again(kg, write):
    for text, content in (("one.txt", TSV), ("two.txt", OTHER)):
        write(
            f"project/annotation/{text}/INITIAL_CAS.tsv",
            re.sub(r"(?m)^(\d\S+\t\S+\t\S+).*", r"\1\t_\t_\t_", content),
        )
        path = write(f"project/annotation/{text}/Anna.tsv", content)
    assert not kg.import_files(path.parents[2]).errors
    assert [(row["id"], row["smells"]) for row in kg.query("documents")] == [
        ("one.txt", 1),
        ("two.txt", 1),
    ]

    kg.ingest(write("t/a.txt", TEXT.replace("hound", "tiger").replace("roses", "herbs")))
    kg.import_files(
        write("down/admin.tsv", TSV.replace("hound", "tiger").replace("roses", "herbs"))
    )
    kg.import_files(
        write("down/admin.tsv", TSV.replace("hound", "camel").replace("roses", "weeds"))
    )
    assert kg.query("smell-sources", origin="people").rows[0]["documents"] == 4


def test_moved_sentences_keep_their_annotations_and_a_late_ingest_is_joined(kg, write):
    file = write("t/a.tsv", TSV)
    kg.import_files(file)
    kg.ingest(write("t/a.txt", TEXT))
    kg.import_files(file)
    kg.ingest(write("t/a.txt", "\n\n".join(reversed(TEXT.split("\n")))))
    assert (len(kg.query("documents")), sources(kg)) == (1, {("Tar", "people")})
