"""Prefixes, literals and statements as Turtle, and the syntaxes that we write."""

import re
import unicodedata

from pyoxigraph import RdfFormat

PREFIXES = {
    "crm": "http://erlangen-crm.org/current/",
    "crmsci": "http://www.ics.forth.gr/isl/CRMsci/",
    "dct": "http://purl.org/dc/terms/",
    "gesture": "http://data.odeuropa.eu/vocabulary/olfactory-gestures/",
    "hedonic": "http://data.odeuropa.eu/vocabulary/vdi-hedonic/",
    "intensity": "http://data.odeuropa.eu/vocabulary/vdi-intensity/",
    "itsrdf": "http://www.w3.org/2005/11/its/rdf#",
    "marl": "http://purl.org/marl/ns#",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "nose": "http://data.odeuropa.eu/vocabulary/noses/",
    "oa": "http://www.w3.org/ns/oa#",
    "od": "http://data.odeuropa.eu/ontology/",
    "olf": "http://data.odeuropa.eu/vocabulary/olfactory-objects/",
    "onyx": "http://www.gsi.dit.upm.es/ontologies/onyx/ns#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "plu": "http://data.odeuropa.eu/vocabulary/plutchik/",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "rdl": "https://w3id.org/redolent/ns#",
    "reo": "https://read-it.acc.hum.uu.nl/ontology#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "space": "http://data.odeuropa.eu/vocabulary/fragrant-spaces/",
    "time": "http://www.w3.org/2006/time#",
    "vast": "http://platform.vast-project.eu/ontology#",
    "void": "http://rdfs.org/ns/void#",
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
PROLOGUE = "".join(f"PREFIX {prefix}: <{iri}>\n" for prefix, iri in PREFIXES.items())
"""For Turtle, TriG and SPARQL alike."""
RDF_FORMATS = {
    "nq": RdfFormat.N_QUADS,
    "nt": RdfFormat.N_TRIPLES,
    "ttl": RdfFormat.TURTLE,
    "jsonld": RdfFormat.JSON_LD,
}

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def prefixes_for(syntax: RdfFormat | None) -> dict[str, str] | None:
    """The prefixes to write a result with."""
    return PREFIXES if syntax == RdfFormat.TURTLE else None


def shortened(iri: str) -> str:
    """'olf:138' for that concept's IRI; any other text as it is."""
    prefix = next((name for name, start in PREFIXES.items() if iri.startswith(start)), None)
    return f"{prefix}:{iri.removeprefix(PREFIXES[prefix])}" if prefix else iri


def tidy(text: str) -> str:
    """The same words however the file was wrapped or composed, and safe in every result format."""
    return unicodedata.normalize("NFC", " ".join(_NOT_IN_XML.sub(" ", text).split()))


def literal(text: str, language: str | None = None) -> str:
    escaped = tidy(text).replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"@{language}' if language else f'"{escaped}"'


def double(value: float) -> str:
    return f'"{value!r}"^^xsd:double'


def emotion_term(label: str) -> str:
    return "rdl:neutral" if label == "neutral" else f"plu:{label}"


def describe(subject: str, *statements: str | None) -> str:
    """A subject with its 'predicate object' statements; empty ones are left out."""
    return f"<{subject}> {' ; '.join(filter(None, statements))} .\n"
