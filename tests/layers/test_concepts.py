import gzip
import re
import unicodedata

import pytest

from redolent import Options, annotate_text, assets
from redolent.evaluation.linking import linking_scores


def links(text, language="en"):
    sentences = annotate_text(text, Options(["concepts"], language)).sentences()
    return {text[c["start"] : c["end"]]: c["title"] for s in sentences for c in s["concepts"]}


@pytest.mark.parametrize(
    "text",
    [
        "She rose.",
        "He saw that it was so.",
        "Well, well, said he.",
        "I cannot bear it.",
        "Hans went away, and Rose followed Mr. Wolf.",
        "Rose laughed.",
        '"Come," said Paris, and Paris went.',
        "She knew it by heart, and went on foot.",
    ],
)
def test_nothing_links(text):
    assert links(text) == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hans went to the well and saw a bear.", {"well": "Well", "bear": "Bear"}),
        (
            "😀 The King feared the witch in the forest.",
            {"King": "King", "witch": "Witchcraft", "forest": "Forest"},
        ),
        (
            "The castle shone with gold and snow.",
            {"castle": "Castle", "gold": "Gold", "snow": "Snow"},
        ),
        (
            "The wolves broke a spinning-\nwheel in Denmark.",
            {"wolves": "Wolf", "spinning-\nwheel": "Spinning wheel", "Denmark": "Denmark"},
        ),
        ('"Not yet," said Death.', {"Death": "Death"}),
        ("He sat on the bank of the river.", {"bank": "Bank (geography)", "river": "River"}),
        ("She put her money in the bank.", {"money": "Money", "bank": "Bank"}),
    ],
)
def test_english(text, expected):
    assert links(text) == expected


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_spanish(form):
    text = "Vino doña Rosa, que se casa en México, con el vino y los corazones; está de pie en el jardín."
    found = links(unicodedata.normalize(form, text), "es")
    assert list(found.values()) == ["Mexico", "Wine", "Heart", "Garden"]


def test_the_layers_join_and_the_queries_count(kg, write):
    write(
        "t/a.txt",
        "It smelt of lilies, thyme and resin. Death took the frog, and the frog wept bitterly.",
    )
    kg.ingest(write("t/b.txt", "The frog laughed for joy in the house.").parent)
    joined = {
        row["label"]: (row["smells"], row["mentions"]) for row in kg.query("concepts-that-smell")
    }
    assert joined == dict.fromkeys(["Lily", "Thyme", "Resin"], (1, 1))
    topics = kg.query("document-concepts", document="a.txt").rows
    assert (topics[0]["label"], topics[0]["mentions"]) == ("Frog", 2)
    assert sum(row["salience"] for row in topics) == pytest.approx(1, abs=0.001)
    for concept in (
        "frog",
        "https://en.wikipedia.org/wiki/Frog",
        topics[0]["concept"],
        topics[0]["concept"].rpartition("/")[2],
    ):
        found = kg.query("concept-documents", concept=concept)
        assert {row["id"]: row["mentions"] for row in found} == {"a.txt": 2, "b.txt": 1}
    felt = {
        row["emotion"]: (row["sentences"], row["sentencesNamingIt"])
        for row in kg.query("concept-emotions")
    }
    assert felt == {"neutral": (1, 0), "sadness": (1, 1)}
    assert [(row["section"], row["sadness"]) for row in kg.query("concept-timeline")] == [
        (1, 0),
        (6, 1),
    ]
    assert {row["label"] for row in kg.query("concepts-near-smells")} == {
        "Lilium",
        "Thyme",
        "Resin",
    }


def test_no_qid_is_from_memory(public_data):
    sources = gzip.decompress((public_data / "linking/concepts.tsv.gz").read_bytes()).decode()
    known = set(re.findall(r"\bQ\d+", sources + (assets.VOCABULARIES / "odeuropa.tsv").read_text()))
    used = {
        qid
        for path in assets.MAPPINGS.glob("*")
        for qid in re.findall(r"wd:(Q\d+)", path.read_text())
    }
    assert len(used) > 800
    assert used <= known


def test_semeval(public_data):
    (score,) = linking_scores(public_data)
    assert score.precision >= 75
    assert score.recall >= 28
