"""Each canned query against figures worked out in Python from the annotations."""

from collections import Counter
from statistics import fmean

import pytest
import rdflib.plugins.sparql

from redolent import KnowledgeGraph, QueryError, Settings, annotate, assets
from redolent.graph.terms import PREFIXES
from redolent.layers.labels import EMOTIONS
from redolent.query.canned import CannedQuery, query_files

NEED_MORE_THAN_THE_SAMPLES = (
    *("predicted-labels", "recommend-like", "shifts", "value-neighbours"),
    "sources-appearing",
    "sources-vanishing",
    "source-qualities",
    "smell-evocations",
    "concept-documents",
    "concept-emotions",
    "concept-timeline",
)


@pytest.fixture(scope="module")
def samples(sample_store):
    with KnowledgeGraph(sample_store, Settings(allow_service=())) as kg:
        yield kg


@pytest.fixture(scope="module")
def texts():
    return {r.key.id: list(r.sentences()) for r in annotate(assets.SAMPLES / "texts")}


def everything(texts):
    return [sentence for text in texts.values() for sentence in text]


def labels(sentences):
    return Counter(sentence["emotion"]["label"] for sentence in sentences)


@pytest.mark.parametrize("name", query_files())
def test_it_is_plain_sparql_and_finds_something(samples, name):
    rdflib.plugins.sparql.prepareQuery(query_files()[name].read_text())
    # tests/remote has the one that calls Wikidata, against a loopback server.
    assert (
        name == "concepts-in-wikidata" or samples.query(name) or name in NEED_MORE_THAN_THE_SAMPLES
    )


@pytest.mark.parametrize(
    ("role", "count"), [("source", "smell-sources"), ("place", "smell-places")]
)
def test_sources_and_places(samples, texts, role, count):
    found = {
        (span["concept"], name, sentence["index"], span["smell"])
        for name, text in texts.items()
        for sentence in text
        for span in sentence["smell"]["spans"]
        if span["role"] in (role, "source") and "concept" in span and not span.get("negated")
        if role == "source" or span["concept"].startswith(PREFIXES["space"])
    }
    words = sum(len(sentence["text"].split()) for sentence in everything(texts))
    rows = samples.query(count).rows
    assert {row[role]: row["smells"] for row in rows} == Counter(each[0] for each in found)
    for row in rows:
        assert row["documents"] == len({each[1] for each in found if each[0] == row[role]})
        assert row["per10kWords"] == pytest.approx(1e4 * row["smells"] / words, abs=0.01)


def test_emotion_counts(samples, texts):
    sentences = everything(texts)
    smells = [sentence for sentence in sentences if sentence["smell"]["count"]]
    for name, chosen in (("emotion-distribution", sentences), ("smell-emotions", smells)):
        rows = samples.query(name).rows
        assert {row["emotion"]: row["sentences"] for row in rows} == labels(chosen)
        assert sum(row["share"] for row in rows) == pytest.approx(1, abs=0.001)
    smell, other = samples.query("smell-charge")
    assert (smell["sentences"], other["sentences"]) == (len(smells), len(sentences) - len(smells))
    assert smell["emotional"] == len(smells) - labels(smells)["neutral"]
    assert smell["emotional"] + other["emotional"] == len(sentences) - labels(sentences)["neutral"]


def test_dominant_and_top(samples, texts):
    rows = samples.query("dominant-emotions").rows
    assert len(rows) == len(texts)
    for row in rows:
        felt = {e: n for e, n in labels(texts[row["id"]]).items() if e != "neutral"}
        assert row["sentences"] == felt.get(row["dominant"]) == max(felt.values(), default=None)
    fearful = [row["id"] for row in rows if row["dominant"] == "fear"]
    assert [row["id"] for row in samples.query("dominant-emotions", emotion="fear")] == fearful
    assert samples.query("emotion-timeline", dominant="fear").rows[0]["documents"] == len(fearful)
    shares = sorted((labels(text)["fear"] / len(text) for text in texts.values()), reverse=True)
    top = samples.query("top-documents", emotion="fear", limit=2)
    assert [row["share"] for row in top] == pytest.approx(shares[:2], abs=1e-4)


@pytest.mark.parametrize("document", [None, "the-cellar.txt"])
def test_timeline(samples, texts, document):
    chosen = [texts[document]] if document else texts.values()
    rows = samples.query("emotion-timeline", **({"document": document} if document else {})).rows
    assert rows
    for row in rows:
        parts = [[s for s in t if s["index"] * 10 // len(t) + 1 == row["section"]] for t in chosen]
        for emotion in EMOTIONS:
            mean = fmean(labels(part)[emotion] / len(part) for part in parts if part)
            assert row[emotion] == pytest.approx(mean, abs=1e-4)


def test_a_concept_stands_for_its_narrower_ones(samples):
    def found(concept):
        return {row["sentence"] for row in samples.query("smell-sentences", source=concept)}

    assert set() < found("olf:138") < found(PREFIXES["olf"] + "72")
    assert samples.query("emotion-timeline", mentions="olf:138").rows[0]["documents"] == 2


@pytest.mark.parametrize("value", ['" } } #', "\\", "\\u0022 }", "x\n}", "nowhere"])
def test_a_value_is_only_ever_a_term(samples, value):
    assert not samples.query("smell-sources", collection=value)


@pytest.mark.parametrize(
    ("name", "parameters", "cause"),
    [
        ("smells", {}, "unknown query 'smells'"),
        ("smell-sources", {"colour": "red"}, "no parameter 'colour'"),
        ("smell-sources", {"limit": "-1"}, "limit must be a whole number"),
        ("top-documents", {"emotion": "glee"}, "not 'glee'"),
        ("smell-sources", {"origin": "ours"}, "origin must be one of"),
        ("smell-sentences", {"source": "a> } #"}, "source must be an IRI"),
    ],
)
def test_mistakes_are_named(samples, name, parameters, cause):
    with pytest.raises(QueryError, match=cause):
        samples.query(name, **parameters)


def test_only_real_values_clauses_are_filled():
    text = '# param n (integer): x\nASK { BIND ("VALUES ?n { 1 }" AS ?s) VALUES ?n { 10 } }'
    assert CannedQuery.parse("q", text).bind({"n": -2}) == text.replace("10", "-2")
