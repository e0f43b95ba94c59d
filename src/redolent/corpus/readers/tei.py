"""TEI: the body's reading text, with the speech that it marks."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from redolent.corpus.document import Metadata
from redolent.corpus.readers.work import Heading, NotAText, TextBuilder, Work, one_line
from redolent.corpus.readers.xml import parse_xml

_NOT_TEXT = frozenset("front back note fw del gap figure rdg surplus index castList".split())
_SUPERSEDED = frozenset(("sic", "orig", "abbr"))
_BLOCKS = frozenset(
    "p ab div head lg sp speaker item row cell opener closer trailer epigraph".split()
)
_VOICES = {"said": True, "sp": True, "speaker": False, "stage": False}
_FIRST_EDITION = "contains(translate(@type, 'F', 'f'), 'first')"
_FIELDS = {
    "title": ("fileDesc/titleStmt/title[@type='main']", "fileDesc/titleStmt/title"),
    "author": (".//titleStmt/author/*[@type='full' or self::persName]", ".//titleStmt/author"),
    "translator": (".//titleStmt/editor[@role='translator']",),
    "date": (".//creation//date", f".//sourceDesc//*[{_FIRST_EDITION}]//date"),
    "language": (
        "../text/@xml:lang",
        ".//langUsage/language/@ident",
        "../@xml:lang",
        ".//term[@type='text.language']",
    ),
    "genre": (
        ".//term[@type='genre' or @type='text.genre']",
        ".//keywords[contains(@scheme, 'genre')]/term",
    ),
    "edition": (f".//sourceDesc//date[not(ancestor::*[{_FIRST_EDITION}])]",),
}


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    root = parse_xml(name, content)
    if root.tag not in ("TEI", "TEI.2", "teiCorpus"):
        raise NotAText(f"{name}: XML, but not TEI")
    for number, tei in enumerate(root.iter("TEI", "TEI.2"), 1):
        builder = TextBuilder()
        for text in tei.iterchildren("text"):
            _add_text(text, builder)
        header = tei.find("teiHeader")
        metadata = Metadata() if header is None else _metadata(header)
        yield builder.work(
            metadata, metadata.title or str(number) if root.tag == "teiCorpus" else ""
        )


def _metadata(header: Any) -> Metadata:
    fields: Any = {
        field: next((_value(node) for path in paths for node in header.xpath(path)), None)
        for field, paths in _FIELDS.items()
    }
    edition = fields.pop("edition")
    if not fields["date"]:  # The source's date is all that is known.
        return Metadata(**fields | {"date": edition})
    return Metadata(**fields, extra={"edition_date": edition} if edition else {})


def _value(node: Any) -> str | None:
    if isinstance(node, str):
        return str(node)
    if node.tag == "date":
        ends = (node.get("from") or node.get("notBefore"), node.get("to") or node.get("notAfter"))
        if when := node.get("when") or (all(ends) and "-".join(end[:4] for end in ends)):
            return f"{int(when[1:5])} BC" if when[0] == "-" and when[1:5].isdecimal() else str(when)
    words = node.xpath(".//text()[not(ancestor::idno or ancestor::note)]")
    return one_line(("" if node.tag == "title" else " ").join(words))


def _add_text(text: Any, builder: TextBuilder) -> None:
    walk = etree.iterwalk(text, events=("start", "end"))
    voices, heading_start = [False], 0
    for event, element in walk:
        tag = element.tag
        is_block = (
            tag in _BLOCKS
            or tag[:3] == "div"
            or (tag == "stage" and element.getparent().tag[:3] == "div")
        )
        builder.gap("\n\n" if is_block else "\n" if tag in ("l", "lb") else "")
        if event == "end":
            voices.pop()
            if tag == "head" and builder.length > heading_start:
                depth = sum(1 for _ in element.iterancestors())
                builder.headings.append(Heading(heading_start, builder.length, -depth))
            joins = element.get("break") == "no"
            if joins:
                builder.close_up()
            builder.add((element.tail or "").lstrip() if joins else element.tail, voices[-1])
            continue
        voices.append(_VOICES.get(tag, voices[-1]) and element.get("direct") != "false")
        heading_start = builder.length if tag == "head" else heading_start
        if tag in _NOT_TEXT or (tag in _SUPERSEDED and element.getparent().tag == "choice"):
            walk.skip_subtree()
        else:
            builder.add(element.text, voices[-1])
