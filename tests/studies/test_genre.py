import random

import pytest

from redolent import InputError, Options

WORDS = {
    "gothic": "terror ghost murder castle midnight dungeon",
    "romance": "love kiss delight garden wedding letter",
}


def ingest(kg, write, labels):
    chance, rows = random.Random(0), ["file,genre,author"]
    for number, label in enumerate(labels):
        words = WORDS.get(label, WORDS["gothic"]).split()
        lines = ("There was {} and {} there.".format(*chance.sample(words, 2)) for _ in range(15))
        folder = write(f"books/{number}.txt", " ".join(lines)).parent
        rows.append(f"{number}.txt,{label},Author {number // 2}")
    kg.ingest(folder, Options(["sentiment"], "en"), metadata=write("m.csv", "\n".join(rows)))


def test_it_learns_and_keeps_predictions_apart_from_labels(kg, write, tmp_path):
    ingest(kg, write, ["gothic", "romance"] * 6 + ["Romance", "western", ""])
    result = kg.study("genre", tmp_path / "out", seeds=1, lexica=["built-in"])
    assert result["classes"] == {"gothic": 6, "romance": 7}
    assert result["nested"]["combined"]["author"]["f1"] > 0.85
    assert {row["depth"] for row in result["grid"]} == set(range(1, 16))
    assert result["doubts"][0]["document"] == "12.txt"
    assert result["predictions"] == {"14.txt": "gothic"}
    assert any("too few documents in western" in note for note in result["notes"])
    (row,) = kg.query("predicted-labels")
    assert (row["id"], row["predicted"]) == ("14.txt", "gothic") and row["probability"] > 0.5
    assert kg.select(f"ASK {{ <{row['work']}> <https://schema.org/genre> ?g }}").rows == [
        {"answer": False}
    ]
    assert "0.57" in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("labels", "cause"),
    [(["gothic"] * 4, "only one class"), (["gothic"] * 4 + ["romance"], r"too few .* romance \(1")],
)
def test_too_little_to_learn_from(kg, write, labels, cause):
    ingest(kg, write, labels)
    with pytest.raises(InputError, match=cause):
        kg.study("genre")
