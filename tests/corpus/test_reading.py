import pytest

from redolent.corpus.dates import year_range
from redolent.corpus.document import Metadata
from redolent.corpus.language import detect_language, language_code
from redolent.corpus.metadata import MetadataTable
from redolent.corpus.text import read_text
from redolent.errors import InputError

TEXT = "“Café,” she said — twice.\nNaïve!\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_saved(write, encoding, line_end):
    assert read_text(write("a.txt", TEXT.replace("\n", line_end).encode(encoding))) == TEXT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(range(1, 256)) * 4, "binary"),
        (b"%PDF-1.4 text", "PDF"),
    ],
)
def test_what_is_not_text_is_refused_by_name(write, content, cause):
    with pytest.raises(InputError, match=f"a.txt: .*{cause}"):
        read_text(write("a.txt", content))


@pytest.mark.parametrize(
    "table",
    [
        'file,title,year,shelf\na.txt,"Tár, Tea",1884,B2\n',
        "My tales;;;\r\n;;;\r\nFile;Title ;YEAR;Shelf\r\n;;;\r\n a.txt ;Tár, Tea;1884;B2\r\n",
        "\ufefftitle\tfile\tdate\tshelf\t\nTár, Tea\ttexts\\a.txt\t1884\tB2\t\n",
        'file,title,year,shelf\na,"Tár, Tea",1884,B2'.encode("cp1252"),
    ],
)
def test_a_table_reads_the_same_however_saved(write, tmp_path, table):
    row = MetadataTable(write("m.csv", table)).row_for(tmp_path / "texts" / "a.txt")
    assert row == Metadata(title="Tár, Tea", date="1884", extra={"shelf": "B2"})


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name,title\na.txt,A", "no header with a column named 'file'"),
        ("file,title\na.txt,A\na.txt,B", "line 3: a second"),
        ("file,title\na.txt,Tar, Tea", "line 2: more cells"),
        ('file,title\na.txt,"Tar\nb.txt,Tea', "line 3"),
        ("file,title\n,A", "line 2: the row names no file"),
    ],
)
def test_a_faulty_table_names_its_fault(write, table, cause):
    with pytest.raises(InputError, match=cause):
        MetadataTable(write("m.csv", table))


@pytest.mark.parametrize(
    ("written", "years"),
    [
        *(
            (w, (1884, 1884))
            for w in ("1884", "1884.0", "c. 1884", "1,884", "1884-05-01", "1/2/1884")
        ),
        ("1812-1815", (1812, 1815)),
        ("1812–15", (1812, 1815)),
        ("1850s", (1850, 1859)),
        ("411 BC", (-411, -411)),
        ("17th century", (1601, 1700)),
        *((w, None) for w in ("84", "1800s", "1815-1812", "before 1850", "45321", "soon")),
    ],
)
def test_dates(written, years):
    assert year_range(written) == years


def test_languages():
    assert {language_code(tag) for tag in ("en", "EN", "en_GB", "eng", "English")} == {"en"}
    assert detect_language("Es war einmal ein Müller, der hatte eine schöne Tochter.") == "de"
    assert detect_language("Roses!") == "en"
    with pytest.raises(InputError, match="not a language"):
        language_code('en" .')


def test_only_the_english_tales_are_taken_for_english(public_data):
    def languages(corpus):
        return {detect_language(read_text(p)) for p in (public_data / "tales" / corpus).iterdir()}

    assert languages("grimm") == languages("andersen") == {"en"}
    assert languages("grimm-de") == {"de", "und"}  # One is in Low German.
