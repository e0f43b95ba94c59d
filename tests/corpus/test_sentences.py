import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redolent.corpus.sentences import split


def pieces(text, unit="sentence"):
    return [" ".join(text[start:end].split()) for start, end in split(text, unit)]


@pytest.mark.parametrize(
    "sentences",
    [
        ['"So what?" said Harry.', "He left."],
        ['"So what?" Harry said.', "He left."],
        ['"Who is there?" I asked.', '"Nobody."'],
        ['"Go away!"', 'Harry said, "I will not."'],
        ['"I came.', "I saw.", 'I went home," she said.'],
        ["“Is it true?” asked Mrs. Brown.", "“It is.”"],
        ["Mr. Darcy met Dr. J. R. Smith at St. Paul's.", "It rained."],
        ["It was No. 7, and it cost 3.50 in all.", '"So," said I.', "Then we left."],
        ["Alas! alas! what shall I do?", "He wept."],
        ["He waited . . . and waited.", "Nothing came..."],
        ["She bought pins, thread, etc. and went home.", "(It was late.)", "All slept."],
        ["it was dark outside.", "nobody came."],
    ],
)
def test_prose_splits_alike_wrapped_or_not(sentences):
    text = " ".join(sentences)
    assert pieces(text) == sentences
    assert pieces(textwrap.fill(text, 24, break_on_hyphens=False)) == sentences


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n \n\n"])
@pytest.mark.parametrize("title", ["THE GARDEN", "The Fox and the Cat", "CHAPTER II. The Storm"])
def test_a_title_stands_alone(title, gap):
    assert pieces(f"{title}{gap}It was night.") == [title, "It was night."]


def test_verse_belongs_to_the_sentence_that_leads_into_it():
    text = 'She sang,\n\n  "Rain on the roof,\n  And wind at the door."\n\nThen she slept.'
    assert pieces(text) == [
        'She sang, "Rain on the roof, And wind at the door."',
        "Then she slept.",
    ]


def test_a_sentence_crosses_a_stanza_break():
    assert pieces("  Open the door\n  I knocked at\n\n  Yesterday!") == [
        "Open the door I knocked at Yesterday!"
    ]


def test_lines():
    assert pieces(" One. Two\n\n three \n", "line") == ["One. Two", "three"]


@given(
    st.lists(
        st.sampled_from([*".!?…\"'“”—-,; \n\t\x0c\u2029_(", "Mr", "A", "b", "I", "\n\n", "😀"])
    ),
    st.sampled_from(["sentence", "line"]),
)
def test_every_visible_character_is_in_one_trimmed_sentence(parts, unit):
    text = "".join(parts)
    found = [text[start:end] for start, end in split(text, unit)]
    assert all(piece and piece == piece.strip() for piece in found)
    assert "".join("".join(found).split()) == "".join(text.split())
