"""A store's vocabulary: ours, with the triples that its curators added."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from pyoxigraph import Literal, NamedNode, Triple, parse

from redolent.graph.terms import PREFIXES
from redolent.moods import markers
from redolent.vocab import concepts, values
from redolent.vocab.concepts import Concept, expand, read_table
from redolent.vocab.linker import CUES, Linker, default_linker
from redolent.vocab.skos import Described, skos_concepts

VALUES, MOODS = PREFIXES["rdl"] + "valueKeywords", PREFIXES["rdl"] + "moodTags"
SMELL_SCHEMES = {name: iri for name, iri in concepts.SCHEMES.items() if name != "plu"}
SCHEMES = SMELL_SCHEMES | {"values": VALUES, "moods": MOODS}
"""Those that a layer reads, by their short names."""
_ALIASES = {PREFIXES["rdl"] + name: VALUES for name in ("schwartzValues", "moralIntuitions")} | {
    PREFIXES["rdl"] + "valuePoles": VALUES,
    PREFIXES["rdl"] + "atmosphereTerms": MOODS,
}
LABELS = ("skos:prefLabel", "skos:altLabel", "skos:hiddenLabel")


def term(curie: str) -> NamedNode:
    return NamedNode(expand(curie))


@cache
def upstream() -> frozenset[Triple]:
    """What this release says of the concepts that it comes with."""

    def stated(concept: Concept) -> Iterator[tuple[str, NamedNode | Literal]]:
        yield "rdf:type", term("skos:Concept")
        yield "skos:inScheme", NamedNode(concept.scheme)
        yield "skos:prefLabel", Literal(concept.label, language=concept.language)
        yield from (("skos:altLabel", Literal(n, language="en")) for n in concept.other_labels)
        yield from (("skos:broader", NamedNode(parent)) for parent in concept.broader)
        yield from (("owl:sameAs", term(f"wd:{item}")) for item in concept.wikidata)

    found = {
        Triple(NamedNode(concept.iri), term(name), value)
        for concept in concepts.concepts()
        for name, value in stated(concept)
    }
    files = values.SCHEME, markers.SCHEME
    return frozenset(found | {quad.triple for file in files for quad in parse(path=file)})


@cache
def upstream_concepts() -> dict[str, Described]:
    return skos_concepts(sorted(upstream(), key=str))


class Vocabulary:
    def __init__(self, extension: Iterable[Triple] = ()) -> None:
        self.extension = frozenset(extension)

    @cached_property
    def suppressed(self) -> frozenset[Triple]:
        """Other labels and Wikidata links that curators took away, upstream's or their own."""
        unwanted = {
            (t.subject, _text(t).casefold())
            for t in self.extension
            if t.predicate in (term("rdl:suppressedLabel"), term("rdl:suppressedMatch"))
        }
        kinds = {term(name) for name in (*LABELS[1:], "owl:sameAs", "rdl:cue")}
        return frozenset(
            t
            for t in (upstream() | self.extension if unwanted else ())
            if t.predicate in kinds and (t.subject, _text(t).casefold()) in unwanted
        )

    @cached_property
    def triples(self) -> list[Triple]:
        return sorted((upstream() | self.extension) - self.suppressed, key=str)

    @cached_property
    def concepts(self) -> dict[str, Described]:
        return skos_concepts(self.triples) if self.extension else upstream_concepts()

    @cached_property
    def own(self) -> list[Described]:
        """The concepts that curators added, and have not deprecated."""
        added = self.concepts.keys() - upstream_concepts().keys() if self.extension else ()
        return [self.concepts[iri] for iri in sorted(added) if self.current(iri) == iri]

    def ancestors(self, iri: str) -> list[str]:
        """The nearest first. A concept in a cycle is among its own."""
        found: list[str] = []
        for each in (waiting := [iri]):
            parents = self.concepts[each]["skos:broader"] if each in self.concepts else []
            waiting += (new := [parent for parent in parents if parent not in found])
            found += new
        return found

    def schemes(self, iri: str) -> set[str]:
        """The layers' schemes that it is in, or lies under."""
        lineage = (self.concepts.get(each) for each in (iri, *self.ancestors(iri)))
        named = {_ALIASES.get(s, s) for each in lineage if each for s in each["skos:inScheme"]}
        return named & set(SCHEMES.values())

    def scheme(self, iri: str) -> str | None:
        own = {_ALIASES.get(s, s) for s in self.concepts[iri]["skos:inScheme"]}
        return min(own & self.schemes(iri) or self.schemes(iri), default=None)

    def current(self, iri: str) -> str | None:
        """What stands for a concept now: itself, its replacement, or nothing."""
        seen = set()
        while self.extension and iri in self.concepts and iri not in seen:
            seen.add(iri)
            if "true" not in self.concepts[iri]["owl:deprecated"]:
                return iri
            if not (iri := next(iter(self.concepts[iri]["dct:isReplacedBy"]), "")):
                return None
        return None if iri in seen else iri

    def label(self, iri: str) -> str:
        return self.concepts[iri].label if iri in self.concepts else iri

    @cached_property
    def linker(self) -> Linker:
        if not self.extension:
            return default_linker()
        known = {concept.iri: concept for concept in concepts.concepts()}
        linked = [
            Concept(
                iri,
                scheme,
                known[iri].label if iri in known else own.label,
                "en",
                (*own["skos:altLabel"], *own["skos:hiddenLabel"]),
                (),
                (),
            )
            for iri, own in self.concepts.items()
            if (scheme := self.scheme(iri)) and scheme in SMELL_SCHEMES.values() and own.label
        ]
        denied = [
            {"subject_label": label.lower(), "predicate_modifier": "Not", "object_id": each.iri}
            for each in linked
            for label in self.concepts[each.iri]["rdl:suppressedLabel"]
        ]
        cues = [cue | {"object_id": expand(cue["object_id"])} for cue in read_table(CUES)]
        # Our corrections to Odeuropa's labels give way to a curator's own word.
        taken = {label.casefold() for t in self.extension if (label := _english_label(t))}
        taken -= {label.casefold() for t in upstream() if (label := _english_label(t))}
        cues = [cue for cue in cues if cue["subject_label"].casefold() not in taken]
        return Linker(
            linked, [*cues, *({"predicate_id": ""} | cue for cue in denied)], self.current
        )

    @cached_property
    def value_cues(self) -> tuple[list[str], values.Cues]:
        """Curators' values by all their labels, and the cues that they gave to ours."""
        added = {t.subject.value for t in self.extension if isinstance(t.subject, NamedNode)}
        found = []
        for iri in sorted(iri for iri in added if iri in self.concepts):
            ours = upstream_concepts().get(iri, Described(iri, {}))
            own = (
                w for n in (*LABELS, "rdl:cue") for w in self.concepts[iri][n] if w not in ours[n]
            )
            cues = [cue for cue in own if all(re.search(r"[^\W\d_]", p) for p in cue.split("…"))]
            if cues and self.scheme(iri) == VALUES:
                found.append(Described(iri, {"rdl:cue": cues}))
        return [each.iri for each in found], values.Cues(found)

    @cached_property
    def markers(self) -> dict[markers.Marker, Described]:
        """Curators' moods."""
        moods = (each for each in self.own if self.scheme(each.iri) == MOODS)
        return {markers.Marker(each.iri, each.label, "markers"): each for each in moods}

    def published(self) -> Iterator[Triple]:
        """The extension, with what follows from it and canned queries rely on."""
        yield from self.extension - self.suppressed
        for concept in self.own:
            if scheme := self.scheme(concept.iri):
                node = NamedNode(concept.iri)
                yield Triple(node, term("skos:inScheme"), NamedNode(scheme))
                if scheme == VALUES:
                    yield Triple(node, term("rdl:countedUnder"), node)


def _text(triple: Triple) -> str:
    return "" if isinstance(triple.object, Triple) else triple.object.value


def _english_label(triple: Triple) -> str:
    value = triple.object
    is_english = isinstance(value, Literal) and (value.language or "en").startswith("en")
    return _text(triple) if is_english and triple.predicate in map(term, LABELS) else ""


BUILT_IN = Vocabulary()
