"""The shipped model, on sentences whose reading is beyond doubt."""

import pickle
import unicodedata

import pytest

from redolent import Options, annotate_text
from redolent.graph.terms import shortened
from redolent.layers.gestures import gestures
from redolent.layers.negation import is_negated
from redolent.vocab.linker import default_linker


def sentences(text, **options):
    return list(annotate_text(text, Options(**options)).sentences())


def linked(text):
    (sentence,) = sentences(text)
    spans = sentence["smell"]["spans"]
    return {(s["smell"], s["role"], shortened(s["concept"])) for s in spans if "concept" in s}


def test_the_shape_of_a_sentence():
    text = '😀 Well. "It smells of roses!" she cried.'
    first, second = sentences(text)
    assert first["smell"]["present"] is False
    assert (second["index"], second["start"], second["end"]) == (1, 8, len(text))
    found = [(s["role"], text[s["start"] : s["end"]]) for s in second["smell"]["spans"]]
    assert {("word", "smells"), ("source", "of roses")} <= set(found)
    assert sum(second["emotion"]["scores"].values()) == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The scent of lilies filled the garden.",
            {(0, "source", "olf:92"), (0, "place", "space:27")},
        ),
        ("It smelt of tar and tobacco.", {(0, "source", "olf:230"), (0, "source", "olf:227")}),
        (
            "She loved the scent of hay, but the stink of fish made her ill.",
            {(0, "source", "olf:87"), (1, "source", "olf:68")},
        ),
        (
            "There was a sweet scent of hay, and a strong stink of fish.",
            {
                (0, "quality", "hedonic:11n"),
                (0, "source", "olf:87"),
                (1, "quality", "intensity:4"),
                (1, "source", "olf:68"),
            },
        ),
        (
            "A ſweet ſmell of myrrhe and ſmoake aroſe.",
            {(0, "quality", "hedonic:11n"), (0, "source", "olf:103"), (0, "source", "olf:147")},
        ),
        ("It smelt of lilies.", {(0, "source", "olf:92")}),
        ("She smelt smoke.", {(0, "source", "olf:147")}),
        ("The dog smelt the cheese.", {(0, "perceiver", "nose:13"), (0, "source", "olf:32")}),
        ("The smell of the tar was not at all pleasant.", {(0, "source", "olf:230")}),
    ],
)
def test_parts_are_linked_to_their_own_smell(text, expected):
    assert linked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "She rose and smelt the bread.",
        "She rose, for there was a smell of smoke.",
        "The smell of smoke rose into the air.",
        "A sweet fragrance rose from the meadow.",
        "He could not bear the smell of onions.",
    ],
)
def test_a_verb_is_not_a_thing(text):
    (sentence,) = sentences(text)
    named = {text[m["start"] : m["end"]] for m in sentence["smell"]["mentions"]}
    assert named
    assert not named & {"rose", "bear"}


@pytest.mark.parametrize(
    "text",
    [
        "You are detestable!",
        "What an odious man he is.",
        "She picked a rose in the garden.",
        "They went to smelt iron in the hills.",
        "TENTH CHAPTER",
    ],
)
def test_no_smell(text):
    assert not sentences(text)[0]["smell"]["present"]


@pytest.mark.parametrize(
    ("text", "emotion"),
    [
        ("She laughed and danced for joy.", "joy"),
        ("He trembled with terror.", "fear"),
        ("The poor child wept bitterly.", "sadness"),
        ("The king flew into a furious rage.", "anger"),
        ("They were all astonished.", "surprise"),
        ("What a nasty, disgusting creature!", "disgust"),
        ("He walked to the mill on Tuesday.", "neutral"),
        ("The scent of lavender made her weep for her dead mother.", "sadness"),
    ],
)
def test_emotions(text, emotion):
    assert sentences(text)[0]["emotion"]["label"] == emotion


def test_an_apostrophe_does_not_break_a_span():
    text = '"I smell man\'s flesh," said he; "all is not right here."'
    spans = sentences(text)[0]["smell"]["spans"]
    assert [text[s["start"] : s["end"]] for s in spans if s["role"] == "source"] == ["man's flesh"]


@pytest.mark.parametrize("clauses", [8, 12, 13, 90])
def test_nothing_is_cut_off(clauses):
    text = "They walked on past the mill and over the hill, " * clauses + "and it smelt of roses."
    assert (0, "source", "olf:138") in linked(text)


def test_scores_depend_on_the_sentence_alone():
    sentence = "“The café smelt of coffee,” she said, and she didn’t smile."

    def scores(text):
        found = sentences(text)[-1]
        return found["emotion"]["scores"], found["smell"]["score"]

    straight = sentence.translate(str.maketrans("“”’", '""\''))
    forms = ["Murder! Fire! " * 30 + sentence, sentence.replace(" ", "\n", 3), straight]
    assert all(
        scores(f) == scores(sentence) for f in [*forms, unicodedata.normalize("NFD", sentence)]
    )


def test_only_the_layers_that_ran_have_keys():
    assert "emotion" not in sentences("It stank.", layers=["smell"])[0]
    german = sentences("Es war einmal ein Müller, und der Duft der Rosen war ihm sehr lieb.")[0]
    assert not {"smell", "emotion"} & german.keys()


def test_a_record_can_be_pickled_and_stored():
    record = annotate_text("It smelt of tar.")
    assert pickle.loads(pickle.dumps(record)) == record == type(record).from_json(record.to_json())


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("It had no [smell].", True),
        ("It was without any particular [odour].", True),
        ("He couldn’t [smell] the roses.", True),
        ("She [smelt] nothing.", True),
        ("a [scentless] flower", True),
        ("He could not bear the [smell].", False),
        ("It [smelt] of nothing but tar.", False),
        ("No rose ever [smelt] so sweet.", False),
        ("There was no mistaking the [smell].", False),
        ("No, it [smells].", False),
        ("Without warning a [smell] of sulphur filled the room.", False),
        ("Without a word he [smelt] the rose.", False),
        ("She had no money yet [smelt] of musk.", False),
        ("There is no [smell] like the smell of new bread.", False),
        ("It has no colour, taste, or [smell].", True),
        ("It was without a [smell].", True),
        ("The tulip does not possess any [scent].", True),
        ("The tulip has no [scent] such as the rose has.", True),
        ("It [smelt] of neither roses nor lilies.", True),
        ('"Does it not [smell] delicious?"', False),
        ("It does not [smell].", True),
        ("There was no [smell] of smoke so he slept.", True),
        ("The [scent] of no small number of roses.", False),
    ],
)
def test_negation(text, negated):
    start, end = text.index("["), text.index("]") - 1
    assert is_negated(text.replace("[", "").replace("]", ""), start, end) is negated


@pytest.mark.parametrize(
    "text", ["It smelt not of smoke but of roses.", "There was no smell of smoke, only of roses."]
)
def test_a_contrast_escapes_the_denial(text):
    spans = sentences(text)[0]["smell"]["spans"]
    affirmed = {shortened(s["concept"]) for s in spans if "concept" in s and not s.get("negated")}
    assert affirmed == {"olf:138"}


def test_a_word_can_have_two_roles():
    text = "She gathered the fragrant herbs."
    spans = sentences(text)[0]["smell"]["spans"]
    assert {s["role"] for s in spans if text[s["start"] : s["end"]] == "fragrant"} == {
        "word",
        "quality",
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He held his\nnose at the stink.", ["gesture:2"]),
        ("She pressed a handkerchief to her nose, and fainted.", ["gesture:14", "gesture:20"]),
        ("He put his hand to his nose and sniffed.", ["gesture:24", "gesture:1"]),
        ("She nearly fainted, and did not hold her nose.", []),
        ("He held his nose high. It did not smell at all.", []),
    ],
)
def test_gestures(text, expected):
    assert [
        shortened(concept) for _, concept in gestures(text, (0, len(text)), default_linker())
    ] == expected


def test_the_arc_follows_the_story():
    story = (
        "She laughed for joy. " * 5 + "He walked to the mill. " * 9 + "She wept in despair. " * 5
    )
    felt = [sentence["emotion"] for sentence in sentences(story)]
    assert felt[0]["valence"] > felt[5]["valence"] > felt[9]["valence"] > felt[-1]["valence"]
    assert felt[0]["valence"] > 0.3 > -0.3 > felt[-1]["valence"]
    assert felt[0]["arousal"] > felt[9]["arousal"]
