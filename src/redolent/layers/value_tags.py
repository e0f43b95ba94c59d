"""A passage tagged with a value, by the model or by an expert."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from redolent.corpus.document import Document
from redolent.corpus.lemmas import lemmas
from redolent.corpus.sentences import Span
from redolent.corpus.webanno import AnnotatedText
from redolent.layers.base import Output
from redolent.layers.human import align
from redolent.vocab.values import values
from redolent.vocab.vocabulary import Vocabulary


@dataclass(frozen=True)
class Tag:
    concept: str
    pole: str | None
    sentences: Sequence[int]
    score: float | None = None
    superseded: bool = False
    human: int | None = None
    """The place among the record's human annotations; None for the model."""
    span: Span | None = None


def value_named(label: str) -> tuple[str, str | None] | None:
    """The keyword and pole of a label such as 'Good vs Evil' or 'Good vs Evil: evil'."""
    if whole := values().named(label):
        return whole.iri, None
    name, _, side = label.rpartition(": ")
    keyword = values().named(name)
    pole = keyword and values().pole(keyword.iri, side)
    return (keyword.iri, pole.iri) if keyword and pole else None


def has_values(content: AnnotatedText) -> bool:
    return any(value_named(span.label) for span in content.spans)


def expert_tags(document: Document, content: AnnotatedText, place: int) -> Iterator[Tag]:
    """Those whose words are still in the document."""
    named = [(found, a, b) for label, a, b in content.spans if (found := value_named(label))]
    offsets = align(document, content)[1] if named else {}
    for (concept, pole), start, end in dict.fromkeys(named):
        if start in offsets and end - 1 in offsets:
            span = offsets[start], offsets[end - 1] + 1
            first, last = (
                bisect(document.sentences, at, key=itemgetter(0)) for at in (span[0], span[1] - 1)
            )
            if first <= last:
                yield Tag(concept, pole, range(first - 1, last), human=place, span=span)


def model_tags(
    document: Document, found: Sequence[list[Output]], vocabulary: Vocabulary
) -> Iterator[Tag]:
    """The layer's, and those of curators' cues, which need no model and have no score."""
    iris, cues = vocabulary.value_cues
    for index, (own, (start, end)) in enumerate(zip(found, document.sentences, strict=True)):
        tags = {tag["concept"]: Tag(**tag, sentences=(index,)) for tag in own}
        for number, is_denied in cues.find(lemmas(document.text[start:end])) if iris else ():
            iri = iris[cues.names[number][0]]
            named = values().tags_for(iri) if iri in values().concepts else []
            for concept, pole in (named or [(iri, None)]) * (not is_denied):
                tags.setdefault(concept, Tag(concept, pole, (index,)))
        yield from tags.values()


def renamed(tags: Sequence[Tag], vocabulary: Vocabulary) -> Iterator[Tag]:
    """With replacements for deprecated values."""
    for tag in tags:
        if concept := vocabulary.current(tag.concept):
            yield tag if concept == tag.concept else replace(tag, concept=concept, pole=None)


def tag_objects(tags: Sequence[Tag]) -> dict[int, list[Output]]:
    """The tags that hold, by sentence, for JSON."""
    found, concepts = defaultdict(list), values().concepts
    for tag in (tag for tag in tags if not tag.superseded):
        pole = tag.pole and concepts[tag.pole].label.lower()
        own: Output = {"concept": tag.concept, "pole": pole, "score": tag.score}
        if tag.span:
            own |= {"start": tag.span[0], "end": tag.span[1], "expert": True}
        for index in tag.sentences:
            found[index].append(own)
    return found
