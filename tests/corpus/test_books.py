import csv

import pytest

from redolent import Options, annotate
from redolent.corpus.chapters import chapters
from redolent.corpus.readers import read_works

BODY = "It was night, and the wind blew over the hill for a long time.\n\n"
BOOK = (
    "Title: Two Tales\nAuthor: Ann Other\n\n*** START OF THE PROJECT GUTENBERG EBOOK TWO TALES ***\n\n"
    f"CONTENTS\n\n  The Mill\n  The Well\n\n\n\nTHE MILL\n\n{BODY}FIRST NIGHT\n\n{BODY}\n\nTHE WELL\n\n{BODY}"
    "*** END OF THE PROJECT GUTENBERG EBOOK TWO TALES ***\n\nThe licence."
)


def test_the_licence_goes_and_offsets_stay_the_files(write):
    (record,) = annotate(write("a.txt", BOOK.replace("\n", "\r\n")), Options(["smell"]))
    assert (record.document.metadata.title, record.document.metadata.author) == (
        "Two Tales",
        "Ann Other",
    )
    for sentence in record.sentences():
        assert BOOK[sentence["start"] : sentence["end"]] == sentence["text"]
        assert not {"GUTENBERG", "licence.", "Title:"} & set(sentence["text"].split())


def test_splitting_takes_the_place_of_the_whole_and_is_remembered(kg, write):
    path = write("t/a.txt", BOOK)
    kg.ingest(path)
    kg.ingest(path, Options(split=True))
    assert len(kg.ingest(path).unchanged) == 2
    found = [(row["id"], row["title"], row["author"]) for row in kg.query("documents")]
    assert found == [(f"a.txt#{title}", title, "Ann Other") for title in ("THE MILL", "THE WELL")]
    assert len(kg.remove(["a.txt#THE MILL"])) == 1


@pytest.mark.parametrize(
    ("format", "text", "titles"),
    [
        ("md", f"# Book\n\n## The Mill\n\n{BODY}## The Well\n\n{BODY}", ["The Mill", "The Well"]),
        (
            "txt",
            f"PART ONE\n\nCHAPTER I.\n\n{BODY}Chapter 2. Rain\n\n{BODY}",
            ["CHAPTER I.", "Chapter 2. Rain"],
        ),
        ("txt", f"1. The Mill\n\n{BODY}2. The Well\n\n{BODY}", ["The Mill", "The Well"]),
        ("txt", BODY * 3, [None]),
    ],
)
def test_chapters(format, text, titles):
    (work,) = read_works("a", text.encode(), format)
    assert [part.metadata.title for part in chapters(work)[0]] == titles


@pytest.mark.parametrize(("book", "table"), [("5314-8", "grimm"), ("27200", "andersen")])
def test_the_real_books(public_data, book, table):
    (work,) = read_works(book, (public_data / f"tales/gutenberg/{book}.txt").read_bytes(), "txt")
    rows = csv.DictReader((public_data / f"tales/{table}.csv").read_text().splitlines())
    found = [part.metadata.title.lower() for part in chapters(work)[0]]
    assert sorted(found) == sorted(row["title"].lower() for row in rows)


PREFACE = "It was written long ago, and nobody who reads it now will know the people in it. " * 15


@pytest.mark.parametrize(
    ("format", "text", "titles"),
    [
        ("md", f"# A\n\n{BODY}# B\n\nSo.\n\n## Contents\n\n{BODY}# C\n\n{BODY}", list("ABC")),
        ("md", f"# A\n\n{BODY}# B\n\n## I\n\n{BODY}## II\n\n{BODY}# D\n\n{BODY}", list("ABD")),
        (
            "md",
            f"# 12 Angry Men\n\n{BODY}# The 7 Ravens\n\n{BODY}",
            ["12 Angry Men", "The 7 Ravens"],
        ),
        (
            "txt",
            f"CHAPTER I\n{BODY * 2}CHAPTER II\n{BODY}EPILOGUE\n\n{BODY}",
            ["CHAPTER I", "CHAPTER II", "EPILOGUE"],
        ),
        *(
            (
                "txt",
                f"CONTENTS\n\nCHAPTER I{gap}CHAPTER II{gap}CHAPTER III\n\n{front}"
                + "".join(f"CHAPTER {n}\n\n{BODY * 20}" for n in ("I", "II", "III")),
                ["Front matter"] * bool(front) + ["CHAPTER I", "CHAPTER II", "CHAPTER III"],
            )
            for gap in ("\n", "\n\n")
            for front in ("", f"PREFACE\n\n{PREFACE}\n\n")
        ),
    ],
    ids=range(8),
)
def test_no_prose_is_lost_in_the_cutting(format, text, titles):
    (work,) = read_works("a", text.encode(), format)
    parts = chapters(work)[0]
    assert [part.metadata.title for part in parts] == titles
    assert sum(part.text.count("It was") for part in parts) == text.count("It was")
