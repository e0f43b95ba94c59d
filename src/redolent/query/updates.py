"""SPARQL Update, worked out as quads to remove and add, which OwnGraphs checks and mirrors.

Oxigraph still evaluates every pattern and template; this module only takes the request apart.
"""

import uuid
from collections.abc import Iterator, Sequence
from typing import Any, cast

from pyoxigraph import BlankNode, DefaultGraph, NamedNode, Quad, QuerySolutions, Store

from redolent.errors import QueryError
from redolent.query.guard import Route, guarded, resolve
from redolent.query.lexer import Token, prologue_length, tokens
from redolent.store.own_graphs import OwnGraphs

_UNCLEAR = "cannot follow this update; put spaces between its keywords"

Dataset = tuple[list[NamedNode], list[NamedNode]]
"""The graphs that make the default graph, and the named graphs."""


def run_update(sparql: str, graphs: OwnGraphs, using: Dataset, route: Route) -> None:
    prologue = ""
    for found in _operations(tokens(sparql)):
        length = prologue_length(found)
        prologue += "".join(f"{token.text} " for token in found[:length])
        body = sparql[found[length].start : found[-1].end] if found[length:] else ""
        # One at a time, since Oxigraph takes PREFIX only before the first operation.
        operation = guarded(prologue + body, graphs.base, route, is_update=True)
        if body:
            _Operation(operation, graphs).run(using)


def _operations(found: list[Token]) -> Iterator[list[Token]]:
    ends = [i for i, token in enumerate(found) if token.text == ";" and token.depth == 0]
    for start, end in zip([-1, *ends], [*ends, len(found)], strict=True):
        yield found[start + 1 : end]


class _Operation:
    def __init__(self, sparql: str, graphs: OwnGraphs) -> None:
        found = tokens(sparql)
        body = found[prologue_length(found) :]
        self._sparql, self._prologue, self._graphs = sparql, sparql[: body[0].start], graphs
        self._outer = [token for token in reversed(body) if token.depth == 0]

    def _take(self, keyword: str) -> bool:
        present = bool(self._outer) and self._outer[-1].keyword == keyword
        return present and bool(self._outer.pop())

    def _iri(self) -> NamedNode:
        self._take("GRAPH")
        if not self._outer or self._outer[-1].kind not in ("iri", "name"):
            raise QueryError(_UNCLEAR)
        return resolve(self._outer.pop().text, self._prologue, self._graphs.base)

    def _block(self) -> str:
        if len(self._outer) < 2 or self._outer[-1].text != "{":
            raise QueryError(_UNCLEAR)
        return self._sparql[self._outer.pop().start : self._outer.pop().end]

    def _graph_or_default(self) -> NamedNode:
        return self._graphs.default if self._take("DEFAULT") else self._iri()

    def run(self, using: Dataset) -> None:
        verb = self._outer[-1].keyword
        if verb in ("CLEAR", "DROP", "CREATE", "ADD", "COPY", "MOVE"):
            self._outer.pop()
            self._manage(verb, silent=self._take("SILENT"))
        else:
            self._modify(using)
        if self._outer:
            raise QueryError(_UNCLEAR)

    def _manage(self, verb: str, silent: bool) -> None:
        graphs = self._graphs
        remove = graphs.clear if verb == "CLEAR" else graphs.drop
        if (everything := self._take("ALL")) or self._take("NAMED"):
            for name in graphs.names():
                if everything or name != graphs.default:
                    remove(name)
            return
        graph = self._graph_or_default()
        target = self._graph_or_default() if self._take("TO") else None
        exists = graph == graphs.default or graphs.store.contains_named_graph(graph)
        if exists == (verb == "CREATE"):
            if not silent:
                raise QueryError(f"the graph {graph} {'exists' if exists else 'does not exist'}")
        elif verb == "CREATE":
            graphs.add_to(graph, [])
        elif target is None:
            remove(graph)
        elif target != graph:
            quads = graphs.quads(graph)
            if verb != "ADD":
                graphs.clear(target)
            graphs.add_to(target, quads)
            if verb == "MOVE":
                graphs.drop(graph)

    def _modify(self, using: Dataset) -> None:
        home = self._iri() if self._take("WITH") else None
        templates = {}
        for verb in ("DELETE", "INSERT"):
            if self._take(verb):
                is_data, is_pattern = self._take("DATA"), self._take("WHERE")
                templates[verb] = self._block()
                if is_data or is_pattern:
                    where = templates[verb] if is_pattern else None
                    break
        else:
            own: Dataset = ([], [])
            while self._take("USING"):
                own[self._take("NAMED")].append(self._iri())
            if any(using) and (home or any(own)):
                raise QueryError("give the dataset in the update or as parameters, not both")
            using = own if any(own) else using
            self._take("WHERE")
            where = self._block()
        fill = _Solutions(self._solve(where, using, home) if where else None)
        quads = {
            verb: fill.quads(self._prologue, template, self._graphs.base, home)
            for verb, template in templates.items()
        }
        self._graphs.remove(quads.get("DELETE", []))
        self._graphs.add(quads.get("INSERT", []))

    def _solve(self, where: str, using: Dataset, home: NamedNode | None) -> QuerySolutions:
        dataset: dict[str, Any] = {"default_graph": home}
        if any(using):
            dataset = {"default_graph": using[0], "named_graphs": using[1]}
        query = f"{self._prologue}SELECT * {where}"
        return cast(
            QuerySolutions, self._graphs.store.query(query, base_iri=self._graphs.base, **dataset)
        )


class _Solutions:
    """Solutions as a VALUES block, in which blank nodes have to pass as IRIs."""

    def __init__(self, solutions: QuerySolutions | None) -> None:
        self._disguise = f"urn:blank:{uuid.uuid4().hex}:"
        self._values = None
        if solutions is not None:
            variables = " ".join(map(str, solutions.variables))
            rows = "".join(f"({' '.join(map(self._term, row))})" for row in solutions)
            self._values = f"VALUES ({variables}) {{ {rows} }}"

    def _term(self, term: object) -> str:
        if isinstance(term, BlankNode):
            return f"<{self._disguise}{term.value}>"
        return "UNDEF" if term is None else str(term)

    def _restored(self, term: Any) -> Any:
        disguised = isinstance(term, NamedNode) and term.value.startswith(self._disguise)
        return BlankNode(term.value.removeprefix(self._disguise)) if disguised else term

    def quads(
        self, prologue: str, template: str, base: str, home: NamedNode | None
    ) -> Sequence[Quad]:
        scratch = Store()
        insertion = f"{template} WHERE {{ {self._values} }}" if self._values else f"DATA {template}"
        scratch.update(f"{prologue}INSERT {insertion}", base_iri=base)
        return [
            Quad(
                self._restored(quad.subject),
                quad.predicate,
                self._restored(quad.object),
                home if home and quad.graph_name == DefaultGraph() else quad.graph_name,
            )
            for quad in scratch
        ]
