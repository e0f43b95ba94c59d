"""EPUB 2 and 3: the pages of the spine, in order."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from redolent.corpus.archives import as_damage, open_zip, read_member
from redolent.corpus.document import Metadata
from redolent.corpus.readers.html import add_page, parse_page
from redolent.corpus.readers.plain import without_licence
from redolent.corpus.readers.work import TextBuilder, Work, one_line
from redolent.corpus.readers.xml import parse_xml
from redolent.corpus.text import MAX_FILE_BYTES, check_size
from redolent.errors import InputError


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    archive = open_zip(name, content, MAX_FILE_BYTES)
    if {"META-INF/rights.xml", "META-INF/sinf.xml", "META-INF/license.lcpl"} & {
        *archive.namelist()
    }:
        raise InputError(f"{name}: the book is locked by DRM")
    container = parse_xml(name, read_member(name, archive, "META-INF/container.xml"))
    home = container.xpath("string(.//rootfile/@full-path)")
    package, builder = parse_xml(name, read_member(name, archive, home)), TextBuilder()
    items = {item.get("id"): item for item in package.iter("item")}
    for reference in dict.fromkeys(package.xpath(".//itemref[not(@linear='no')]/@idref")):
        with as_damage(name):
            item = items[reference]
        if "nav" not in item.get("properties", "").split() and "html" in item.get(
            "media-type", "html"
        ):
            path = posixpath.normpath(
                posixpath.join(posixpath.dirname(home), unquote(item.get("href", "")))
            )
            add_page(
                parse_page(f"{name}, {path}", read_member(name, archive, path)),
                builder,
                is_web=False,
            )
            check_size(name, builder.length)
    yield without_licence(name, builder.work(_metadata(package)))


def _metadata(package: Any) -> Metadata:
    def said(path: str) -> list[str]:
        return [
            text for node in package.xpath(f"metadata//{path}") if (text := one_line(node.text))
        ]

    translates = "@*[local-name()='role']='trl' or concat('#', @id) = ../meta[.='trl']/@refines"
    dates = said("date[not(@*[local-name()='event']='modification')]")
    # A bare year is the work's; a day is when this file was made.
    years = [date for date in dates if re.fullmatch(r"\d{3,4}|1[0-8]\d\d-.*", date)]
    editions = [date for date in dates if date not in years]
    return Metadata(
        title=next(iter(said("title")), None),
        author="; ".join(said(f"creator[not({translates})]")) or None,
        translator="; ".join(said(f"*[{translates}]")) or None,
        date=next(iter(years), None),
        language=next(iter(said("language")), None),
        genre=next(iter(said("type[.!='Text']") + said("subject")), None),
        extra={"edition_date": editions[0]} if editions else {},
    )
