import json
from dataclasses import replace

import pytest

from redolent import InputError, Options, annotate_text
from redolent.datasets import alm
from redolent.graph.terms import PROLOGUE
from redolent.training.experiment import Experiment, run_experiment
from redolent.training.protocols import PROTOCOLS


@pytest.fixture
def train(tiny_encoder, tmp_path, monkeypatch):
    def run(protocol, labelled, out, seeds=(1,)):
        small = replace(PROTOCOLS[protocol], split=lambda *_: (labelled * 16, labelled, labelled))
        monkeypatch.setitem(PROTOCOLS, protocol, small)
        experiment = Experiment(protocol, tiny_encoder, epochs=25, learning_rate=0.01)
        return run_experiment(tmp_path, tmp_path / out, experiment, seeds)

    return run


def test_a_users_classifiers_replace_ours_and_provenance_says_so(train, tmp_path, kg, write):
    # Labels that our model would never give.
    train("smell", [("It smelt of tar.", 0), ("She saw the roses.", 1)], "smell")
    result = train(
        "emotion", [("It smelt of tar.", 1), ("She saw the roses.", 2)], "emotion", (1, 2)
    )
    assert result["median"]["f1"] == 100
    assert result["saved"]["confusion"][1] == [0, 1, 0, 0, 0]
    assert json.loads((tmp_path / "emotion/result.json").read_text())["runs"] == result["runs"]

    options = Options(model=[tmp_path / "smell", tmp_path / "emotion"])
    found = list(annotate_text("It smelt of tar. She saw the roses.", options).sentences())
    assert [s["smell"]["present"] for s in found] == [False, True]
    assert [s["emotion"]["label"] for s in found] == ["fear", "sadness"]
    assert len(list(annotate_text("She saw the roses, " * 200, options).sentences())) == 1

    kg.ingest(write("t/a.txt", "It smelt of tar."), Options(model=tmp_path / "emotion"))
    own = "SELECT ?name { ?run rdl:layer/rdfs:label ?name ; prov:wasAssociatedWith/rdl:usersOwn true }"
    assert kg.select(PROLOGUE + own).rows == [{"name": "emotion"}]


def test_an_encoder_is_not_a_classifier(tiny_encoder):
    with pytest.raises(InputError, match="id2label"):
        annotate_text("It smelt.", Options(model=tiny_encoder))


def test_the_papers_splits(public_data):
    split = PROTOCOLS["emotion"].split
    assert [len(part) for part in split(public_data, 42)] == [965, 121, 121]
    assert split(public_data, 42) == split(public_data, 42) != split(public_data, 43)
    assert [label for _, label in alm.agreed(public_data)].count("happy") == 445
    train, development, test = PROTOCOLS["smell"].split(public_data, 42)
    assert len(test) == 650
    assert not set(train + development) & set(test)
