"""Predicted atmosphere, as TV-Anytime genre elements."""

from collections.abc import Iterable
from typing import IO
from urllib.parse import urlsplit

from lxml import etree
from lxml.builder import ElementMaker

from redolent.graph import iris
from redolent.graph.record import Record
from redolent.graph.terms import tidy
from redolent.moods.scores import Scores

_NAMESPACE = "urn:tva:metadata:2005"
_MOST_TERMS = 3


def write_tva(records: Iterable[Record], base: str, file: IO[bytes]) -> None:
    """A document's strongest terms, of those whose mean reaches the method's threshold."""
    make = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})
    table = make.ProgramInformationTable()
    for record in (record for record in records if "moods" in record.layers):
        scores, key = Scores.of(record.layers["moods"]), record.key
        means = scores.lines.mean(0)
        ranked = sorted(scores.columns("atmosphere"), key=lambda column: -means[column])
        terms = [scores.markers[c] for c in ranked[:_MOST_TERMS] if means[c] >= scores.threshold]
        own = f"crid://{urlsplit(base).hostname}/{iris.document_path(key)}"
        description = make.BasicDescription(
            make.Title(tidy(record.document.metadata.title or key.identifier)),
            *(make.Genre(make.Name(term.label), href=term.iri, type="other") for term in terms),
        )
        crid = tidy(key.id) if key.id.lower().startswith("crid://") else own
        table.append(make.ProgramInformation(description, programId=crid))
    root = make.TVAMain(
        etree.Comment(" The genres are predictions of Redolent's moods layer. "),
        make.ProgramDescription(table),
        {"{http://www.w3.org/XML/1998/namespace}lang": "en"},
    )
    file.write(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))
