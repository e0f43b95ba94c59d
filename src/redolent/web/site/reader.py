"""A document with its marks, and one sentence with all that is said of it."""

from contextlib import suppress

from starlette.responses import RedirectResponse, Response

from redolent.api import KnowledgeGraph
from redolent.errors import InputError, QueryError
from redolent.graph import iris
from redolent.layers.corrections import ACTIONS, LAYERS
from redolent.query.table import Table
from redolent.tracker.index import Index, Row
from redolent.tracker.passages import whole_number
from redolent.tracker.reading import marked_sentences
from redolent.web.site import Given, charts, page

SENTENCES_A_PAGE = 400


def _document(index: Index, given: Given) -> Row:
    for row in index.rows("SELECT * FROM documents WHERE path = ?", [given.get("path", "")]):
        return row
    raise QueryError("there is no such document", 404)


def read(index: Index, kg: KnowledgeGraph, root: str, given: Given) -> Response:
    document, at = _document(index, given), whole_number(given, "offset")
    record, rights = index.record(document)
    first = at - at % SENTENCES_A_PAGE
    sentences = marked_sentences(
        record, index.vocabulary, first, SENTENCES_A_PAGE, rights.withhold_text
    )
    arc, alike = (
        index.rows("SELECT * FROM feelings WHERE doc = ?", [document["doc"]]),
        Table([], []),
    )
    with suppress(InputError):  # It has no moods.
        alike = kg.recommend(index.manifest.base + document["path"], limit=4)
    return page(
        root,
        "reader",
        document=document,
        sentences=sentences,
        rights=rights,
        alike=alike.rows,
        total=document["sentences"],
        offset=first,
        size=SENTENCES_A_PAGE,
        given=given,
        chart=arc and charts.timeline(arc),
        base=index.manifest.base,
    )


def sentence(index: Index, can_write: bool, root: str, given: Given) -> Response:
    document, at = _document(index, given), whole_number(given, "index")
    record, rights = index.record(document)
    if not (found := marked_sentences(record, index.vocabulary, at, 1, rights.withhold_text)):
        raise QueryError("there is no such sentence", 404)
    texts = (record.document.text[a:b] for a, b in record.document.sentences[: at + 1])
    *_, iri = iris.sentence_iris(index.manifest.base + document["path"], texts)
    return page(
        root,
        "sentence",
        document=document,
        sentence=found[0],
        iri=iri,
        can_write=can_write,
        actions=ACTIONS,
        layers=LAYERS,
        base=index.manifest.base,
        versions={name: run.version for name, run in record.layers.items()},
    )


def correct(kg: KnowledgeGraph, root: str, given: Given) -> Response:
    action, layer, iri, by = (given.get(name, "") for name in ("action", "layer", "sentence", "by"))
    kg.correct(
        action, layer, iri, by, **{n: given.get(n) for n in ("words", "role", "label", "was")}
    )
    path = "document/" + iri.rpartition("/document/")[2].partition("/")[0]
    return RedirectResponse(f"{root}sentence?path={path}&index={whole_number(given, 'index')}", 303)
