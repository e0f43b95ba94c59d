"""A sentence's smells, in the shape of Odeuropa's published graph."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from redolent.corpus.document import Document
from redolent.graph import iris
from redolent.graph.terms import describe, double, emotion_term, literal
from redolent.graph.view import Claim
from redolent.layers.smell_parts import Part, Smell, bare_words
from redolent.vocab.concepts import HEDONIC, NOSES

_BOTH = ("emission", "experience")
# For each role: the events that point at it, their property, and the class of its own node.
_MAPPING = {
    "source": (("emission",), "od:F3_had_source", "crmsci:S10_Material_Substantial"),
    "carrier": (("emission",), "od:F4_had_carrier", "crmsci:S10_Material_Substantial"),
    "evoked": (("experience",), "od:F6_evoked", "crm:E70_Thing"),
    "perceiver": (("experience",), "crm:P14_carried_out_by", "crm:E39_Actor"),
    "place": (_BOTH, "crm:P7_took_place_at", "crm:E53_Place"),
    "time": (_BOTH, "time:hasTime", "time:TemporalEntity"),
    "gesture": (("experience",), "od:F5_involved_gesture", "od:L7_Gesture"),
    "circumstance": (("experience",), "rdl:circumstance", "rdl:Circumstance"),
    "effect": (("experience",), "rdl:effect", "rdl:Effect"),
    "quality": ((), "", "crm:E90_Symbolic_Object"),
}
_EXEMPLIFYING = ("perceiver", "place")
"""These have a node even with a concept: the room is one room, and not the concept of rooms."""
_ANIMALS = {f"{NOSES}/{number}" for number in (1, 5, 13, 14)}
_ATTRIBUTE_TYPE = "http://data.odeuropa.eu/attribute-type/"


@dataclass(frozen=True)
class DocumentContext:
    work: str
    document: Document
    time: str | None
    withhold_text: bool
    sentence_at: Callable[[int], str]
    """The IRI of the sentence that has an offset."""
    schemes: Mapping[str, str]

    def quote(self, predicate: str, words: str) -> str | None:
        """A statement that repeats the author's words, unless they are withheld."""
        if self.withhold_text:
            return None
        return f"{predicate} {literal(words, self.document.language)}"


def smell_triples(
    context: DocumentContext, sentence: str, claims: Sequence[Claim], emotion: str | None
) -> Iterator[str]:
    """Only the last claim is in Odeuropa's terms, and only what it affirms."""
    *superseded, effective = claims
    if effective.frames.smells and effective.score is not None:
        yield describe(sentence, f"rdl:smellScore {double(effective.score)}")
    for _, concept in effective.frames.mentions:
        yield describe(sentence, f"schema:mentions <{concept}>")
    for number, smell in enumerate(s for s in effective.frames.smells if not s.doubtful):
        node = f"{sentence}/{'denied' if smell.negated else 'smell'}/{number}"
        if smell.negated:
            yield describe(sentence, f"rdl:denies <{node}>") + describe(node, "a rdl:DeniedSmell")
        else:
            yield describe(
                sentence, f"crm:P67_refers_to <{node}>, <{node}/emission>, <{node}/experience>"
            )
            yield from _smell(context, smell, node, emotion)
        if effective.human is not None:
            yield _made_by(context, effective, node)
        yield from _spans(context, smell, node)
    earlier = [
        (claim, smell)
        for claim in superseded
        for smell in claim.frames.smells
        if not smell.doubtful
    ]
    for number, (claim, smell) in enumerate(earlier):
        node = f"{sentence}/superseded/{number}"
        yield describe(sentence, f"rdl:superseded <{node}>")
        yield describe(node, "a rdl:SupersededSmell") + _made_by(context, claim, node)
        yield from _spans(context, smell, node)


def _made_by(context: DocumentContext, claim: Claim, node: str) -> str:
    return describe(
        node, f"prov:wasGeneratedBy <{iris.activity(context.work, 'smell', claim.human)}>"
    )


def _smell(context: DocumentContext, smell: Smell, node: str, emotion: str | None) -> Iterator[str]:
    text = context.document.text
    emission, experience = f"{node}/emission", f"{node}/experience"
    when = context.time and f"time:hasTime <{context.time}>"
    name = smell.words and text[smell.words[-1].start : smell.words[-1].end]
    yield describe(node, "a od:L11_Smell", context.quote("rdfs:label", name) if name else None)
    yield describe(emission, "a od:L12_Smell_Emission", f"od:F1_generated <{node}>", when)
    yield describe(experience, "a od:L13_Olfactory_Experience", f"od:F2_perceived <{node}>", when)
    if emotion and emotion != "neutral":
        yield f"{emotion_term(emotion)} reo:readP27 <{experience}> .\n"
    parts = {f"{node}/{p.role}/{place}": p for place, p in enumerate(smell.parts) if not p.doubtful}
    for own, part in parts.items():
        events, predicate, kind = _MAPPING[part.role]
        label = context.quote("rdfs:label", bare_words(text, part))
        target = own if part.role in _EXEMPLIFYING else part.concept or own
        if target == own:
            yield describe(
                own,
                f"a {'od:L6_Animal' if part.concept in _ANIMALS else kind}",
                label,
                part.concept and f"crm:P137_exemplifies <{part.concept}>",
            )
        yield from (describe(f"{node}/{event}", f"{predicate} <{target}>") for event in events)
        if part.role == "quality":
            scale = "hedonic" if context.schemes.get(target) == HEDONIC else "intensity"
            yield describe(
                f"{own}/assignment",
                "a crm:E13_Attribute_Assignment",
                label,
                f"crm:P140_assigned_attribute_to <{node}> ; crm:P141_assigned <{target}>",
                f"crm:P17_was_motivated_by <{experience}>",
                part.concept and f"crm:P2_has_type <{_ATTRIBUTE_TYPE}{scale}>",
                *(
                    f"crm:P14_carried_out_by <{n}>"
                    for n, p in parts.items()
                    if p.role == "perceiver"
                ),
            )


def _spans(context: DocumentContext, smell: Smell, node: str) -> Iterator[str]:
    for place, part in enumerate((*smell.words, *smell.parts)):
        if not part.doubtful:
            yield _span(context, part, f"{node}/span/{place}", node)


def _span(context: DocumentContext, part: Part, node: str, smell: str) -> str:
    return describe(
        node,
        f"a nif:Phrase ; nif:sentence <{context.sentence_at(part.start)}>",
        f"nif:beginIndex {part.start} ; nif:endIndex {part.end}",
        context.quote("nif:anchorOf", context.document.text[part.start : part.end]),
        f"rdl:describes <{smell}> ; rdl:role rdl:{part.role}Role",
        None if part.score is None else f"rdl:score {double(part.score)}",
        part.concept and f"itsrdf:taIdentRef <{part.concept}>",
    )
