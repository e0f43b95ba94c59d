"""Ingesting again a file that holds several documents."""

import io
import zipfile

import pytest

from redolent import Options

BODY = "It was night, and the wind blew over the hill."
BOOK = f"# Mill\n\n{BODY}\n\n# Well\n\n{BODY} It rained."


def ids(kg):
    return sorted(row["id"] for row in kg.query("documents"))


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(("one", "other"), ["ab", "ba"])
def test_a_row_moves_between_tables(kg, write, one, other):
    write(f"t/{one}.csv", "id,text\n1,One.\n2,Two.")
    kg.ingest(folder := write(f"t/{other}.csv", "id,text\n3,Three.").parent)
    write(f"t/{one}.csv", "id,text\n1,One.")
    write(f"t/{other}.csv", "id,text\n3,Three.\n2,Edited.")
    report = kg.ingest(folder)
    assert (report.errors, report.removed, ids(kg)) == ([], [], ["1", "2", "3"])


def test_only_what_was_split_stays_split(kg, write):
    body = "".join(f"<div><head>{name}</head><p>{BODY}</p></div>" for name in ("Mill", "Well"))
    text = f"<TEI><text><body>{body}</body></text></TEI>"
    path = write("t/c.xml", f"<teiCorpus>{text * 2}</teiCorpus>")
    kg.ingest(path)
    assert len(kg.ingest(path).unchanged) == 2
    kg.ingest(path, Options(split=True))
    assert len(kg.ingest(path).unchanged) == 4


def test_a_moved_book_stays_split(kg, write):
    kg.ingest(path := write("t/a.md", BOOK), Options(split=True))
    path.unlink()
    kg.ingest(write("x/t/a.md", BOOK))
    assert ids(kg) == ["a.md#Mill", "a.md#Well"]


def test_cutting_keeps_what_the_table_said(kg, write):
    kg.ingest(path := write("t/a.md", BOOK), metadata=write("m.csv", "file,id,author\na.md,B1,Jo"))
    for split, names in ((True, ["B1#Mill", "B1#Well"]), (False, ["B1"])):
        kg.ingest(path, Options(split=split))
        assert ids(kg) == names
        assert {row["author"] for row in kg.query("documents")} == {"Jo"}


def test_a_damaged_zip_is_not_pruned(kg, write):
    kg.ingest(write("z.zip", zipped({"a.txt": BODY, "n.zip": zipped({"in.txt": BODY})})))
    report = kg.ingest(write("z.zip", zipped({"a.txt": BODY, "n.zip": "junk"})), prune=True)
    assert (len(report.errors), ids(kg)) == (1, ["a.txt", "n.zip/in.txt"])


def test_a_moved_table_is_pruned_too(kg, write):
    kg.ingest(path := write("t/r.csv", "title,text\nA,One.\nB,Two."))
    path.unlink()
    kg.ingest(write("x/t/r.csv", "title,text\nA,One.").parent, prune=True)
    assert ids(kg) == ["r.csv#A"]
