"""Web pages, without their scripts, menus and notes."""

import re
from collections.abc import Iterator
from typing import Any

from charset_normalizer.utils import any_specified_encoding
from lxml import etree, html

from redolent.corpus.document import Metadata
from redolent.corpus.readers.plain import without_licence
from redolent.corpus.readers.work import Heading, TextBuilder, Work, one_line
from redolent.corpus.text import decode
from redolent.errors import InputError

_NOT_TEXT = frozenset(
    "head title script style noscript template nav aside footer svg math iframe object button "
    "select textarea figcaption rt rp del".split()
)
_APPARATUS = re.compile(
    r"(?:^|\s)(?:doc-)?(?:(?:foot|end|rear|side)notes?(?:-ref)?|noteref|fnanchor|pagebreak|pagenum"
    r"|toc|navigation|banner|contentinfo|pg-boilerplate|colophon|imprint|copyright-page)(?:\s|$)"
)
_BLOCKS = frozenset(
    "p div section article main header blockquote pre ul ol li dl dt dd table tr td th caption hr "
    "h1 h2 h3 h4 h5 h6 hgroup address center figure body".split()
)
_DECLARATION = re.compile(rb"<(?:\?xml|meta[^<>]*charset)[^<>]*", re.IGNORECASE)
_META = {
    "title": ("dc.title", "dcterms.title", "citation_title"),
    "author": ("author", "dc.creator", "dcterms.creator", "citation_author"),
    "date": ("dcterms.created", "dc.date", "dcterms.date", "date", "citation_date"),
    "language": ("dc.language", "dcterms.language"),
    "genre": ("genre", "dc.type"),
}


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    page, builder = parse_page(name, content), TextBuilder()
    add_page(page, builder)
    metas = {m.get("name", "").lower(): one_line(m.get("content")) for m in page.iter("meta")}
    fields: Any = {f: next(filter(None, map(metas.get, names)), None) for f, names in _META.items()}
    plain = Metadata(
        title=one_line(page.findtext(".//title")), language=page.get("lang") or page.get("xml:lang")
    )
    yield without_licence(name, builder.work(Metadata(**fields).over(plain)))


def parse_page(name: str, content: bytes) -> Any:
    declared = any_specified_encoding(b"".join(_DECLARATION.findall(content, 0, 8192)))
    # Browsers read these two as Windows-1252, and pages count on it.
    return parse_markup(
        name, decode(name, content, None if declared in ("latin_1", "ascii", "utf_8") else declared)
    )


def parse_markup(name: str, markup: str) -> Any:
    # HTML has no self-closing tags, so XHTML's <title/> would swallow the page.
    markup = re.sub(r"<(title|script|style|a|span|div)(\s[^<>]*)?/>", r"<\1\2></\1>", markup)
    # Browsers show what follows these; the parser drops it.
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", markup)
    parser = html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    page = etree.fromstring(markup.encode(), parser)
    if page is None:
        raise InputError(f"{name}: the page has no text")
    if any("depth" in error.message for error in parser.error_log):
        raise InputError(f"{name}: its elements nest past the limit of 2,000 levels")
    return page


def _is_text(element: Any, is_web: bool) -> bool:
    may_be_masthead = element.tag == "header" and (is_web or not element.xpath(".//h1|.//h2|.//h3"))
    marks = " ".join(element.get(name, "") for name in ("class", "role", "epub:type", "id"))
    is_hidden = "hidden" in element.attrib or re.search(
        r"display:\s*none", element.get("style", "")
    )
    # A page's header is a masthead; a section's holds its title.
    is_masthead = may_be_masthead and not any(
        above.tag in ("article", "section", "main") for above in element.iterancestors()
    )
    is_note_mark = element.tag == "sup" and element.find("a") is not None
    is_apparatus = _APPARATUS.search(
        element.get("epub:type", "") if element.tag in ("html", "body") else marks
    )
    return not (
        element.tag in _NOT_TEXT or is_hidden or is_masthead or is_note_mark or is_apparatus
    )


def add_page(page: Any, builder: TextBuilder, is_web: bool = True) -> None:
    walk = etree.iterwalk(page, events=("start", "end"))
    heading_start = preformatted = 0
    for event, element in walk:
        tag = element.tag
        builder.gap("\n\n" if tag in _BLOCKS else "\n" if tag == "br" else "")
        preformatted += (tag == "pre") * (1 if event == "start" else -1)
        is_heading = tag in ("h1", "h2", "h3", "h4", "h5", "h6")
        if event == "end":
            if is_heading and builder.length > heading_start:
                builder.headings.append(Heading(heading_start, builder.length, -int(tag[1])))
            builder.add(element.tail, keep_lines=preformatted > 0)
            continue
        heading_start = builder.length if is_heading else heading_start
        if _is_text(element, is_web):
            initial = element.get("alt", "")  # A picture may stand for a first letter.
            builder.add(
                initial if len(initial) == 1 and initial.isupper() else element.text,
                keep_lines=preformatted > 0,
            )
        else:
            walk.skip_subtree()
