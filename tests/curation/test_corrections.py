import json

import pytest

from redolent import InputError, Options
from redolent.datasets.corrected import corrected

TEXT = "The room smelt of roses. He deceived the king and cheated him. The air was thick with tar."


@pytest.fixture
def kg(kg, write):
    kg.ingest(write("texts/a.txt", TEXT), Options(language="en"))
    return kg


def sources(kg):
    return [row["label"] for row in kg.query("smell-sources")]


def ask(kg, pattern):
    return kg.select(f"PREFIX rdl: <https://w3id.org/redolent/ns#> ASK {{ {pattern} }}").rows[0][
        "answer"
    ]


def test_smells(kg):
    kg.correct("relabel", "smell", "a.txt:0", "A", words="roses", label="Lavender")
    assert sources(kg) == ["Lavender"] and ask(kg, "?s rdl:superseded ?old")
    kg.correct("reject", "smell", "a.txt:0", "A")
    assert sources(kg) == [] and ask(kg, "?work rdl:smellCount 0")
    kg.correct("add", "smell", "a.txt:2", "A", words="thick", role="word")
    kg.correct("add", "smell", "a.txt:2", "A", words="tar", role="source")
    assert sources(kg) == ["Tar"] and ask(kg, "?work rdl:smellCount 1")


def test_emotions_values_and_concepts(kg):
    sentence = kg.query("value-passages").rows[0]["sentence"]
    kg.correct("relabel", "emotion", sentence, "A", label="fear")
    assert ask(
        kg, f"<{sentence}> rdl:emotion ?e . ?t rdl:tallyOf ?e FILTER STRENDS(STR(?e), 'fear')"
    )
    kg.correct("relabel", "values", sentence, "B", label="Good vs Evil", role="evil")
    assert [(r["label"], r["pole"], r["by"]) for r in kg.query("value-passages")] == [
        ("Good vs Evil", "evil", "people")
    ]
    kg.correct("reject", "concepts", "a.txt:0", "A", words="room")
    kg.correct("add", "concepts", "a.txt:2", "A", words="thick", label="Q180516")
    assert [r["mentions"] for r in kg.query("concept-documents", concept="Room")] == [1]
    assert ask(kg, f"?c rdl:corrects <{sentence}> ; rdl:formerClaim ?was")


def test_they_outlast_edits_of_the_text(kg, write):
    kg.correct("reject", "smell", "a.txt:0", "A")
    kg.ingest(write("texts/a.txt", "A new opening. " + TEXT))
    assert sources(kg) == []
    report = kg.ingest(write("texts/a.txt", TEXT.replace("room", "hall")))
    assert "corrections have changed" in report.notes[0]
    assert [row["holds"] for row in kg.corrections()] == [False] and ask(kg, "?c rdl:orphaned true")
    kg.ingest(write("texts/a.txt", TEXT))
    assert sources(kg) == []


def test_they_export_for_training(kg, cli, write):
    assert (
        cli("correct", "accept", "smell", "a.txt:0", "--by", "A", "--store", kg.path).returncode
        == 0
    )
    kg.correct("relabel", "emotion", "a.txt:1", "A", label="anger")
    lines = cli("corrections", "--format", "training", "--store", kg.path).stdout
    smell, emotion = corrected(str(write("c.jsonl", lines)))
    assert smell.smell and ("word", 9, 14) in smell.roles and emotion.emotion[0] == 1
    assert sources(kg) == ["Rose"] and json.loads(lines.split("\n")[1])["emotion"] == "anger"


@pytest.mark.parametrize(
    ("arguments", "details", "cause"),
    [
        (("reject", "smell", "a.txt:1", "A"), {}, "no smell annotation"),
        (("reject", "smell", "a.txt:9", "A"), {}, "no sentence"),
        (("reject", "smell", "a.txt:0", ""), {}, "say who"),
        (("add", "smell", "a.txt:0", "A"), {"words": "tulips", "role": "source"}, "0 times"),
        (("add", "smell", "a.txt:0", "A"), {"words": "room", "role": "place", "label": "olf:138"}, "not a concept that a place"),
        (("relabel", "emotion", "a.txt:0", "A"), {"label": "glee"}, "must be one of"),
    ],
)  # fmt: skip
def test_refusals(kg, arguments, details, cause):
    with pytest.raises(InputError, match=cause):
        kg.correct(*arguments, **details)
