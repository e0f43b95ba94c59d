"""One model-written tale in every format."""

import io
import json
import zipfile

import docx
import openpyxl
import pytest

from redolent import InputError, Options, annotate
from redolent.corpus import archives
from redolent.corpus.files import Messages

ONE, TWO = "The café smelt of roses.", "“Come in,” said Ann."
SENTENCES = [ONE, TWO]
PAGE = f"""<html lang="en"><head><title>The Café</title><meta name="author" content="Ann Other">
<meta name="DC.date" content="1884"><style>p {{}}</style></head><body><header>My site</header><nav>Home</nav>
<p>The caf&eacute;
 smelt of <i>ro</i>ses.<sup><a href="#n">1</a></sup><script>alert(1)</script></p><!-- no --><p>{TWO}</p>
<aside epub:type="footnote">A note.</aside></body></html>"""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>The Café</title>
<author><persName><forename>Ann</forename><surname>Other</surname></persName></author></titleStmt>
<sourceDesc><bibl><date when="1990"/></bibl></sourceDesc></fileDesc>
<profileDesc><creation><date when="1884"/></creation></profileDesc></teiHeader><text xml:lang="en"><body>
<p>The café <choice><sic>smolt</sic><corr>smelt</corr></choice> of ro
<lb break="no"/>ses.<note>A note.</note></p><p><said>“Come in,”</said> said Ann.</p></body></text></TEI>"""


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def saved(office_file):
    content = io.BytesIO()
    office_file.save(content)
    return content.getvalue()


def word():
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = "The Café", "Ann Other"
    document.sections[0].header.paragraphs[0].text = "A running head"
    for sentence in SENTENCES:
        document.add_paragraph(sentence)
    return saved(document)


def sheet(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book)


ROW = {"Title": "The Café", "author ": "Ann Other", "year": 1884.0, "text": f"{ONE}\n\n{TWO}"}
EPUB = {
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/c.opf"/></rootfiles></container>',
    "b/c.opf": """<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>The Café</dc:title>
      <dc:creator>Ann Other</dc:creator><dc:date>1884</dc:date></metadata><manifest><item id="a" href="a%20b.xhtml"/>
      <item id="n" href="nav.xhtml" properties="nav"/></manifest><spine><itemref idref="n"/><itemref idref="a"/></spine></package>""",
    "b/a b.xhtml": '<?xml version="1.0" encoding="utf-8"?>'
    + PAGE.replace("<title>The Café</title>", "<title/>"),
}
FILES = {
    "a.md": f"---\ntitle: The Café\nauthor: [Ann Other]\ndate: 1884\n---\nThe café smelt of *roses*.[^1]\n\n```\ncode\n```\n\n{TWO}\n\n[^1]: A note.",
    "a.html": PAGE.encode("cp1252"),
    "a.xml": TEI.encode("utf-16"),
    "a.epub": zipped(EPUB),
    "a.docx": word(),
    "a.xlsx": sheet(["My tales"], [], list(ROW), list(ROW.values())),
    "a.jsonl": json.dumps(ROW) + "\n\n",
    "a.csv": f'Title;author;year;text\r\nThe Café;Ann Other;1884;"{ONE}\r\n\r\n{TWO}"\r\n'.encode(
        "cp1252"
    ),
    "a.zip": zipped({"__MACOSX/a.xml": "x", "in/b.zip": zipped({"a.xml": TEI})}),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("in_folder", [False, True])
def test_each_format_gives_the_same(write, name, in_folder):
    path = write(f"t/{name}", FILES[name])
    (record,) = annotate(path.parent if in_folder else path)
    found, metadata = list(record.sentences()), record.document.metadata
    assert [sentence["text"] for sentence in found] == SENTENCES
    assert [record.document.text[s["start"] : s["end"]] for s in found[1]["speech"]] == [
        "“Come in,”"
    ]
    assert (metadata.title, metadata.author) == ("The Café", "Ann Other")
    assert metadata.date == (None if name == "a.docx" else "1884")


def test_standard_input(cli):
    assert "--input" in cli("annotate", "-", stdin=TEI).stderr
    for arguments, text in (([], ONE), (["--input", "tei"], TEI)):
        assert (
            json.loads(cli("annotate", "-", *arguments, stdin=text).stdout.splitlines()[0])["text"]
            == ONE
        )


def test_a_page_that_wrongly_says_english_is_not_read_as_english(write):
    page = '<html lang="en"><p>Es war einmal ein Müller, der hatte eine schöne Tochter.</p></html>'
    (record,) = annotate(write("a.html", page))
    assert (record.document.language, record.layers) == ("de", {})


def test_entities_read_nothing(write):
    secret = write("secret", "Hidden words.")
    path = write(
        "a.xml",
        f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{secret.as_uri()}">]>' + TEI.replace("said Ann", "&e;"),
    )
    with pytest.raises(InputError, match="Entity 'e'"):
        list(annotate(path))


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{LAUGHS}]><TEI>&e10;</TEI>', "not XML"),
        ("a.xml", "<TEI>" + "<div>" * 5000, "depth"),
        ("a.xml", "<svg/>", "not TEI"),
        ("a.html", "<div>" * 5000 + "Deep.", "nest"),
        ("a.html", "<script>x</script>", "no text"),
        (
            "a.zip",
            zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"e.txt": ONE})})})}),
            "nest",
        ),
        ("a.zip", zipped({"a.txt": " " * 2**21}), "expands"),
        ("a.zip", b"PK broken", "damaged"),
        ("a.epub", zipped({"a": "b"}), "container.xml"),
        ("a.docx", zipped({"a": "b"}), "damaged"),
        ("a.xlsx", zipped({"a": "b"}), "damaged"),
        ("a.csv", "title\nA", "column named 'text'"),
        ("a.jsonl", '{"text": "A."}\n[', "line 2"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_faults_are_named(write, monkeypatch, name, content, cause):
    monkeypatch.setattr(archives, "MOST_EXPANDED_BYTES", 2**20)
    messages = Messages()
    assert not list(annotate(write(name, content), Options(["smell"]), messages=messages))
    assert cause in messages.errors[0]


def test_metadata_from_a_spreadsheet_gives_join_keys_dates_and_groups(kg, write):
    header = ["File", "id", "author", "Author IRI", "same_as", "year", "translation year", "Shelf"]
    table = sheet(
        header, ["a.txt", 7, "Ann", "https://example.org/ann", "Q42; soon", "1812-1815", 1884, "B"]
    )
    write("t/b.txt", TWO)
    report = kg.ingest(write("t/a.txt", ONE).parent, metadata=write("m.xlsx", table))
    assert any("soon is not an IRI" in note for note in report.notes)
    for key in ("7", "Q42", "http://www.wikidata.org/entity/Q42", "https://example.org/ann"):
        assert [row["id"] for row in kg.query("lookup", key=key)] == ["7"]
    dates = "SELECT ?a ?b { ?w <https://schema.org/dateCreated>/<R> ?a ; <https://schema.org/datePublished>/<R> ?b }"
    assert kg.select(dates.replace("<R>", "<https://w3id.org/redolent/ns#firstYear>")).rows == [
        {"a": 1812, "b": 1884}
    ]
    groups = {
        row["value"]: (row["smells"], row["speechShare"])
        for row in kg.query("by-column", column="Shelf")
    }
    assert groups == {"B": (1, 0), "(none)": (0, 0.5)}


def test_rows_and_members_are_ingested_again_one_by_one(kg, write):
    def ingest(name, content, **more):
        report = kg.ingest(write(f"t/{name}", content), collection="c", **more)
        assert not report.errors
        return [
            len(getattr(report, kind)) for kind in ("added", "replaced", "unchanged", "removed")
        ]

    assert ingest("a.csv", "id,text\n1,One.\n2,Two.\n3,Three.") == [3, 0, 0, 0]
    assert ingest("a.csv", "id,text\n3,Three.\n1,Changed.\n4,Four.") == [1, 1, 1, 1]
    assert ingest("a.zip", zipped({"a.txt": ONE, "b.txt": TWO})) == [2, 0, 0, 0]
    assert ingest("a.zip", zipped({"a.txt": ONE})) == [0, 0, 1, 0]
    assert ingest("a.zip", zipped({"a.txt": ONE}), prune=True) == [0, 0, 1, 1]
    assert ingest("a.md", "---\ntitle: Old\n---\nText.") == [1, 0, 0, 0]
    assert ingest("a.md", "---\ntitle: New\n---\nText.") == [0, 1, 0, 0]
    assert [row["title"] for row in kg.query("documents")] == ["1", "3", "4", "New", "a.txt"]
