import io

import openpyxl
import pytest

from redolent import InputError
from redolent.corpus.dates import year_range
from redolent.corpus.readers import read_works

START, END = (f"*** {word} OF THE PROJECT GUTENBERG EBOOK A ***" for word in ("START", "END"))


def tei(body="<p>So.</p>", header=""):
    return f"<TEI><teiHeader><fileDesc>{header}</fileDesc></teiHeader><text><body>{body}</body></text></TEI>"


def works(format, text):
    return list(read_works("a", text.encode(), format))


@pytest.mark.parametrize(
    ("format", "written", "texts"),
    [
        ("tsv", 'id\ttext\n1\t"It began.\n2\tIt ended."\n', ['"It began.', 'It ended."']),
        ("tsv", 'id\ttext\n1\t"It began.\nIt ended."\n', ["It began.\nIt ended."]),
        ("csv", "Tales, full text\nid,text\n1,Hello\n", ["Hello"]),
        ("csv", "Lyrics\nid,title,lyrics\n1,A,Hello\n", ["Hello"]),
        ("jsonl", '{"text": ["One.", "Two."]}', ["One.\n\nTwo."]),
        ("txt", f"Header\n{START} \nTale.\n{END}\nLicence", ["Tale."]),
        ("txt", f"Tale.\n{END}\nLicence", ["Tale."]),
        ("txt", "£5 ok!", ["£5 ok!"]),
        ("xml", tei("<p><app><rdg>red</rdg><rdg>blue</rdg></app></p>"), ["red"]),
        ("xml", tei("<p><app><rdg>red</rdg><lem>blue</lem></app></p>"), ["blue"]),
        ("xml", tei("<p><choice><unclear>a</unclear><unclear>b</unclear></choice></p>"), ["a"]),
        ("xml", tei("<salute>Yours</salute><signed>Jo</signed>"), ["Yours\n\nJo"]),
        ("xml", tei('<p xml:id="a">x<stage xml:id="a">aside</stage>y</p>'), ["x aside y"]),
        (
            "md",
            "So <the king> lost the <title> <i>then</i>.",
            ["So <the king> lost the <title> then."],
        ),
        ("md", "1884. A cold year.", ["1884. A cold year."]),
        ("md", "- ¿Vienes? - dijo él.\n- milk", ["- ¿Vienes? - dijo él.\n\nmilk"]),
        ("html", '<p><img alt="O">nce.</p></body></html><p>Twice.', ["Once.\n\nTwice."]),
    ],
)
def test_the_text(format, written, texts):
    assert [work.text.strip() for work in works(format, written)] == texts


@pytest.mark.parametrize(
    ("format", "written", "cause"),
    [
        ("txt", f"{START}\nTale.\n{END}\n" * 2, "several"),
        ("xml", tei('<include href="one.xml"/>'), "includes other files"),
    ],
)
def test_what_would_lose_text_is_refused(format, written, cause):
    with pytest.raises(InputError, match=cause):
        works(format, written)


def test_every_sheet():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for sheet, text in ((book.active, "One_x000D_\nline."), (book.create_sheet(), "Two.")):
        sheet.append(["text"])
        sheet.append([text])
    book.save(content)
    assert [w.text for w in read_works("a", content.getvalue(), "xlsx")] == ["One\nline.", "Two."]


@pytest.mark.parametrize(
    ("source", "years"),
    [
        ('<bibl><author><date>1812-1870</date></author><date when="1859"/></bibl>', (1859, 1859)),
        (
            '<bibl type="digitalSource"><date>2011</date></bibl><bibl><date>1808</date></bibl>',
            (1808, 1808),
        ),
        ('<date notBefore="-0425" notAfter="-0411"/>', (-425, -411)),
        ('<date when="1884-05"/>', (1884, 1884)),
        ("<date>AD 79</date>", (79, 79)),
        ("<date>c. 17th century</date>", (1601, 1700)),
    ],
)
def test_the_works_date_and_authors(source, years):
    authors = "<titleStmt><author>A</author><author>B</author></titleStmt>"
    (work,) = works("xml", tei(header=f"{authors}<sourceDesc>{source}</sourceDesc>"))
    assert (year_range(work.metadata.date), work.metadata.author) == (years, "A; B")
