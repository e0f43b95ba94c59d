"""OWL consistency by HermiT, with what an extension builds on read from local files."""

import io
import re
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterator

from pyoxigraph import NamedNode, Triple

from redolent.curation.reading import BLANK, rdf_triples
from redolent.datasets import public_data
from redolent.errors import InputError
from redolent.graph.terms import PREFIXES, shortened
from redolent.graph.vocabularies import MODULE
from redolent.vocab.vocabulary import term

_AXIOMS = frozenset(
    map(
        term,
        "rdfs:subClassOf rdfs:domain rdfs:range owl:disjointWith owl:equivalentClass owl:members "
        "owl:complementOf owl:onProperty owl:differentFrom owl:disjointUnionOf".split(),
    )
)
_SOURCES = {
    "odeuropa-ontology": (
        "odeuropa/ontology/*.[ort]*",
        tuple(PREFIXES[name] for name in ("od", "crm", "crmsci")),
    ),
    "vast-ontology": ("vast/ontology.owx", (PREFIXES["vast"],)),
}
# HermiT refuses Erlangen CRM, which has a transitive property in a cardinality restriction.
_LEFT_OUT = ("owl#imports>", "owl#TransitiveProperty>", "owl#Ontology>")


def reason(extension: Collection[Triple], new: Collection[Triple]) -> Iterator[tuple[str, str]]:
    """Each finding's severity and message."""
    classes = {t.object for t in new if t.predicate == term("rdf:type")}
    has_classes = any(not str(each).startswith("<http://www.w3.org/") for each in classes)
    if not (has_classes or any(t.predicate in _AXIOMS for t in new)):
        return
    if not shutil.which("java"):
        yield "warning", "OWL consistency was not checked, since Java is not installed"
        return
    triples = {*extension, *rdf_triples(MODULE.name, MODULE.read_bytes())}
    named = {
        str(part)[1:]
        for t in extension
        if t.predicate.value.startswith("http://www.w3.org/") and "skos" not in t.predicate.value
        for part in t
    }
    for name, (pattern, namespaces) in _SOURCES.items():
        if any(iri.startswith(namespaces) for iri in named):
            try:
                files = sorted(public_data().glob(pattern))
            except InputError:
                files = []
            triples |= {t for file in files for t in rdf_triples(file.name, file.read_bytes())}
            if not files:
                yield "warning", f"not checked against {name}; 'redolent fetch {name}' gets it"
    yield from _hermit(triples, new)


def _hermit(triples: set[Triple], new: Collection[Triple]) -> Iterator[tuple[str, str]]:
    import owlready2

    # Words play no part, and HermiT stops at the date types that metadata has.
    logical = (t for t in triples if isinstance(t.object, NamedNode) or _counts(t))
    text = "".join(sorted(f"{t} .\n" for t in logical if not any(s in str(t) for s in _LEFT_OUT)))
    numbers: dict[str, int] = {}
    text = re.sub(
        rf"<{BLANK}[^>]*>", lambda m: f"_:b{numbers.setdefault(m[0], len(numbers))}", text
    )
    world = owlready2.World()
    try:
        ontology = world.get_ontology("urn:redolent:checked#")
        ontology.load(only_local=True, fileobj=io.BytesIO(text.encode()), format="ntriples")
        owlready2.sync_reasoner_hermit(world, debug=0)
        subjects = {str(t.subject)[1:-1] for t in new}
        empty = [each.iri for each in world.inconsistent_classes() if each.iri in subjects]
    except owlready2.OwlReadyInconsistentOntologyError:
        yield "error", f"inconsistent: {_cause(triples, new, [t.subject for t in new])}"
    except (owlready2.OwlReadyError, TypeError) as error:
        detail = next((s for s in str(error).splitlines() if "Exception" in s), str(error))
        yield "error", f"the reasoner cannot read it, so correct its axioms: {detail[:300]}"
    else:
        for iri in sorted(empty):
            cause = _cause(triples, new, [NamedNode(iri)])
            yield "error", f"inconsistent: nothing can be a {shortened(iri)}, since {cause}"


def _counts(triple: Triple) -> bool:
    return "ardinality" in triple.predicate.value or triple.predicate == term("owl:hasValue")


def _cause(triples: set[Triple], new: Collection[Triple], suspects: list[object]) -> str:
    """HermiT gives no explanation, so the usual one is looked for."""
    above = defaultdict(set)
    for t in triples:
        if t.predicate in (term("rdf:type"), term("rdfs:subClassOf"), term("owl:equivalentClass")):
            above[str(t.subject)].add(str(t.object))
    apart = [
        (str(t.subject), str(t.object)) for t in triples if t.predicate == term("owl:disjointWith")
    ]
    for suspect in sorted(set(map(str, suspects))):
        for each in (classes := [suspect]):
            classes += above[each] - set(classes)
        for pair in sorted(pair for pair in apart if set(pair) <= set(classes)):
            own, one, other = (shortened(iri[1:-1]) for iri in (suspect, *pair))
            return f"{own} falls under {one} and {other}, which are disjoint; remove one of them"
    stated = sorted({shortened(str(t.subject)[1:-1]) for t in new if BLANK not in str(t.subject)})
    return f"the axioms about {', '.join(stated[:10])} contradict each other or what they build on"
