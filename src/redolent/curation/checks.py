"""What is wrong with an extension, where, and how to mend it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pyoxigraph import RdfFormat, serialize

from redolent import assets
from redolent.corpus.lemmas import lemmas
from redolent.curation.naming import Names
from redolent.curation.reading import Proposal
from redolent.curation.reasoning import reason
from redolent.graph.terms import PREFIXES, shortened
from redolent.vocab.vocabulary import SCHEMES, SMELL_SCHEMES, Vocabulary, upstream_concepts

SHAPES = assets.ONTOLOGY / "vocabulary-shapes.ttl"
_UPSTREAM = ("http://data.odeuropa.eu/", PREFIXES["vast"], "http://webprotege.stanford.edu/")
_CLOSED = (*(f"{s}/" for s in SMELL_SCHEMES.values()), PREFIXES["vast"], PREFIXES["rdl"])

Found = tuple[str, str, bool]
"""A concept, its fault with the cure, and whether that stops the extension."""


@dataclass(frozen=True)
class Problem:
    severity: str
    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


def check(before: Vocabulary, after: Vocabulary, proposal: Proposal) -> list[Problem]:
    """The faults that the change brings, errors first. Those of upstream's own are warnings."""
    touched = {str(t.subject)[1:-1] for t in before.extension ^ after.extension}
    old = set(_integrity(before, touched & before.concepts.keys()))
    found = [each for each in _integrity(after, touched & after.concepts.keys()) if each not in old]
    found += [each for each in _shapes(after, touched) if each[0] in touched]
    # Odeuropa's own files describe its concepts by the dozen, and a curator's a few of them.
    subjects = {str(t.subject)[1:-1] for t in proposal.triples} & after.concepts.keys()
    is_upstreams = len(subjects) > 8 and all(
        iri.startswith(_UPSTREAM) and (iri in upstream_concepts() or not iri.startswith(_CLOSED))
        for iri in subjects
    )
    problems = []
    for iri, message, is_error in dict.fromkeys(found):
        place = " ".join(filter(None, (proposal.lines.get(iri), _named(after, iri))))
        stops = is_error and not (is_upstreams and "cycle" not in message)
        problems.append(Problem("error" if stops else "warning", place, message))
    problems += [
        Problem(severity, proposal.name, message)
        for severity, message in reason(after.extension, after.extension - before.extension)
    ]
    return sorted(problems, key=lambda problem: problem.severity)


def _named(vocabulary: Vocabulary, iri: str) -> str:
    label = vocabulary.label(iri)
    return f"'{label}' ({shortened(iri)})" if label and label != iri else shortened(iri)


def _integrity(vocabulary: Vocabulary, touched: set[str]) -> Iterator[Found]:
    if not touched:
        return
    labels = Names(vocabulary).labels
    preferred = defaultdict(set)
    for iri, label, _ in (each for each in labels if each[2] and each[0] in touched):
        preferred[iri, label.language].add(label.value)
    for (iri, language), own in preferred.items():
        if len(own) > 1:
            both = " and ".join(f"'{label}'" for label in sorted(own))
            yield iri, f"has two preferred labels in '{language}', {both}; make one a synonym", True
    for iri in sorted(touched):
        yield from _placement(vocabulary, iri)
    yield from _clashes(vocabulary, labels, touched)


def _placement(vocabulary: Vocabulary, iri: str) -> Iterator[Found]:
    concept, schemes = vocabulary.concepts[iri], vocabulary.schemes(iri)
    is_new = iri not in upstream_concepts()
    if is_new and iri.startswith(_CLOSED):
        yield iri, "is made up in another project's namespace; give it an IRI of your own", True
    if is_new and not concept.label:
        yield iri, "has no English preferred label; give it one", bool(schemes)
    if iri in vocabulary.ancestors(iri):
        yield iri, "is its own ancestor; break the cycle by removing one parent", True
    for parent in concept["skos:broader"]:
        if parent not in vocabulary.concepts:
            yield iri, f"its parent {shortened(parent)} does not exist; add it, or correct it", True
        elif is_new and vocabulary.current(parent) != parent:
            yield iri, f"its parent {shortened(parent)} is deprecated; choose another", False
    if is_new and len(schemes) > 1:
        both = " and ".join(name for name, scheme in SCHEMES.items() if scheme in schemes)
        yield iri, f"lies in the schemes {both}; keep to one", True
    if is_new and not schemes and not concept["skos:inScheme"]:
        yield iri, "no layer will use it; give it a parent or a scheme", False
    for replacement in concept["dct:isReplacedBy"]:
        if replacement not in vocabulary.concepts or not vocabulary.current(replacement):
            yield iri, f"its replacement {shortened(replacement)} is not a concept in use", True
        elif vocabulary.schemes(replacement) != schemes:
            yield iri, f"its replacement {shortened(replacement)} is in another scheme", True


def _clashes(vocabulary: Vocabulary, labels: list[Any], touched: set[str]) -> Iterator[Found]:
    """A shared label would link to one concept by chance, or to neither."""
    alike: dict[str, dict[str, str]] = defaultdict(dict)
    for iri, label, _ in labels:
        if (label.language or "en").startswith("en") and vocabulary.current(iri) == iri:
            alike["".join(lemmas(label.value)) or label.value][iri] = label.value
    for owners in (owners for owners in alike.values() if len(owners) > 1):
        for iri in sorted(owners.keys() & touched):
            for other in sorted(owners.keys() - {iri}) if vocabulary.schemes(iri) else ():
                if owners[iri].casefold() in map(
                    str.casefold, vocabulary.concepts[other]["rdl:suppressedLabel"]
                ):
                    continue
                name = _named(vocabulary, other)
                if vocabulary.scheme(iri) == vocabulary.scheme(other):
                    cure = "reword it, extend that concept by its id, or suppress the label there"
                    is_same = owners[iri].casefold().rstrip("s") == owners[other].casefold().rstrip(
                        "s"
                    )
                    yield iri, f"shares the label '{owners[iri]}' with {name}; {cure}", is_same
                elif vocabulary.schemes(other):
                    yield (
                        iri,
                        f"is much like {name} in another scheme; check that both are needed",
                        False,
                    )


def _shapes(vocabulary: Vocabulary, touched: set[str]) -> Iterator[Found]:
    import pyshacl
    import rdflib

    triples = [t for t in vocabulary.extension if str(t.subject)[1:-1] in touched]
    data = rdflib.Graph().parse(data=serialize(triples, format=RdfFormat.N_TRIPLES), format="nt")
    report = pyshacl.validate(data, shacl_graph=rdflib.Graph().parse(SHAPES))[1]
    for result, node in report.subject_objects(rdflib.SH.focusNode):
        yield str(node), str(report.value(result, rdflib.SH.resultMessage)), True
