"""The vocabulary browser, and a page for each concept."""

import json

from starlette.responses import Response

from redolent.api import KnowledgeGraph
from redolent.concepts.links import article_iri
from redolent.errors import QueryError
from redolent.query.table import csv_text
from redolent.tracker.index import Index
from redolent.tracker.passages import passages
from redolent.tracker.selection import MARKS, Selection, marked
from redolent.vocab.vocabulary import SCHEMES
from redolent.web.site import Given, page

SCHEME_NAMES = {
    "olf": "Olfactory objects",
    "space": "Fragrant spaces",
    "nose": "Noses",
    "gesture": "Gestures",
    "hedonic": "Hedonic qualities",
    "intensity": "Intensities",
    "values": "Values",
    "moods": "Moods",
}
_LINKS = ("owl:sameAs", "skos:exactMatch", "skos:closeMatch", "dct:isReplacedBy", "rdl:pole")


def browse(index: Index, kg: KnowledgeGraph, can_write: bool, root: str, given: Given) -> Response:
    known, scheme, text = index.vocabulary, given.get("scheme", "olf"), given.get("q", "").strip()
    if text:
        iris = list(dict.fromkeys(str(row["concept"]) for row in kg.vocab.search(text)))
    else:
        inside = [iri for iri in known.concepts if known.scheme(iri) == SCHEMES.get(scheme, "")]
        iris = sorted(inside, key=lambda iri: (not known.label(iri), known.label(iri).casefold()))
    listed = [(iri, known.label(iri), known.concepts[iri]["skos:broader"]) for iri in iris]
    context = {"schemes": SCHEME_NAMES, "scheme": scheme, "text": text, "label": known.label}
    return page(root, "vocabulary", concepts=listed, can_write=can_write, **context)


def concept(index: Index, root: str, given: Given) -> Response:
    iri, known = given.get("iri", ""), index.vocabulary
    own = known.concepts.get(iri)
    titled = index.rows(
        "SELECT label FROM marks WHERE kind = 'concept' AND value = ? LIMIT 1", [iri]
    )
    if not own and not titled:
        raise QueryError("there is no such concept", 404)
    kind = next((each for each in MARKS if marked(index, each, iri)), "object")
    rows = (
        f"SELECT row FROM marks WHERE kind = '{kind}' AND value IN (SELECT value FROM json_each(?))"
    )
    values, under = [json.dumps(marked(index, kind, iri))], {f"under-{kind}": iri}
    total, found = passages(Selection(index, {}), under, 8)
    figures = {
        "periods": "SELECT COALESCE(period, 'none') AS period, SUM(words) AS words, SUM(n)"
        " AS n, COUNT(n) AS documents"
        f" FROM documents LEFT JOIN (SELECT doc, COUNT(*) AS n FROM sentences"
        f" WHERE row IN ({rows}) GROUP BY 1)"
        " USING (doc) GROUP BY 1 HAVING SUM(n) ORDER BY period IS NULL, period + 0",
        "emotions": f"SELECT emotion, COUNT(*) AS n FROM sentences WHERE row IN ({rows})"
        " AND emotion NOT NULL GROUP BY 1 ORDER BY 2 DESC",
        "qualities": "SELECT value, label, COUNT(*) AS n FROM marks WHERE kind = 'quality'"
        f" AND row IN ({rows}) GROUP BY 1 ORDER BY 3 DESC LIMIT 12",
    }
    links = (
        [each for name in _LINKS for each in own[name]]
        if own
        else [article_iri(titled[0]["label"])]
    )
    return page(
        root,
        "concept",
        **{name: index.rows(sql, values) for name, sql in figures.items()},
        iri=iri,
        own=own,
        label=known.label,
        under=under,
        known=known.concepts,
        total=total,
        passages=found,
        links=list(dict.fromkeys([iri, *links])),
        title=own.label if own else titled[0]["label"],
        narrower=[each for each, other in known.concepts.items() if iri in other["skos:broader"]],
    )


def propose(kg: KnowledgeGraph, root: str, given: Given) -> Response:
    columns = ["label", "parent", "synonyms", "qid"]
    sheet = csv_text([columns, [given.get(name, "") for name in columns]]).encode()
    change = kg.vocab.add(("proposal.csv", sheet), by=given.get("by"), dry_run="add" not in given)
    lines = [
        f"{row['change']} {row['label']} as {row['role']}: {row['text']}" for row in change.passages
    ]
    title = "The concept is added" if change.revision else "What would change"
    return page(
        root, "message", title=title, lines=[*change.notes, *(lines or ["No passage changes."])]
    )
