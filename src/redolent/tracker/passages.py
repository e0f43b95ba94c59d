"""The sentences behind a number or a search."""

import json
from collections.abc import Mapping

from redolent.errors import InputError
from redolent.tracker.index import Row
from redolent.tracker.selection import MARKS, Selection, marked, search_expression

PAGE = 50


def whole_number(given: Mapping[str, str], name: str, default: int = 0) -> int:
    text = given.get(name) or str(default)
    if not text.isdecimal() or len(text) > 9:
        raise InputError(f"{name} must be a whole number, not '{text}'")
    return int(text)


def passages(
    selection: Selection, given: Mapping[str, str], limit: int = PAGE
) -> tuple[int, list[Row]]:
    """How many there are, and one page. `parts` alternates plain and matched text."""
    conditions, values = [selection.docs], list[object]()
    source, text, order = "sentences", "sentences.text", "title, doc, position"
    if words := given.get("q", "").strip():
        source = "search(?) JOIN sentences ON row = search.rowid"
        text, order = "highlight(search, 0, char(1), char(1))", "rank, row"
        values.append(search_expression(words))
    for name, column in (("feeling", "sentences.emotion"), ("path", "path")):
        if given.get(name):
            conditions.append(f"{column} = ?")
            values.append(given[name])
    if section := whole_number(given, "section"):
        conditions.append(f"section = {section}")
    if given.get("smell"):
        conditions.append("smells > 0")
    for kind in MARKS:
        for parameter in (f"has-{kind}", f"under-{kind}"):
            if wanted := given.get(parameter):
                conditions.append(
                    f"row IN (SELECT row FROM marks WHERE kind = '{kind}'"
                    f" AND value IN (SELECT value FROM json_each(?)))"
                )
                is_exact = parameter.startswith("has")
                values.append(
                    json.dumps([wanted] if is_exact else marked(selection.index, kind, wanted))
                )
    where = f"FROM {source} JOIN documents USING (doc) WHERE {' AND '.join(conditions)}"
    (counted,) = selection.index.rows(f"SELECT COUNT(*) AS n {where}", values)
    found = selection.index.rows(
        f"SELECT path, title, collection, id, part, position, sentences.emotion, {text}"
        f" AS text {where}"
        f" ORDER BY {order} LIMIT {limit} OFFSET {whole_number(given, 'offset')}",
        values,
    )
    return counted["n"], [row | {"parts": (row["text"] or "").split("\x01")} for row in found]
