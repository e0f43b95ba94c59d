"""Keeps SPARQL off the network, but for SERVICE calls through the relay.

Oxigraph has no switch for SERVICE or LOAD, and takes keywords without spaces round them, so no
pattern of ours can be trusted to find them all. The lexer finds the ordinary ones, which are
pointed at the relay. Oxigraph's own parser then proves that none is left: a copy in which every
other 'service' is misspelt must still parse.
"""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress

from pyoxigraph import NamedNode, QuerySolutions, Store

from redolent.errors import QueryError
from redolent.query.lexer import Token, prologue_length, tokens

Route = Callable[[str, bool], str]
"""Gives the relay's address for an endpoint; told whether we must be allowed to call it."""

_ESCAPED_LETTER = re.compile(r"\\\\|\\(?:u|U0000)00([46][1-9A-Fa-f]|[57][0-9Aa])")
_SERVICE = re.compile("(?<=se)(?=rvice)", re.IGNORECASE)
_SERVICE_OR_LOAD = re.compile("(?<=se)(?=rvice)|(?<=lo)(?=ad)", re.IGNORECASE)


def resolve(term: str, prologue: str, base: str) -> NamedNode:
    """The IRI that one IRI or prefixed name stands for."""
    query = f"{prologue}\nSELECT ({term} AS ?iri) {{}}"
    # The prologue is the user's text too, so it gets no chance to hold a SERVICE.
    if _SERVICE.search(query):
        Store().query(_misspelt(query, _SERVICE), base_iri=base)
    rows = Store().query(query, base_iri=base)
    value = next(rows)[0] if isinstance(rows, QuerySolutions) else None
    if not isinstance(value, NamedNode):
        raise QueryError("expected an IRI")
    return value


def _misspelt(sparql: str, keywords: re.Pattern[str]) -> str:
    return keywords.sub("".join(secrets.choice("bcfghjkq") for _ in range(12)), sparql)


def guarded(sparql: str, base: str, route: Route, is_update: bool = False) -> str:
    """The text to run in its place. Raises SyntaxError or QueryError if there is none."""
    sparql = _ESCAPED_LETTER.sub(lambda m: chr(int(m[1], 16)) if m[1] else m[0], sparql)
    if not is_update and not _SERVICE.search(sparql):
        return sparql
    found = tokens(sparql)
    if is_update and any(token.keyword == "LOAD" for token in found):
        raise QueryError("LOAD is not allowed; send the data itself", 403)
    keywords = _SERVICE_OR_LOAD if is_update else _SERVICE
    runnable, harmless, done = [], [], 0
    for start, end, clause in _relayed_clauses(sparql, found, base, route):
        runnable += [sparql[done:start], f" SERVICE {clause} "]
        harmless += [sparql[done:start], f" GRAPH {clause.removeprefix('SILENT ')} "]
        done = end
    probe = _misspelt("".join(harmless) + sparql[done:], keywords)
    try:
        # Failing to run on an empty store is no fault; only failing to parse is.
        with suppress(RuntimeError):
            (Store().update if is_update else Store().query)(probe, base_iri=base)
    except SyntaxError as error:
        hint = "; a SERVICE must be written as SERVICE <iri> {" if _SERVICE.search(sparql) else ""
        raise SyntaxError(f"{error.msg[:300]}{hint}") from None
    return "".join(runnable) + sparql[done:]


def _relayed_clauses(
    sparql: str, found: list[Token], base: str, route: Route
) -> list[tuple[int, int, str]]:
    """Where each 'SERVICE [SILENT] <endpoint>' stands, and what follows SERVICE in its place."""
    length = prologue_length(found)
    prologue = sparql[: found[length - 1].end] if length else ""
    clauses = []
    outer_end = 0
    for index, token in enumerate(found[:-3]):
        silent = found[index + 1].keyword == "SILENT"
        endpoint, brace = found[index + 1 + silent : index + 3 + silent]
        if token.keyword != "SERVICE" or brace.text != "{":
            continue
        if endpoint.kind not in ("iri", "name"):
            raise QueryError("SERVICE must name its endpoint by an IRI, not a variable", 403)
        # The outer endpoint, not we, calls a nested one such as Wikidata's label service.
        ours = token.start >= outer_end
        if ours:
            rest = (found[later] for later in range(index, len(found)))
            closing = (t.end for t in rest if t.text == "}" and t.depth == brace.depth)
            outer_end = next(closing, len(sparql))
        address = route(resolve(endpoint.text, prologue, base).value, ours)
        clauses.append((token.start, endpoint.end, f"{'SILENT ' * silent}<{address}>"))
    return clauses
