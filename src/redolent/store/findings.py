"""What studies found, each in a named graph that is marked stale when its texts change."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from pyoxigraph import DefaultGraph, Literal, NamedNode, RdfFormat, Triple, parse

from redolent.graph import iris
from redolent.graph.terms import PREFIXES, PROLOGUE, describe, literal
from redolent.store.own_graphs import OwnGraphs
from redolent.store.writer import Writer, now

_STALE, _USED = NamedNode(PREFIXES["rdl"] + "stale"), NamedNode(PREFIXES["prov"] + "used")


@dataclass(frozen=True)
class Findings:
    name: str
    by: str
    settings: dict[str, Any]
    collections: list[str]
    generation: int
    """Of the store that was read."""
    statements: Callable[[str], Iterable[list[str]]]
    """Given the base IRI, the 'predicate object' statements of each finding."""


def put_findings(writer: Writer, findings: Findings) -> None:
    """In place of those of the same study, grouping and collections."""
    base = writer.manifest.base
    study = base + iris.mint("study", f"{findings.name} by {findings.by}", *findings.collections)
    changes = writer.records.changes_since(findings.generation)
    agent = f"{base}model/redolent-{version('redolent')}"
    turtle = describe(
        study,
        f"a rdl:Study, prov:Activity ; rdfs:label {literal(findings.name)}",
        f"rdl:groupedBy {literal(findings.by)}",
        f"rdl:settings {literal(json.dumps(findings.settings))}",
        f'prov:endedAtTime "{now()}"^^xsd:dateTime ; prov:wasAssociatedWith <{agent}>',
        *(f"prov:used <{base}{iris.collection_path(name)}>" for name in findings.collections),
        f"rdl:stale {json.dumps(any(graph.startswith('document/') for graph, *_ in changes))}",
    )
    turtle += describe(
        agent,
        'a prov:SoftwareAgent ; rdfs:label "Redolent"',
        f"schema:softwareVersion {literal(version('redolent'))}",
    )
    turtle += "".join(
        describe(f"{study}/{number}", f"prov:wasGeneratedBy <{study}>", *statements)
        for number, statements in enumerate(findings.statements(base))
    )
    triples = (quad.triple for quad in parse(PROLOGUE + turtle, RdfFormat.TURTLE))
    OwnGraphs(writer).replace(NamedNode(iris.graph_of(study)), triples)


def mark_stale(writer: Writer, collection: str) -> None:
    graphs, used = (
        OwnGraphs(writer),
        NamedNode(writer.manifest.base + iris.collection_path(collection)),
    )
    for fresh in list(writer.graph.quads_for_pattern(None, _STALE, Literal(False))):
        study, graph = fresh.subject, fresh.graph_name
        if not isinstance(graph, DefaultGraph) and any(
            writer.graph.quads_for_pattern(study, _USED, used, graph)
        ):
            graphs.remove([fresh])
            graphs.add_to(graphs.writable(graph), [Triple(study, _STALE, Literal(True))])
