"""TEI: the body's reading text, with the speech that it marks."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from redolent.corpus.document import Metadata
from redolent.corpus.readers.work import Heading, NotAText, TextBuilder, Work, one_line
from redolent.corpus.readers.xml import parse_xml
from redolent.errors import InputError

_NOT_TEXT = frozenset("front back note fw del gap figure surplus index castList".split())
_SUPERSEDED = frozenset(("sic", "orig", "abbr", "note", "wit"))
_BLOCKS = frozenset(
    "p ab div head lg sp speaker item row cell opener closer trailer epigraph".split()
    + "salute signed dateline byline".split()
)
_VOICES = {"said": True, "sp": True, "speaker": False, "stage": False}
_FIRST_EDITION = "contains(translate(@type, 'F', 'f'), 'first') or starts-with(@type, 'original')"
# Neither an author's life nor a scan dates the work.
_DATE = (
    "date[not(ancestor::author or ancestor::editor or ancestor::*[starts-with(@type, 'digital')])]"
)
_FIELDS = {
    "title": ("fileDesc/titleStmt/title[@type='main']", "fileDesc/titleStmt/title"),
    "translator": (".//titleStmt/editor[@role='translator']",),
    "date": (".//creation//date", f".//sourceDesc//*[{_FIRST_EDITION}]//{_DATE}"),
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
    "edition": (f".//sourceDesc//{_DATE}[not(ancestor::*[{_FIRST_EDITION}])]",),
}


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    root = parse_xml(name, content)
    if root.tag == "TVAMain":
        from redolent.corpus.readers.tva import programmes

        yield from programmes(root)
        return
    if root.tag not in ("TEI", "TEI.2", "teiCorpus"):
        raise NotAText(f"{name}: XML, but not TEI or TV-Anytime")
    if root.xpath("//include[@href][not(ancestor::teiHeader)]"):
        raise InputError(
            f"{name}: includes other files; join them first, as xmllint --xinclude does"
        )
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
    authors = header.xpath("fileDesc/titleStmt/author") or header.xpath(".//titleStmt/author")
    names = [(a.xpath("*[@type='full' or self::persName]") or [a])[0] for a in authors]
    fields["author"] = "; ".join(filter(None, map(_value, names))) or None
    edition = fields.pop("edition")
    if not fields["date"]:  # The source's date is all that is known.
        return Metadata(**fields | {"date": edition})
    return Metadata(**fields, extra={"edition_date": edition} if edition else {})


def _value(node: Any) -> str | None:
    if isinstance(node, str):
        return str(node)
    if node.tag == "date":
        ends = [node.get("from") or node.get("notBefore"), node.get("to") or node.get("notAfter")]
        ends = [node.get("when")] if node.get("when") else ends
        if all(end and re.match(r"-\d{4}", end) for end in ends):
            return "-".join(str(int(end[1:5])) for end in ends) + " BC"
        if all(end and end[0] != "-" for end in ends):
            return str(ends[0]) if len(ends) == 1 else "-".join(end[:4] for end in ends)
    words = node.xpath(".//text()[not(ancestor::idno or ancestor::note)]")
    return one_line(("" if node.tag == "title" else " ").join(words))


def _is_passed_over(element: Any) -> bool:
    """Of several readings, the editor's is kept, else the first."""
    parent = element.getparent()
    if parent.tag not in ("choice", "app", "rdgGrp"):
        return False
    return element is not min(parent, key=lambda each: (each.tag != "lem", each.tag in _SUPERSEDED))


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
        builder.gap("\n\n" if is_block else "\n" if tag in ("l", "lb") else " " * (tag == "stage"))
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
        if tag in _NOT_TEXT or _is_passed_over(element):
            walk.skip_subtree()
        else:
            builder.add(element.text, voices[-1])
