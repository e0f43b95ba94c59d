"""What studies found, each in a named graph that is marked stale when its texts change."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, RdfFormat, Triple, parse

from redolent.graph import iris
from redolent.graph.terms import PREFIXES, PROLOGUE, describe, literal
from redolent.store.own_graphs import OwnGraphs
from redolent.store.writer import Writer, now

_WHOLE = ".well-known/void#dataset"
_STALE, _USED = NamedNode(PREFIXES["rdl"] + "stale"), NamedNode(PREFIXES["prov"] + "used")


@dataclass(frozen=True)
class Findings:
    name: str
    by: str
    settings: dict[str, Any]
    chosen: list[str]
    """The collections that were asked for; none for the whole store."""
    collections: list[str]
    generation: int
    """Of the store that was read."""
    statements: Callable[[str], Iterable[list[str]]]
    """Given the base IRI, the 'predicate object' statements of each finding."""


def put_findings(writer: Writer, findings: Findings, report: str) -> None:
    """In place of those of the same study, grouping and collections."""
    base = writer.manifest.base
    study = base + iris.mint("study", f"{findings.name} by {findings.by}", *findings.chosen)
    changes = writer.records.changes_since(findings.generation)
    agent = f"{base}model/redolent-{version('redolent')}"
    turtle = describe(
        study,
        f"a rdl:Study, prov:Activity ; rdfs:label {literal(findings.name)}",
        f"rdl:groupedBy {literal(findings.by)}",
        f"rdl:settings {literal(json.dumps(findings.settings))}",
        f'prov:endedAtTime "{now()}"^^xsd:dateTime ; prov:wasAssociatedWith <{agent}>',
        *(f"prov:used <{base}{iris.collection_path(name)}>" for name in findings.collections),
        None if findings.chosen else f"prov:used <{base}{_WHOLE}>",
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
    file = report_file(writer.path, study)
    file.parent.mkdir(exist_ok=True)
    file.write_text(report, encoding="utf-8")


def report_file(store: Path, study: str) -> Path:
    return store / "reports" / f"{study.rpartition('/')[2]}.html"


def _studies(writer: Writer, collection: str, stale: bool | None) -> list[Quad]:
    """The staleness of each study of that collection, or of the whole store."""
    used = [NamedNode(writer.manifest.base + p) for p in (iris.collection_path(collection), _WHOLE)]
    return [
        quad
        for quad in writer.graph.quads_for_pattern(
            None, _STALE, None if stale is None else Literal(stale)
        )
        if not isinstance(quad.graph_name, DefaultGraph)
        and any(Quad(quad.subject, _USED, each, quad.graph_name) in writer.graph for each in used)
    ]


def mark_stale(writer: Writer, collection: str) -> None:
    graphs = OwnGraphs(writer)
    for fresh in _studies(writer, collection, stale=False):
        graphs.remove([fresh])
        # It may quote a text that is now removed or withheld.
        report_file(writer.path, str(fresh.subject)[1:-1]).unlink(missing_ok=True)
        graphs.add_to(
            graphs.writable(fresh.graph_name), [Triple(fresh.subject, _STALE, Literal(True))]
        )


def drop_word_studies(writer: Writer, collection: str) -> None:
    """Their terms would give away the commonest words of a text that is now withheld."""
    graphs, label = OwnGraphs(writer), NamedNode(PREFIXES["rdfs"] + "label")
    for study in _studies(writer, collection, stale=None):
        if Quad(study.subject, label, Literal("shift"), study.graph_name) in writer.graph:
            graphs.drop(graphs.writable(study.graph_name))
