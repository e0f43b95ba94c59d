import random

import numpy as np
import pytest
import torch

from redolent import Options, annotate_text
from redolent.datasets import Example, alm, odeuropa, prose
from redolent.datasets.quarantine import Quarantine
from redolent.evaluation.metrics import emotion_scores, macro_f1
from redolent.evaluation.roles import role_scores
from redolent.layers.encoder import Encoder, load_encoder
from redolent.progress import silent
from redolent.training import curriculum, pipeline
from redolent.training.calibrate import calibrate
from redolent.training.correction import corrected_smells, without_smell
from redolent.training.fit import label
from redolent.training.lessons import Tokenised, gold_targets
from redolent.training.network import Network, pretrained
from redolent.training.recipe import Recipe

TEXTS = ["It smelt of tar.", "She wept, and the scent of hay came in.", "He walked home."]


def test_a_seed_gives_the_same_model(tiny_encoder, tmp_path, monkeypatch):
    labelled = [
        Example(TEXTS[0], smell=True, roles=(("word", 3, 8), ("source", 9, 15))),
        Example(TEXTS[1], emotion=(0, 0, 0, 0, 1, 0, 0)),
        Example(TEXTS[2], smell=False, nouns=((10, 14),)),
    ]
    lessons = curriculum.Curriculum(
        labelled, TEXTS * 30, labelled, frozenset(TEXTS[:1]), labelled[:1]
    )
    monkeypatch.setattr(pipeline, "gather", lambda *_: lessons)

    def version(name, seed):
        recipe = Recipe(seed, tiny_encoder, 1, 1, tiny_encoder, 2, trunk_layers=1, trunk_width=32)
        pipeline.train(tmp_path, tmp_path / name, recipe)
        return annotate_text(TEXTS[0], Options(model=tmp_path / name)).layers["smell"].version

    resumed_from_checkpoints = [version("a", 1), version("a", 1)][1]
    assert resumed_from_checkpoints == version("b", 1) != version("c", 2)


def test_the_export_computes_what_torch_does(tiny_encoder, tmp_path):
    encoder, tokenizer = pretrained(tiny_encoder)
    network = Network(encoder, trunk_layers=1)
    network.first_look.output.weight.data *= 8
    network.first_look.output.bias.data[0] = 20
    wanted = label([network], Tokenised(TEXTS, tokenizer, torch.device("cpu")), silent)
    pipeline.save_model(network, tokenizer, Recipe(), tmp_path)
    readings = Encoder(tmp_path).read(TEXTS)
    assert np.ptp(wanted.emotion) > 0.2
    assert np.allclose([reading.emotions for reading in readings], wanted.emotion, atol=0.02)
    assert np.allclose([reading.smell for reading in readings], wanted.smell, atol=0.005)


def test_outside_the_benchmark_a_smell_needs_a_smell_word():
    examples = [
        Example("An odious man.", smell=True, roles=(("word", 3, 9),)),
        Example("A sweet scent.", smell=True, roles=(("word", 8, 13),)),
        Example("Oil of cloves.", smell=True, roles=(("source", 0, 13),)),
    ]
    lessons = curriculum.Curriculum(
        [], [e.text for e in examples], [], frozenset(["Oil of cloves."]), []
    )
    assert corrected_smells(lessons, gold_targets(examples)).smell.tolist() == [0, 1, 1]
    assert without_smell("It smelt of a fragrant rose.") == "It looked of a fresh rose."


def test_quarantine_sees_through_splitting_and_punctuation():
    held = Quarantine(["The rose , he said , smelt far sweeter than it had before .", "Nat ."])
    assert "Aye! the ROSE, he said, smelt far sweeter than" in held
    assert "nat" in held
    assert "The rose, he said, was red." not in held


def test_no_test_sentence_is_taught(public_data, monkeypatch):
    tests = odeuropa.smell_sentences(public_data, "test") + alm.sentences(public_data, "test")
    planted = [example.text for example in random.Random(0).sample(tests, 300)]
    monkeypatch.setattr(prose, "other_sentences", lambda _: planted)
    lessons = curriculum.gather(public_data, Recipe(limit=1500))
    taught = [example.text for example in lessons.labelled + lessons.frames] + lessons.unlabelled

    def letters(text):
        return "".join(filter(str.isalnum, text.lower()))

    assert len(taught) > 20_000
    assert not {letters(example.text) for example in tests} & set(map(letters, taught)) - {""}


def test_metrics():
    assert macro_f1(np.array([0, 0, 1, 1]), np.array([0, 1, 1, 1])) == pytest.approx(
        73.333, abs=0.01
    )
    votes = [[0.5, 0.5, 0, 0, 0, 0, 0], [0, 0, 0, 0.75, 0, 0, 0.25], [0, 0, 0, 0, 0, 0, 1]]
    five, six = emotion_scores(votes, [[0.15, 0.15, 0.2, 0, 0, 0, 0.5]] * 3)
    assert (five.sentences, five.value, six.sentences, six.value) == (1, 100, 2, 33.33)


def test_calibration_silences_a_role_that_is_mostly_wrong(tiny_encoder):
    encoder, tokenizer = pretrained(tiny_encoder)
    network = Network(encoder, trunk_layers=1)
    network.smell.output.bias.data[:] = network.roles.bias.data[:] = 9
    calibrate(network, tokenizer, [Example(TEXTS[0], roles=(("word", 3, 8), ("source", 0, 15)))])
    tags = label([network], Tokenised(TEXTS[:1], tokenizer, torch.device("cpu")), silent).words
    assert (tags[:, :2] > 15).any(0).tolist() == [False, True]


def test_the_shipped_model_writes_no_role_that_is_mostly_wrong(public_data):
    scores = role_scores(odeuropa.frames(public_data, "test"), load_encoder())
    written = [score.precision for score in scores if score.name.endswith("in the graph")]
    assert len(written) == 10
    assert min(written) >= 50
