import io
import json
import random

import pytest
import requests
from lxml import etree

from redolent import InputError, KnowledgeGraph, Options, annotate, annotate_text, assets

LRC = """[ti:Rain][ar:Nobody]\r\n[offset:+500]\r\n[00:12.50][01:02.50]I weep alone in grief\r
[Chorus]\r\n[00:20.00]<00:20.00>We dance <00:21.00>with joy\r\n[00:30.00]\r\n"""
SCHEME = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:x:sea> a skos:Concept ; skos:prefLabel "Nautical"@en, "Náutico"@es ; skos:altLabel "ship", "sail" .
<urn:x:odd> a skos:Concept ; skos:prefLabel "Zzyzx" ."""


@pytest.fixture(scope="module")
def series(tmp_path_factory):
    with KnowledgeGraph(tmp_path_factory.mktemp("tv") / "kg") as kg:
        assert len(kg.ingest(assets.SAMPLES / "synopses.xml", Options(["moods"])).added) == 24
        yield kg


def test_lrc_keeps_its_times_and_lines(write):
    (record,) = annotate(write("a.lrc", LRC), Options(["moods"], "en"))
    lines = list(record.sentences())
    assert [(line["time"], line["text"]) for line in lines] == [
        (12.0, "I weep alone in grief"),
        (19.5, "We dance with joy"),
        (62.0, "I weep alone in grief"),
    ]
    assert (record.document.metadata.title, record.document.metadata.author) == ("Rain", "Nobody")
    assert [max(line["moods"], key=line["moods"].get) for line in lines[:2]] == ["sad", "happy"]
    assert (len(lines[0]["moods"]), len(lines[0]["atmosphere"])) == (12, 53)
    assert lines[0]["moods"] == lines[2]["moods"]


def test_a_users_scheme_is_scored_and_published(kg, write):
    options = Options(["moods"], "en", markers=write("own.ttl", SCHEME))
    files = [write("a/sea.txt", "The ship sailed out."), write("a/cake.txt", "She baked a cake.")]
    kg.ingest(files, options)
    assert kg.recommend(moods="nautical").rows[0]["id"] == "sea.txt"
    rows = kg.query("document-moods", document="sea.txt")
    assert next(row["marker"] for row in rows if row["kind"] == "markers") == "urn:x:sea"


def test_lsa_never_gives_a_missing_marker_a_zero(cli, write, tmp_path):
    chance = random.Random(0)
    topics = ["joyful delight sun dance song smile", "sorrow grief tear tomb rain weep"]
    topics += ["ship sail sea wave mast harbour", "bread oven flour cake salt butter"]
    lines = [" ".join(chance.choices(t.split(), k=12)).capitalize() + "." for t in topics * 20]
    write("corpus/a.txt", " ".join(lines))
    assert "too few for 300 dimensions" in cli("space", "corpus").stderr
    assert cli("space", "corpus", "--dimensions", "3").returncode == 0
    given = "--layers", "moods", "--space", "space.npz", "--markers", write("own.ttl", SCHEME)
    done = cli("annotate", write("b.txt", "The rain fell on the tomb."), "--lang", "en", *given)
    line = json.loads(done.stdout)
    assert line["moods"]["sad"] > 0.9 and line["moods"]["happy"] == 0
    assert "angry" not in line["moods"] and list(line["markers"]) == ["nautical"]
    assert "Zzyzx" in done.stderr and "not scored" in done.stderr
    with pytest.raises(InputError, match="not a space"):
        annotate_text("It rained.", Options(space=tmp_path / "b.txt"))


def test_series_come_apart(series, tmp_path):
    result = series.study("moods", tmp_path)
    profiles = {name: group["profile"] for name, group in result["groups"].items()}
    tops = {name: max(own["moods"], key=own["moods"].get) for name, own in profiles.items()}
    assert tops == {"Flat Broke": "funny", "Wharf Road": "sad", "The Far Signal": "dark"}
    assert result["agreement"]["auc"] > 0.7
    assert "<img" in (tmp_path / "report.html").read_text()


def test_recommending_by_each_interface(series, cli, serve):
    rows = series.recommend(["Wharf Road 2", "Wharf Road 5"], limit=2).rows
    assert all("Wharf Road" in row["title"] and "sad" in row["reason"] for row in rows)
    assert not {"Wharf Road 2", "Wharf Road 5"} & {row["title"] for row in rows}
    liked = "--like", "Wharf Road 2", "--like", "Wharf Road 5", "--limit", 2
    done = cli("recommend", "--store", series.path, *liked, "--format", "json")
    assert json.loads(done.stdout) == rows
    address = serve(series.path) + "api/recommend"
    assert requests.get(address, {"like": liked[1:4:2], "limit": 2}).json() == rows
    assert requests.get(address, {"mood": "sleepy"}).status_code == 400
    for row in (
        series.query("recommend-like", like="Wharf Road 2|Wharf Road 5").rows[0],
        series.query("recommend-moods", moods="Sad, angry").rows[0],
    ):
        assert "Wharf Road" in row["title"] and "sad" in row["reason"]
    with pytest.raises(InputError, match="no document 'Nothing'"):
        series.recommend("Nothing")


def test_predicted_atmosphere_is_exported(series):
    file = io.BytesIO()
    series.export(file, "tva")
    root = etree.fromstring(file.getvalue())
    path = "//*[@programId='crid://example.org/far-signal/1']//*[local-name()='Genre']/@href"
    assert "urn:tva:metadata:cs:AtmosphereCS:2002:8.47" in root.xpath(path)
