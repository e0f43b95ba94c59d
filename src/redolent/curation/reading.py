"""A curator's file as triples: RDF, OWL/XML, a spreadsheet or an SSSOM table."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from pyoxigraph import Literal, NamedNode, Triple

from redolent.corpus.readers.xml import parse_xml
from redolent.corpus.tables import table_rows
from redolent.corpus.text import decode
from redolent.curation.naming import as_iri
from redolent.curation.sheets import read_sheet
from redolent.errors import InputError
from redolent.graph.terms import PREFIXES
from redolent.store.importing import parse_rdf
from redolent.vocab.vocabulary import VALUES, Vocabulary, term, upstream, upstream_concepts

BLANK = "urn:redolent:blank:"
_OWL_XML = re.compile(rb"<Ontology\b[^>]*www\.w3\.org/2002/07/owl#")
_MAPPINGS = [f"skos:{kind}Match" for kind in ("exact", "close", "broad", "narrow", "related")]


@dataclass(frozen=True)
class Proposal:
    name: str
    triples: list[Triple]
    lines: dict[str, str] = field(default_factory=dict)
    """Where in a sheet each concept stands."""


def read_proposal(name: str, content: bytes, vocabulary: Vocabulary, namespace: str) -> Proposal:
    suffix = Path(name).suffix.lower().lstrip(".")
    if suffix in ("csv", "tsv") and re.search(
        r"(?m)^\W*subject_id\b", text := decode(name, content)
    ):
        return Proposal(name, list(_sssom(name, text, vocabulary)))
    if suffix in ("csv", "tsv", "xlsx"):
        return Proposal(name, *read_sheet(name, content, suffix, vocabulary, namespace))
    return Proposal(name, rdf_triples(name, content))


def rdf_triples(name: str, content: bytes) -> list[Triple]:
    """Blank nodes are named under BLANK."""
    graph = NamedNode(BLANK + re.sub(r"\W", "", Path(name).name, flags=re.ASCII))
    if _OWL_XML.search(content[:4000]):
        name, content = f"{name}.nt", _from_owl_xml(name, content)
    return parse_rdf(Path(name), content, graph, BLANK)


def _from_owl_xml(name: str, content: bytes) -> bytes:
    import owlready2

    parse_xml(name, content)
    # owlready2 would fetch what an ontology imports.
    alone = re.sub(rb"(?s)<(\w+:)?Import\b.*?</(\w+:)?Import>", b"", content)
    file = io.BytesIO()
    try:
        ontology = owlready2.World().get_ontology(BLANK + "ontology#")
        ontology.load(only_local=True, fileobj=io.BytesIO(alone), format="owlxml")
        ontology.save(file, "ntriples")
    except (owlready2.OwlReadyError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{name}: not OWL/XML that can be read: {error}") from error
    return file.getvalue()


def _sssom(name: str, text: str, vocabulary: Vocabulary) -> Iterator[Triple]:
    header = "\n".join(line[1:].rstrip("\t,") for line in text.split("\n") if line.startswith("#"))
    try:
        facts: Any = yaml.safe_load(header)
        prefixes = dict(facts.get("curie_map", {})) if isinstance(facts, dict) else {}
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise InputError(f"{name}: its header is not SSSOM's YAML") from error
    body = re.sub(r"(?m)^#.*$", "", text).lstrip("\n")
    skipped = text.count("\n") - body.count("\n")
    for line, row in table_rows(name, body.encode(), "tsv", ("subject_id",)):
        where, ends = f"{name}, line {line + skipped}", []
        for column in ("subject_id", "object_id"):
            prefix, _, rest = row.get(column, "").partition(":")
            if not (
                iri := as_iri(
                    f"{prefixes[prefix]}{rest}" if prefix in prefixes else row.get(column, "")
                )
            ):
                raise InputError(f"{where}: {column} needs a prefix that the curie_map declares")
            ends.append(iri)
        if row.get("predicate_id") not in (*_MAPPINGS, "owl:sameAs"):
            raise InputError(f"{where}: predicate_id must be owl:sameAs or {', '.join(_MAPPINGS)}")
        if ends[0] not in vocabulary.concepts:
            raise InputError(f"{where}: {ends[0]} is not in the vocabulary; add it first")
        name_ = (
            "rdl:suppressedMatch" if row.get("predicate_modifier") == "Not" else row["predicate_id"]
        )
        yield Triple(NamedNode(ends[0]), term(name_), NamedNode(ends[1]))


def merged(vocabulary: Vocabulary, proposal: Proposal) -> Vocabulary:
    """A curator's concept that comes again with its label is replaced; all else is added to."""
    given = set(_as_skos(proposal.triples, vocabulary))
    labelled = {t.subject for t in given if t.predicate == term("skos:prefLabel")}
    renewed = {node for node in labelled if str(node)[1:-1] not in upstream_concepts()}
    kept = {t for t in vocabulary.extension if t.subject not in renewed}
    return Vocabulary((kept | given) - upstream())


def _as_skos(triples: list[Triple], vocabulary: Vocabulary) -> Iterator[Triple]:
    """With what SKOS implies, and with Protégé's classes and individuals as concepts."""
    a, concept, broader, scheme = map(
        term, ("rdf:type", "skos:Concept", "skos:broader", "skos:inScheme")
    )
    found = list(triples)
    for subject, predicate, value in ((t.subject, t.predicate, t.object) for t in triples):
        if predicate == term("skos:narrower") and isinstance(value, NamedNode):
            found.append(Triple(value, broader, subject))
        elif predicate == term("skos:topConceptOf"):
            found.append(Triple(subject, scheme, value))
        elif (predicate, value) == (a, NamedNode(PREFIXES["vast"] + "Keyword")):
            found.append(Triple(subject, scheme, NamedNode(VALUES)))
    others = {
        t.subject
        for t in found
        if t.predicate == a and str(t.object).endswith(("Collection>", "Scheme>"))
    }
    telling = (broader, scheme, term("skos:prefLabel"))
    known: set[Any] = {t.subject for t in found if t.predicate in telling or t.object == concept}
    known = (known - others) | set(map(NamedNode, vocabulary.concepts))
    below = [t for t in found if t.predicate == term("rdfs:subClassOf")]
    while placed := [t for t in below if t.object in known]:
        found += [Triple(t.subject, broader, t.object) for t in placed]
        known |= {t.subject for t in placed}
        below = [t for t in below if t not in placed]
    named = {t.subject for t in found if t.predicate == term("skos:prefLabel")}
    named |= set(map(NamedNode, vocabulary.concepts))
    for triple in found:
        if triple.subject in known:
            yield Triple(triple.subject, a, concept)
            if triple.predicate == term("rdfs:label") and triple.subject not in named:
                yield _in_english(Triple(triple.subject, term("skos:prefLabel"), triple.object))
        yield _in_english(triple) if triple.subject in known else triple


def _in_english(triple: Triple) -> Triple:
    """Canned queries ask for English labels, and Protégé leaves the language out."""
    value = triple.object
    is_label = (
        triple.predicate.value.startswith(PREFIXES["skos"]) and "Label" in triple.predicate.value
    )
    if is_label and isinstance(value, Literal) and value.language in (None, "en-gb", "en-us"):
        return Triple(triple.subject, triple.predicate, Literal(value.value, language="en"))
    return triple
