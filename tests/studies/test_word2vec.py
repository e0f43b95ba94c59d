import numpy as np
import pytest

from redolent.studies.value_space import common_model, unit
from redolent.studies.word2vec import _WINDOW, _neighbours, _runs


def topical(words_a_topic):
    random = np.random.default_rng(0)
    return [
        [f"{topic}{word}" for word in random.integers(words_a_topic, size=9)]
        for topic in "abc" * 1_000
    ]


@pytest.mark.parametrize("words_a_topic", [3, 100])
def test_each_word_is_nearest_to_those_of_its_topic(words_a_topic):
    model = common_model([topical(words_a_topic)], 0)
    vectors, topics = unit(model.vectors), np.array([word[0] for word in model.rows])
    cosines, same = vectors @ vectors.T, topics == topics[:, None]
    assert cosines[same].min() > cosines[~same].max()


def test_a_seed_repeats_and_tuning_leaves_the_common_model_alone():
    sentences = topical(20)
    model, again = common_model([sentences], 1), common_model([sentences], 1)
    tuned = model.trained(sentences[:50], 1, np.random.default_rng(0))
    assert np.array_equal(model.vectors, again.vectors)
    assert not np.array_equal(model.vectors, tuned.vectors)


@pytest.mark.parametrize("sentences", [[], [[]], [["unknown"]]])
def test_nothing_is_learnt_from_no_known_words(sentences):
    model = common_model([[["rose", "sweet"]]], 0)
    tuned = model.trained(sentences, 3, np.random.default_rng(0))
    assert np.array_equal(model.vectors, tuned.vectors)


def test_neighbours_cross_runs_but_not_sentences():
    homes = np.repeat([0, 1, 2], [14, 20, 3])
    places = _runs(np.arange(len(homes)), -1)
    run, word, other = _neighbours(_runs(homes, -1), np.random.default_rng(0)).nonzero()
    pairs = set(zip(places[run, word + _WINDOW], places[run, other], strict=True))
    assert all(min(a, b) >= 0 and homes[a] == homes[b] for a, b in pairs)
    assert all(0 < abs(a - b) <= _WINDOW for a, b in pairs)
    assert {(15, 16), (16, 15), (36, 35)} <= pairs
