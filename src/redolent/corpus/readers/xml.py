"""Parsing XML without ever reading another file or the network."""

from typing import Any

from lxml import etree

from redolent.errors import InputError


def parse_xml(name: str, content: bytes) -> Any:
    """The root, with no namespaces on its elements."""
    parser = etree.XMLParser(
        resolve_entities="internal",
        no_network=True,
        load_dtd=False,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: not XML that can be read by itself: {error.msg}") from error
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root
