"""Virtuoso on loopback, and whether it answers as we do. The tests use this too."""

import math
from pathlib import Path

import requests
from measuring import free_port, running

from redolent import KnowledgeGraph
from redolent.query.canned import canned_query, query_files
from redolent.query.table import Table

GRAPH_STORE = "sparql-graph-crud-auth"
LOGIN = {"publish_user": "dba", "publish_password": "dba"}
_INI = """
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
NumberOfBuffers = 340000
MaxDirtyBuffers = 250000
MaxQueryMem = 2G
[HTTPServer]
ServerPort = 127.0.0.1:{http}
ServerThreads = 10
[SPARQL]
ResultSetMaxRows = 1000000
MaxQueryExecutionTime = 120
"""


def virtuoso(folder: Path):
    port = free_port()
    (folder / "virtuoso.ini").write_text(_INI.format(sql=free_port(), http=port))
    return running(["virtuoso-t", "+foreground", "+configfile", "virtuoso.ini"], port, cwd=folder)


def ask(endpoint: str, query: str, session: requests.Session | None = None) -> bytes:
    headers = {"Accept": "application/sparql-results+json", "Accept-Encoding": "identity"}
    answer = (session or requests).post(endpoint, {"query": query}, headers=headers, timeout=600)
    if not answer.ok or "X-SQL-State" in answer.headers:  # The header marks a part of an answer.
        raise RuntimeError(answer.headers.get("X-SQL-Message") or answer.text[:300])
    return answer.content


def canned_queries(kg: KnowledgeGraph) -> dict[str, str]:
    """With their defaults. The one that calls Wikidata is left out."""
    given = {"recommend-like": {"like": kg.query("documents").rows[0]["id"]}}
    names = sorted(query_files().keys() - {"concepts-in-wikidata"})
    return {name: canned_query(name).bind(given.get(name, {})) for name in names}


def differences(kg: KnowledgeGraph, endpoint: str) -> dict[str, str]:
    found = {
        name: difference(kg.select(query), Table.from_sparql_json(ask(endpoint, query)))
        for name, query in canned_queries(kg).items()
    }
    return {name: first for name, first in found.items() if first}


def difference(ours: Table, theirs: Table) -> str | None:
    """The first, in order. Virtuoso writes a double with six digits, and a boolean as a number."""
    if ours.columns != theirs.columns or len(ours) != len(theirs):
        return f"{len(ours)} rows of {ours.columns}, and {len(theirs)} of {theirs.columns}"
    for one, other in zip(ours, theirs, strict=True):
        for a, b in zip(one.values(), other.values(), strict=True):
            is_double = isinstance(a, float) and isinstance(b, int | float)
            if not (math.isclose(a, b, rel_tol=1e-5) if is_double else a == b):
                return f"{one} and {other}"
    return None
