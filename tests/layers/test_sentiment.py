import pytest

from redolent import InputError, Options, annotate_text
from redolent.sentiment.lexica import load_lexicon

CATEGORIES = "anger\tanticipation\tdisgust\tfear\tjoy\tnegative\tpositive\tsadness\tsurprise\ttrust"
JOY = "0\t0\t0\t0\t1\t0\t1\t0\t0\t0"


def judged(text, language, **options):
    record = annotate_text(text, Options(["sentiment"], language, **options))
    return [sentence["sentiment"] for sentence in record.sentences()]


@pytest.mark.parametrize(
    ("text", "language", "sign", "emotion"),
    [
        ("She was happy.", "en", 1, "joy"),
        ("She was not very, very happy.", "en", -1, None),
        ("It was not good at all.", "en", -1, None),
        ("She wasn’t very\nhappy.", "en", -1, None),
        ("She was not only happy but rich.", "en", 1, "joy"),
        ("I am not so happy.", "en", -1, None),
        ("She was never so happy.", "en", 1, "joy"),
        ("No, she was happy.", "en", 1, "joy"),
        ("He met Mr. Savage at the door.", "en", 0, None),
        ("Ella no es feliz.", "es", -1, None),
        ("Sin embargo eran felices.", "es", 1, "joy"),
        ("Temblaba de miedo.", "es", -1, "fear"),
        ("Habló con Dolores en la calle.", "es", 0, None),
    ],
)
def test_polarity_and_emotion(text, language, sign, emotion):
    (found,) = judged(text, language)
    assert ((found["polarity"] > 0) - (found["polarity"] < 0), found["emotion"]) == (sign, emotion)


def test_a_negation_ends_with_its_line():
    assert judged("I will not go\nhappy we sing", "en", unit="line")[1]["emotion"] == "joy"


def test_negation_and_threshold_are_settings():
    assert judged("Ella no es feliz.", "es", negation=False)[0]["emotion"] == "joy"
    (found,) = judged("Ella es feliz.", "es", threshold=2)
    assert (found["emotional"], found["emotion"]) == (False, None)
    assert [(w["start"], w["end"], w["lemma"]) for w in found["words"]] == [(8, 13, "feliz")]


def test_speech_and_narration_are_scored_and_counted_apart(kg, write):
    text = "—Soy feliz —dijo con terror.\n\nEra de noche."
    first, second = judged(text, "es")
    assert (first["speech"]["emotion"], first["narration"]["emotion"]) == ("joy", "fear")
    assert "speech" not in second
    table = write("m.csv", "file,genre,country,year,language\na.txt,gothic,Cuba,1884,es\n")
    kg.ingest(write("t/a.txt", text), metadata=table)
    for name, column, value in (
        ("genre", "genre", "gothic"),
        ("country", "country", "Cuba"),
        ("decade", "period", 1880),
    ):
        rows = kg.query(f"sentiment-by-{name}")
        assert [(r[column], r["voice"], r["sentences"], r["joy"], r["fear"]) for r in rows] == [
            (value, "speech", 1, 100, 0),
            (value, "narration", 2, 0, 50),
        ]
    assert [row["section"] for row in kg.query("sentiment-arc")] == [1, 1, 3]
    assert kg.query("emotion-distribution").rows == []


@pytest.mark.parametrize(
    ("content", "languages"),
    [
        ("A notice.\n\ncheerful\tjoy\t1\r\ncheerful\tpositive\t1\r\ncheerful\tfear\t0\r\n", "en"),
        ("cheerful--glad, merry\tjoy\t1\ncheerful--glad, merry\tpositive\t1\n", "en"),
        (f"English Word\t{CATEGORIES}\tSpanish Word\ncheerful\t{JOY}\talegre\n", "en es"),
        (f"English Word\t{CATEGORIES}\tSomali\tSpanish\ncheerful\t{JOY}\tx\talegre\n", "en es"),
        ("English (en),Spanish (es),Positive,Joy\ncheerful,alegre,1,1\n", "en es"),
        ("Word;Polarity;Emotion\nalegre;1,0;joy\n", "es"),
        ("word,emotion,association\ncheerful,joy,1\ncheerful,positive,1\ncheerful,fear,0\n", "en"),
        ("language,word,polarity,joy\nde,heiter,positive,1\n", "de"),
    ],
)
def test_lexicon_layouts(write, content, languages):
    lexicon = load_lexicon(write("lexicon.txt", content))
    assert sorted(lexicon.languages) == languages.split()
    for entries in lexicon.languages.values():
        assert list(entries.values()) == [(1, 0, 0, 0, 0, 0, 1, 0, 0, 0)]


def test_the_wrong_language_is_an_error(write):
    english = write("own.csv", "word,polarity\ncheerful,1\ndreadful,-1\n")
    with pytest.raises(InputError, match=r"is in 'es', and the lexicon own.csv is for en only"):
        judged("Ella es feliz.", "es", lexicon=english)
    with pytest.raises(InputError, match="of its words are 'es'"):
        judged("The children were walking through the woods with their mother. " * 5, "es")
    with pytest.raises(InputError, match="line 2: 'much'"):
        load_lexicon(write("bad.csv", "word,joy\nglad,much\n"))


def test_sentiwordnet_reaches_spanish(public_data):
    good, bad = judged("Era excelente. Era horrible.", "es", lexicon="sentiwordnet")
    assert good["polarity"] > 0 > bad["polarity"]
