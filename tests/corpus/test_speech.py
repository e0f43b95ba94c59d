import re
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redolent import annotate, annotate_text
from redolent.corpus.dates import year_range
from redolent.corpus.speech import find_speech
from redolent.evaluation.speech import speech_scores


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", '<"It smells of roses!"> she cried. <"Come.">'),
        ("en", "<'I don't know,'> said the boys' aunt; <'the girls' room is 'most empty.'>"),
        ("en", "'Tis the dogs' day, and the so-called \"king\" read 'The Times' in it."),
        ("en", 'He said, <"It was late.>\n\n<"Then we left."> All slept.'),
        ("en", 'She sang, <"Rain on the roof,\n\nand wind at the door."> She slept.'),
        ("en", "<“He said ‘no’ to me,”> she said."),
        ("en", "- a list\n- of things -- and a dash"),
        ("en", 'She said,<"Come here."> <“ Go, ”> he said.'),
        ("en", "<'Tis a fine day,'> said he."),
        ("en", "<‘I was goin’ home’>, he said, <‘and I fell in the road by the mill’>."),
        ("en", "Him an’ ’is dog went up the long hill after the boys’ cart."),
        ("en", "THE KING. <Go.>\n\nBOB (aside). <No.>\n\nTHE KING. <Go.>\n\nBOB. <Yes.>"),
        ("en", "MR. BROWN came.\n\nMRS. GREY left.\n\nMR. BROWN sat.\n\nMRS. GREY ran."),
        ("en", "Title: The Mill\nAuthor: Ann Other"),
        ("en", "VERSE 1:\nRain.\n\nCHORUS:\nSun.\n\nVERSE 2:\nSnow.\n\nCHORUS:\nSun."),
        ("fr", "Accueil » Contes\n\n<«Viens ici»>, dit-il."),
        ("de", "<„Komm her“>, sagte er. <»Nein,«> rief sie."),
        ("fr", "<« Viens ici »>, dit-il."),
        ("es", "<—Ven aquí >—dijo Juan, riendo—<. Hace frío.>\n\nSalieron todos."),
        ("es", "<—Os aseguro,> decía uno de ellos, <que es verdad.>"),
        ("es", "<-¿Quién es? >-preguntó ella. Nadie contestó."),
        (
            "en",
            "ACT I\n\nANN. <Who is there? >(She turns.)< Speak.>\n\nBOB (aside). <Nobody.>\n\nANN. <Go.>\n\nExit Bob.\n\nBOB. <Gone.>",
        ),
    ],
)
def test_conventions(language, marked):
    text = re.sub("[<>]", "", marked)
    found = [text[start:end].strip() for start, end in find_speech(text, language)]
    assert [piece for piece in found if piece] == [
        s.strip() for s in re.findall("<(.*?)>", marked, re.DOTALL)
    ]


def test_the_spanish_novels(public_data):
    ours, theirs = speech_scores(public_data)
    assert ours.value >= 93
    assert ours.value > theirs.value


TEXT = (
    "“The café smelt of sweet roses,” said the king’s daughter. “I don’t like it!” She wept bitterly, "
    "and the wolf ran into the forest.\n\n‘Où est-il?’ asked Mr. Brown — but there was no smell of smoke."
)
STRAIGHT = str.maketrans("“”‘’", "\"\"''")


def reading(path):
    """Everything, with words in place of offsets."""
    (record,) = annotate(path)

    def worded(value):
        if isinstance(value, list):
            return list(map(worded, value))
        if not isinstance(value, dict):
            return value
        words = record.document.text[value.get("start", 0) : value.get("end", 0)]
        same = " ".join(unicodedata.normalize("NFC", words).translate(STRAIGHT).split())
        return {k: worded(v) for k, v in value.items() if k not in ("start", "end", "text")} | {
            "": same
        }

    return worded(list(record.sentences()))


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n").encode("cp1252"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-8-sig"),
        "\n\n".join(textwrap.fill(part, 17) for part in TEXT.split("\n\n")),
        unicodedata.normalize("NFD", TEXT),
        TEXT.translate(STRAIGHT),
        TEXT.replace("sweet ", "sweet\x0c").replace("\n\n", "\n\x0c\n"),
    ],
    ids=range(7),
)
def test_the_same_however_saved(write, content):
    assert reading(write("b/a.txt", content)) == reading(write("a/a.txt", TEXT))


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            [
                *"\"'“”«»—.,!:😀\x0c\n ",
                "\n\n",
                " smelt of ",
                " the roses",
                "e\u0301",
                "ANN. ",
                " dijo",
            ]
        )
    )
)
def test_spans_are_in_order_and_within_their_sentence(parts):
    text = "A" + "".join(parts)
    for language in ("en", "es"):
        edges = [edge for span in find_speech(text, language) for edge in span]
        assert edges == sorted(edges)
    for sentence in annotate_text(text).sentences():
        assert text[sentence["start"] : sentence["end"]] == sentence["text"]
        for span in (
            sentence["speech"]
            + sentence.get("concepts", [])
            + sentence.get("smell", {}).get("spans", [])
        ):
            assert sentence["start"] <= span["start"] < span["end"] <= sentence["end"]


@given(
    st.integers(100, 2100),
    st.integers(0, 90),
    st.sampled_from(["{}-{}", "c. {} – {}", "{} to {}", "[{}/{}]"]),
)
def test_a_range_of_years_is_read_as_written(first, length, form):
    assert year_range(form.format(first, first + length)) == (first, first + length)


@given(st.text("0123456789-–/. cbCBs'th,", max_size=12))
def test_any_date_is_an_interval_or_unclear(written):
    years = year_range(written)
    assert years is None or (years[0] <= years[1] <= 2200 and 0 not in years)
