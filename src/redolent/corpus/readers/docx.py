"""Word documents: the body as it reads with all changes accepted."""

import io
import re
from collections.abc import Iterator
from typing import Any

import docx
from lxml import etree

from redolent.corpus.archives import as_damage, open_zip
from redolent.corpus.document import Metadata
from redolent.corpus.readers.work import Heading, TextBuilder, Work, one_line
from redolent.corpus.text import MAX_FILE_BYTES
from redolent.errors import InputError

_PLACEHOLDERS = ("Word Document", "python-docx", "Microsoft Office User")
_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    open_zip(name, content, MAX_FILE_BYTES)
    try:
        with as_damage(name):
            document: Any = docx.Document(io.BytesIO(content))
    except (ValueError, etree.XMLSyntaxError) as error:
        raise InputError(f"{name}: not a Word document that can be read: {error}") from error
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    builder, title = TextBuilder(), None
    for paragraph in document.element.body.xpath(_PARAGRAPHS):
        style, start = styles.get(paragraph.style, ""), builder.length
        text = "".join(run.text for run in paragraph.xpath(_RUNS))
        if text.strip() and not style.startswith("toc "):
            builder.gap("\n\n")
            builder.add(text, keep_lines=True)
            title = title or (one_line(text) if style == "title" else None)
            if level := re.fullmatch(r"heading (\d)", style):
                builder.headings.append(Heading(start, builder.length, -int(level[1])))
    core = document.core_properties
    said = [
        None if v in _PLACEHOLDERS else one_line(v)
        for v in (core.title, core.author, core.language, core.category)
    ]
    # Its dates are the file's, and say nothing of the work.
    yield builder.work(
        Metadata(title=said[0] or title, author=said[1], language=said[2], genre=said[3])
    )
