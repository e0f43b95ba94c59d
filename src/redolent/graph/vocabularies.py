"""The graphs that every store has: our ontology module and the vocabularies."""

import hashlib

from pyoxigraph import RdfFormat, parse, serialize

from redolent import assets
from redolent.graph.terms import describe, literal
from redolent.layers.arc import ARC
from redolent.vocab.concepts import SCHEMES, TABLE, concepts, scheme_name
from redolent.vocab.linker import CUES
from redolent.vocab.spelling import MODERN

GRAPH_VERSION = 2
"""Raise this when the same record gives other triples, so that stores remake their graphs."""

MODULE = assets.ONTOLOGY / "redolent.ttl"
SHAPES = assets.ONTOLOGY / "shapes.ttl"


def standing_graphs() -> dict[str, str]:
    """Turtle, under each graph's path from the base."""
    module = serialize(parse(path=MODULE), format=RdfFormat.N_TRIPLES) or b""
    graphs = {"vocabulary/redolent": module.decode()}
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
    return graphs


def fingerprint() -> str:
    """Changes whenever this release would make other triples from the same records."""
    files = b"".join(path.read_bytes() for path in (MODULE, TABLE, CUES, MODERN, ARC))
    return f"{GRAPH_VERSION}-{hashlib.sha256(files).hexdigest()[:12]}"
