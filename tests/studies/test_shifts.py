import json
import random
import shutil

import numpy as np
import pytest

from redolent import InputError, KnowledgeGraph, Options
from redolent.studies.shuffling import Uses, compare, corrected

RIVER = ["They moored the boat at the muddy bank of the {}.", "Reeds grew on the bank of the {}."]
MONEY = ["The bank lent him money for the {}.", "She paid her wages into the bank for the {}."]
THINGS = "river stream farm house mill lake shop canal".split()
DEEDS = [
    "He deceived the {} and cheated his partner of the profit.",
    "The wicked and cruel man murdered the {} in his bed.",
    "She was honest, and told the {} nothing but the truth.",
    "The judge condemned the {} to a severe punishment.",
]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("studies"), random.Random(0)
    for group, senses in (("old", RIVER), ("<b>new", MONEY)):
        (folder / group).mkdir()
        for number in range(6):
            lines = [line.format(chance.choice(THINGS)) for line in senses * 2]
            lines += [line.format(chance.choice(["miller", "king", "cook"])) for line in DEEDS]
            lines += [f"The dog slept by the {chance.choice(THINGS)}." for _ in range(3)]
            (folder / group / f"{number}.txt").write_text(" ".join(lines))
    with KnowledgeGraph(folder / "kg") as kg:
        kg.ingest([folder / "old", folder / "<b>new"], Options(["values"], "en"))
    return folder


@pytest.fixture
def kg(made, tmp_path):
    with KnowledgeGraph(shutil.copytree(made / "kg", tmp_path / "kg")) as graph:
        yield graph


def test_a_change_of_sense_ranks_first_and_an_absent_word_says_so(kg, cli, tmp_path):
    words = "dog, bank,unicorn,vast:Punishment"
    done = cli("study", "shift", "--store", kg.path, "--words", words, "--out", "out")
    assert done.returncode == 0, done.stderr
    terms = json.loads((tmp_path / "out/result.json").read_text())["terms"]
    assert [t["term"] for t in terms if t["significant"]] == ["bank"] == [terms[0]["term"]]
    assert "too little evidence" in terms[-1]["note"]
    assert "[bank]" in terms[0]["passages"]["old"][0]["text"]
    assert "<b>" not in (tmp_path / "out/report.html").read_text()
    assert kg.query("shifts").rows[0]["term"] == "bank"


def test_the_values_study_repeats_and_goes_stale(kg, write, tmp_path):
    result = kg.study("values", tmp_path / "out", resamples=2, threshold=0.05)
    assert result == kg.study("values", resamples=2, threshold=0.05)
    assert not any(term["significant"] for term in result["terms"])
    page = (tmp_path / "out/report.html").read_text()
    assert "not from experts" in page and "<b>" not in page and "<img" in page
    links = sum(len(group["similarities"]) for group in result["groups"].values())
    assert len(kg.query("value-neighbours")) == 2 * links > 0
    assert {row["stale"] for row in kg.query("value-neighbours")} == {False}
    kg.ingest(write("elsewhere/a.txt", "It was night."))
    assert {row["stale"] for row in kg.query("value-neighbours")} == {True}


def test_withheld_words_are_not_published(kg):
    kg.study("shift")
    assert "bank" in [row["term"] for row in kg.query("shifts")]
    kg.set_rights("old", withhold_text=True)
    assert kg.query("shifts").rows == []
    assert all("concept" in term for term in kg.study("shift")["terms"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"by": "genre"}, "have no 'genre'"),
        ({"tags": "experts"}, "no value tags"),
        ({"threshold": 2}, "threshold"),
        ({"collections": ["none"]}, "no collection 'none'"),
        ({"colour": 1}, "no option 'colour'"),
    ],
)
def test_refusals(kg, options, cause):
    with pytest.raises(InputError, match=cause):
        kg.study("values", **options)


def test_quirks_of_documents_are_not_taken_for_shifts():
    chance, documents = np.random.default_rng(0), np.repeat(np.arange(12), 30)
    terms = []
    for number in range(30):
        vectors = 3 * chance.normal(size=(12, 8))[documents] + chance.normal(size=(360, 8))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        terms.append(
            compare(str(number), Uses(vectors[:, None], documents % 2, documents), "ab", 0)
        )
    assert not any(term["significant"] for term in corrected(terms))
