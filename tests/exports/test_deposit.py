import csv
import gzip
import hashlib
import io
import json
import random

import pyarrow.parquet
import pytest
from rdflib import RDF, Dataset, Graph, URIRef
from rdflib.namespace import DCTERMS, VOID

from redolent import KnowledgeGraph, RedolentError
from redolent.exports import sorting
from redolent.graph.terms import PROLOGUE

LICENCE = "https://creativecommons.org/publicdomain/zero/1.0/"


def table(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_graph_is_sorted_described_and_the_same_each_time(store, tmp_path):
    kg, out = KnowledgeGraph(store), tmp_path / "out"
    assert "no licence is stated for samples" in kg.deposit(tmp_path / "bare").notes[0]
    kg.set_rights("samples", licence=LICENCE)
    assert kg.deposit(out).notes == kg.deposit(tmp_path / "again").notes == []
    for file in out.iterdir():
        assert file.read_bytes() == (tmp_path / "again" / file.name).read_bytes()

    lines = gzip.decompress((out / "graph.nq.gz").read_bytes()).splitlines(keepends=True)
    assert lines == sorted(set(lines))
    quads, void = Dataset(), Graph().parse(out / "void.ttl")
    quads.parse(data=b"".join(lines), format="nquads")
    described = quads.graph(URIRef(kg.status().base + ".well-known/void"))
    assert set(described) == set(void)
    triples = {quad[:3] for quad in quads.quads() if quad[3] != described.identifier}
    assert [count.toPython() for count in void.objects(None, VOID.triples)] == [len(triples)]
    assert (None, DCTERMS.license, URIRef(LICENCE)) in void
    assert (None, RDF.type, VOID.Dataset) in void
    versions = set(map(str, void.objects(None, URIRef("https://schema.org/softwareVersion"))))
    assert versions == {row["version"] for row in table(out, "layers")}

    package = json.loads((out / "datapackage.json").read_text())
    assert package["licenses"][0]["path"] == LICENCE
    assert len(package["resources"]) == len(list(out.iterdir())) - 1
    for each in package["resources"]:
        digest = hashlib.sha256((out / each["path"]).read_bytes()).hexdigest()
        assert each["hash"] == f"sha256:{digest}"
    with pytest.raises(RedolentError, match="new or empty"):
        kg.deposit(out)


@pytest.mark.parametrize(
    ("name", "columns", "pattern"),
    [
        ("documents", "work", "?work a rdl:Document"),
        ("sentences", "work sentence", "?work crm:P165_incorporates ?sentence"),
        ("concepts", "sentence concept", "[] rdl:mentionIn ?sentence ; itsrdf:taIdentRef ?concept"),
        ("values", "sentence concept", "[] oa:hasTarget ?sentence ; oa:hasBody ?concept"),
    ],
)
def test_a_table_says_what_the_graph_says(sample_store, tmp_path, name, columns, pattern):
    with KnowledgeGraph(sample_store) as kg:
        kg.deposit(tmp_path / "out")
        ours, graphs = (
            {tuple(row[column] for column in columns.split()) for row in rows}
            for rows in (
                table(tmp_path / "out", name),
                kg.select(f"{PROLOGUE} SELECT * {{ {pattern} }}"),
            )
        )
    assert ours and ours == graphs


def test_parquet_has_the_rows_of_csv_with_their_types(cli, sample_store, tmp_path):
    for format in ("csv", "parquet"):
        done = cli("export", "--store", sample_store, "--out", format, "--format", format)
        assert done.returncode == 0
    for file in (tmp_path / "parquet").glob("*.parquet"):
        assert pyarrow.parquet.read_table(file).num_rows == len(table(tmp_path / "csv", file.stem))
    first = pyarrow.parquet.read_table(tmp_path / "parquet/smells.parquet").to_pylist()[0]
    assert [type(first[name]) for name in ("start", "score", "negated")] == [int, float, bool]


def test_withheld_words_are_in_no_file(kg, write, tmp_path):
    kg.ingest(write("t/a.txt", "The zebra cake smelt of burnt quinces, and she was glad of it."))
    kg.set_rights("t", withhold_text=True)
    kg.deposit(out := tmp_path / "out")
    assert table(out, "smells")
    for file in out.iterdir():
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        assert not any(word in content for word in (b"zebra", b"burnt q", b"glad of it"))


def test_more_lines_than_memory_holds_are_sorted(monkeypatch):
    monkeypatch.setattr(sorting, "_RUN_BYTES", 500)
    chance = random.Random(0)
    lines = [f"{chance.random()}é\n".encode() for _ in range(2000)]
    whole, file = b"".join(lines), io.BytesIO()
    with sorting.LineSorter() as sorter:
        for start in range(0, len(whole), 37):
            sorter.write(whole[start : start + 37])
        sorter.write_to(file)
    assert file.getvalue() == b"".join(sorted(lines))
