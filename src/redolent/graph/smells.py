"""A sentence's smells, in the shape of Odeuropa's published graph."""

from collections.abc import Iterator
from dataclasses import dataclass

from redolent.corpus.document import Document
from redolent.graph.terms import describe, double, emotion_term, literal
from redolent.layers.smell_frames import Frames, Part, Smell, bare_words

# For each role: the events that point at it, their property, and its class if it has no concept.
_MAPPING = {
    "source": (("emission",), "od:F3_had_source", "crmsci:S10_Material_Substantial"),
    "carrier": (("emission",), "od:F4_had_carrier", "crmsci:S10_Material_Substantial"),
    "evoked": (("experience",), "od:F6_evoked", "crm:E70_Thing"),
    "place": (("emission", "experience"), "crm:P7_took_place_at", "crm:E53_Place"),
}


@dataclass(frozen=True)
class SentenceContext:
    iri: str
    document: Document
    time: str | None
    emotion: str | None
    withhold_text: bool

    def quote(self, predicate: str, words: str) -> str | None:
        """A statement that repeats the author's words, unless they are withheld."""
        if self.withhold_text:
            return None
        return f"{predicate} {literal(words, self.document.language)}"


def smell_triples(sentence: SentenceContext, found: Frames, score: float) -> Iterator[str]:
    yield describe(
        sentence.iri,
        f"rdl:smellScore {double(score)}",
        *(f"schema:mentions <{concept}>" for _, concept in found.mentions),
    )
    for number, smell in enumerate(found.smells):
        node = f"{sentence.iri}/{'denied' if smell.negated else 'smell'}/{number}"
        if smell.negated:
            yield describe(sentence.iri, f"rdl:denies <{node}>")
            yield describe(node, "a rdl:DeniedSmell")
        else:
            yield from _smell(sentence, smell, node)
        for place, part in enumerate((*smell.words, *smell.parts)):
            yield _span(sentence, part, f"{node}/span/{place}", node)


def _smell(sentence: SentenceContext, smell: Smell, node: str) -> Iterator[str]:
    text = sentence.document.text
    emission, experience = f"{node}/emission", f"{node}/experience"
    when = sentence.time and f"time:hasTime <{sentence.time}>"
    name = smell.words and text[smell.words[-1].start : smell.words[-1].end]
    yield describe(sentence.iri, f"crm:P67_refers_to <{node}>, <{emission}>, <{experience}>")
    yield describe(node, "a od:L11_Smell", sentence.quote("rdfs:label", name) if name else None)
    yield describe(emission, "a od:L12_Smell_Emission", f"od:F1_generated <{node}>", when)
    yield describe(experience, "a od:L13_Olfactory_Experience", f"od:F2_perceived <{node}>", when)
    if sentence.emotion not in (None, "neutral"):
        yield f"{emotion_term(sentence.emotion)} reo:readP27 <{experience}> .\n"
    for place, part in enumerate(smell.parts):
        events, predicate, kind = _MAPPING[part.role]
        target = part.concept or f"{node}/{part.role}/{place}"
        if not part.concept:
            yield describe(
                target, f"a {kind}", sentence.quote("rdfs:label", bare_words(text, part))
            )
        yield from (describe(f"{node}/{event}", f"{predicate} <{target}>") for event in events)


def _span(sentence: SentenceContext, part: Part, node: str, smell: str) -> str:
    return describe(
        node,
        "a nif:Phrase",
        f"nif:sentence <{sentence.iri}> ; nif:beginIndex {part.start} ; nif:endIndex {part.end}",
        sentence.quote("nif:anchorOf", sentence.document.text[part.start : part.end]),
        f"rdl:describes <{smell}> ; rdl:role rdl:{part.role}Role ; rdl:score {double(part.score)}",
        part.concept and f"itsrdf:taIdentRef <{part.concept}>",
    )
