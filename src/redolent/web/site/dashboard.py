"""The dashboard, its downloads, and the sentences behind its numbers."""

import json
from typing import Any

from starlette.responses import Response

from redolent.errors import InputError
from redolent.graph.record import Key
from redolent.layers.labels import EMOTIONS
from redolent.query.table import csv_text
from redolent.tracker.index import Index
from redolent.tracker.panels import PANELS
from redolent.tracker.passages import PAGE, passages, whole_number
from redolent.tracker.selection import FILTERS, Selection
from redolent.web.negotiation import CSV, JSON
from redolent.web.site import Given, charts, page

_MOST_OFFERED, _MOST_RESULTS = 400, 1000


def _choices(index: Index) -> dict[str, list[str]]:
    """What the form offers for each filter."""
    if "choices" not in index.memo:
        queries = {
            name: f"SELECT DISTINCT COALESCE({name}, 'none') AS x FROM documents"
            f" ORDER BY {name} + 0, 1"
            for name in ("title", "emotion", "collection", "period", "genre", "mood")
        }
        index.memo["choices"] = {
            name: [row["x"] for row in index.rows(f"{sql} LIMIT {_MOST_OFFERED}")]
            for name, sql in queries.items()
        } | {
            kind: [total.label for total in index.tallies.commonest(kind, "1", _MOST_OFFERED)]
            for kind in ("object", "concept", "value")
        }
    return dict(index.memo["choices"])


def dashboard(index: Index, root: str, given: Given) -> Response:
    sides: list[dict[str, Any]] = []
    for prefix in ("", "b-") if given.get("compare") else ("",):
        selection = Selection(index, given, prefix)
        rows = {name: panel.rows(selection) for name, panel in PANELS.items()}
        chart = rows["timeline"] and charts.timeline(rows["timeline"])
        sides.append({"prefix": prefix, "filters": selection.filters, "chart": chart, **rows})
    shared = {"filters": FILTERS, "choices": _choices(index), "emotions": EMOTIONS, "given": given}
    return page(root, "dashboard", sides=sides, **shared)


def panel(index: Index, root: str, given: Given) -> Response:
    if (name := given.get("panel", "")) not in PANELS:
        raise InputError(f"the panels are {', '.join(PANELS)}")
    selection, chosen = Selection(index, given), PANELS[name]
    if given.get("format") != "csv":
        return page(root, "panel", query=chosen.sparql(selection))
    rows = [chosen.columns.split(), *(row.values() for row in chosen.rows(selection))]
    return Response(
        csv_text(rows), 200, {"Content-Disposition": f"attachment; filename={name}.csv"}, CSV
    )


def documents(index: Index, root: str, given: Given) -> Response:
    selection, offset = Selection(index, given), whole_number(given, "offset")
    found = selection.documents
    paging = {"total": len(found), "offset": offset, "size": 2 * PAGE, "given": given}
    return page(root, "documents", documents=found[offset : offset + 2 * PAGE], **paging)


def search(index: Index, root: str, given: Given) -> Response:
    total, found = passages(Selection(index, given), given) if given else (None, [])
    paging = {"total": total, "offset": whole_number(given, "offset"), "size": PAGE, "given": given}
    return page(root, "search", passages=found, **paging)


def search_json(index: Index, given: Given) -> Response:
    if not given.get("q", "").strip():
        raise InputError("give the words to look for as the parameter q")
    limit = min(whole_number(given, "limit", PAGE), _MOST_RESULTS)
    total, found = passages(Selection(index, given), given, limit)
    results = []
    for row in found:
        ends = [len("".join(row["parts"][:n])) for n in range(1, len(row["parts"]))]
        key = Key(row["collection"], row["id"], row["part"])
        results.append(
            {
                "document": index.manifest.base + row["path"],
                "title": row["title"],
                "collection": key.collection,
                "id": key.identifier,
                "index": row["position"],
                "text": "".join(row["parts"]),
                "matches": [
                    {"start": a, "end": b} for a, b in zip(ends[::2], ends[1::2], strict=True)
                ],
            }
        )
    return Response(json.dumps({"total": total, "results": results}), media_type=JSON)
