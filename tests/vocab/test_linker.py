import re

import pytest

from redolent.graph.terms import shortened
from redolent.vocab.concepts import OBJECTS, PLACES, concepts
from redolent.vocab.linker import default_linker


def links(text, role="source"):
    """As if every word were a noun."""
    terms = default_linker().find(text, (0, len(text)), range(len(text)))
    return [(text[t.start : t.end], shortened(t.concept(role))) for t in terms if t.concept(role)]


def test_the_vocabularies_are_whole():
    schemes = [concept.scheme for concept in concepts()]
    assert (schemes.count(OBJECTS), schemes.count(PLACES)) == (685, 138)
    known = {concept.iri for concept in concepts()}
    assert all(parent in known for concept in concepts() for parent in concept.broader)
    assert sum(bool(c.wikidata) for c in concepts() if c.scheme == OBJECTS) == 469


def test_a_cigar_is_no_blueberry():
    cigar = next(concept for concept in concepts() if shortened(concept.iri) == "olf:39")
    assert sorted(map(shortened, cigar.broader)) == ["olf:481", "olf:554"]


@pytest.mark.parametrize(
    ("words", "concept"),
    [
        ("ROSES", "olf:138"),
        ("lilies", "olf:92"),
        ("lilies of the\nvalley", "olf:175"),
        ("wolves", "olf:513"),
        ("mice", "olf:509"),
        ("snuff-boxes", "olf:151"),
        ("snuffbox", "olf:151"),
        ("fouge\u0300re", "olf:253"),
        ("gardens", "space:27"),
        ("myrrhe", "olf:103"),
        ("ſmoake", "olf:147"),
        ("Lauender", "olf:415"),
        ("rofes", "olf:138"),
        ("garlicke", "olf:79"),
        ("ayre", "olf:417"),
    ],
)
def test_the_longest_term_links_in_any_form(words, concept):
    assert links(words) == [(words, concept)]


@pytest.mark.parametrize(
    "text",
    [
        "salt",
        "a stool",
        "Miss Lily",
        "then Rose",
        "a sea horse",
        "primrose",
        "loves",
        "ribs",
        "Kate",
        "a tare",
        "hopes",
    ],
)
def test_look_alikes_do_not_link(text):
    assert links(text) == []


def test_the_role_chooses_between_senses():
    assert links("wood", "source") == [("wood", "olf:476")]
    assert links("wood", "place") == [("wood", "space:19")]
    assert links("wood", None) == links("a match", None) == []


def test_the_papers_keywords_are_covered(public_data):
    table = public_data / "odeuropa/smell-sentences/olfactory-keywords.csv"
    keywords = [
        re.sub(r"\(.*?\)|[<>]", "", k).strip() for k in table.read_text("cp1252").splitlines()
    ]
    missed = [k for k in keywords if [words for words, _ in links(k.lower())] != [k.lower()]]
    assert len(keywords) == 430
    assert missed == ["Bao"]  # Odeuropa has since dropped this concept.


def test_a_perceiver_is_a_nose_and_an_odd_spelling_needs_a_role():
    assert links("dogs", "perceiver") == [("dogs", "nose:13")]
    assert links("the doctor", "source") == links("Wolfe", None) == []


@pytest.mark.parametrize(
    ("quality", "concept"),
    [
        ("ſweet", "hedonic:11n"),
        ("moſt ſweete", "hedonic:11n"),
        ("sweet-smelling", "hedonic:11n"),
        ("the sweetest", "hedonic:11n"),
        ("disagreeably", "hedonic:29n"),
        ("strong", "intensity:4"),
        ("very powerful", "intensity:5"),
        ("extremely strong", "intensity:6"),
        ("very faint", "intensity:1"),
        ("not perceptible", "intensity:0"),
        ("not unpleasant", None),
        ("less sweet", None),
        ("fragrant", None),
    ],
)
def test_qualities_on_the_scales(quality, concept):
    found = default_linker().scales.concept(quality)
    assert (found and shortened(found)) == concept
