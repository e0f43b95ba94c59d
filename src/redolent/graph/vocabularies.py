"""The graphs that every store has: our ontology module and the vocabularies."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from pyoxigraph import RdfFormat, Triple, parse

from redolent import assets
from redolent.concepts.index import COMMONNESS
from redolent.concepts.links import concept_iri
from redolent.graph.moods import declaration
from redolent.graph.terms import PROLOGUE, describe, literal
from redolent.layers.arc import ARC
from redolent.moods import markers
from redolent.vocab import values
from redolent.vocab.concepts import SCHEMES, TABLE, concepts, read_table, scheme_name
from redolent.vocab.linker import CUES
from redolent.vocab.spelling import MODERN
from redolent.vocab.vocabulary import BUILT_IN, Vocabulary

GRAPH_VERSION = 3
"""Raise this when the same record gives other triples, so that stores remake their graphs."""

MODULE = assets.ONTOLOGY / "redolent.ttl"
SETTLED = assets.MAPPINGS / "odeuropa-wikidata.sssom.tsv"
SHAPES = assets.ONTOLOGY / "shapes.ttl"


def standing_graphs(vocabulary: Vocabulary) -> dict[str, str]:
    """Turtle, under each graph's path from the base."""
    graphs = {"vocabulary/redolent": _triples(MODULE), "vocabulary/values": _values()}
    graphs["vocabulary/moods"] = _triples(markers.SCHEME) + "".join(
        declaration(marker, "") for marker in markers.built_in()
    )
    for scheme in SCHEMES.values():
        name = scheme_name(scheme)
        label = literal(f"Odeuropa's {name.replace('-', ' ')}", "en")
        graphs[f"vocabulary/{name}"] = describe(
            scheme, f"a skos:ConceptScheme ; rdfs:label {label}"
        ) + "".join(
            describe(
                concept.iri,
                f"a skos:Concept ; skos:inScheme <{scheme}>",
                f"skos:prefLabel {literal(concept.label, concept.language)}",
                *(f"skos:altLabel {literal(other, 'en')}" for other in concept.other_labels),
                *(f"skos:broader <{parent}>" for parent in concept.broader),
                *(f"owl:sameAs wd:{item}" for item in concept.wikidata),
            )
            for concept in concepts()
            if concept.scheme == scheme
        )
    graphs["vocabulary/odeuropa-wikidata"] = "".join(
        f"{row['subject_id']} skos:closeMatch <{_matched(row)}> .\n" for row in read_table(SETTLED)
    )
    if gone := vocabulary.suppressed:
        graphs = {
            path: _lines(
                q.triple for q in parse(PROLOGUE + turtle, RdfFormat.TURTLE) if q.triple not in gone
            )
            for path, turtle in graphs.items()
        }
    return graphs | {"vocabulary/extensions": _lines(vocabulary.published())}


@cache
def namespace_turtle() -> str:
    """What defines the terms under our namespace."""
    graphs = standing_graphs(BUILT_IN)
    return PROLOGUE + "".join(graphs[f"vocabulary/{n}"] for n in ("redolent", "values", "moods"))


def _lines(triples: Iterable[Triple]) -> str:
    return "".join(f"{triple} .\n" for triple in triples)


def _triples(path: Path) -> str:
    return _lines(quad.triple for quad in parse(path=path))


def _values() -> str:
    known = values.values()
    tagged = [iri for iri in known.concepts if not known.is_pole_only(iri)]
    links = [*known.links, *((iri, "rdl:countedUnder", known.head(iri)) for iri in tagged)]
    return _triples(values.SCHEME) + "".join(f"<{a}> {kind} <{b}> .\n" for a, kind, b in links)


def _matched(row: dict[str, str]) -> str:
    prefix, _, name = row["object_id"].partition(":")
    return concept_iri({"qid": name if prefix == "wd" else None, "title": row["object_label"]})


def fingerprint() -> str:
    """Changes whenever this release would make other triples from the same records."""
    paths = (MODULE, TABLE, CUES, MODERN, ARC, SETTLED, COMMONNESS, values.SCHEME, values.LINKS)
    files = b"".join(path.read_bytes() for path in (*paths, markers.SCHEME))
    return f"{GRAPH_VERSION}-{hashlib.sha256(files).hexdigest()[:12]}"
