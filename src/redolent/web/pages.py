"""The service's few HTML pages. Whatever comes from the store is escaped, and no script may run."""

from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from starlette.responses import HTMLResponse

from redolent.graph.terms import PREFIXES, shortened
from redolent.query.canned import CannedQuery
from redolent.query.table import Table, Value

_STYLE = """
body { font: 17px/1.5 Georgia, serif; color: #2b2622; background: #fbf8f3; margin: 0 auto;
       max-width: 62rem; padding: 1.5rem }
a { color: #8a3b2b } h1, h2 { font-weight: normal } nav a { margin-right: 1rem }
table { border-collapse: collapse; width: 100% } code, textarea { font: 14px/1.4 monospace }
td, th { border-top: 1px solid #e2dacd; padding: .3rem .8rem .3rem 0; text-align: left;
         vertical-align: top; overflow-wrap: break-word }
textarea { width: 100%; box-sizing: border-box; padding: .6rem }
"""
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    "Vary": "Accept",
}
_EXAMPLE = "".join(
    f"PREFIX {name}: <{PREFIXES[name]}>\n" for name in ("crm", "od", "rdf", "skos")
) + (
    """
SELECT ?source ?sentence WHERE {
  ?emission od:F3_had_source/skos:prefLabel ?source .
  ?passage crm:P67_refers_to ?emission ; rdf:value ?sentence .
} LIMIT 20"""
)


def _page(root: str, title: str, body: str) -> HTMLResponse:
    links = {
        "Redolent": "",
        "SPARQL": "sparql",
        "OpenAPI": "openapi.json",
        "VoID": ".well-known/void",
    }
    navigation = "".join(_link(root + path, name) for name, path in links.items())
    return HTMLResponse(
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
        f"<nav>{navigation}</nav><h1>{escape(title)}</h1>{body}</html>",
        headers=_HEADERS,
    )


def _link(address: str, text: str) -> str:
    if not address.startswith(("http://", "https://")):
        return escape(text)
    return f'<a href="{escape(address)}">{escape(text)}</a>'


def _table(rows: Iterable[Iterable[str]], columns: Iterable[str] = ()) -> str:
    head = "".join(f"<th>{escape(column)}</th>" for column in columns)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def _text(value: Value) -> str:
    return escape("" if value is None else str(value))


def home(root: str, collections: Table, queries: Iterable[CannedQuery]) -> HTMLResponse:
    held = _table(
        ([_text(cell) for cell in row.values()] for row in collections), collections.columns
    )
    canned = _table(
        (_link(f"{root}api/queries/{quote(query.name)}", query.name), escape(query.description))
        for query in queries
    )
    return _page(root, "Smells and emotions in texts", f"{held}<h2>Canned queries</h2>{canned}")


def query_form(root: str) -> HTMLResponse:
    formats = "".join(
        f"<option>{name}</option>" for name in ("json", "xml", "csv", "tsv", "turtle")
    )
    return _page(
        root,
        "SPARQL",
        f'<form method="post" action="{escape(root)}sparql">'
        f'<textarea name="query" rows="16" aria-label="Query">{escape(_EXAMPLE)}</textarea>'
        f'<p><select name="format" aria-label="Format">{formats}</select> '
        "<button>Run</button></form>",
    )


def resource(root: str, base: str, iri: str, triples: Table, is_cut: bool) -> HTMLResponse:
    def link(target: Value, label: Value = None) -> str:
        name = str(target)
        address = root + name.removeprefix(base) if name.startswith(base) else name
        return _link(address, str(label or shortened(name).removeprefix(base)))

    def value(row: dict[str, Value]) -> str:
        return link(row["o"], row["oLabel"]) if row["isLink"] else _text(row["o"])

    own = [row for row in triples if row["s"] == iri]
    others = [row for row in triples if row["s"] != iri]
    here = root + iri.removeprefix(base)
    body = f"<p><code>{escape(iri)}</code> as {_link(f'{here}?format=ttl', 'Turtle')}"
    body += f" or {_link(f'{here}?format=jsonld', 'JSON-LD')}"
    body += "<p>This page shows only some of the triples." if is_cut else ""
    body += _table((link(row["p"]), value(row)) for row in own)
    if others:
        body += "<h2>Other statements</h2>"
        body += _table(
            (link(row["s"], row["sLabel"]), link(row["p"]), value(row)) for row in others
        )
    return _page(root, str((own and own[0]["sLabel"]) or iri.removeprefix(base)), body)
