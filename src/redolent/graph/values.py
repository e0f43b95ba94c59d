"""Value tags, as Web Annotations on sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

from redolent.graph import iris
from redolent.graph.smells import DocumentContext
from redolent.graph.terms import describe, double
from redolent.layers.value_tags import Tag


def value_triples(
    context: DocumentContext, names: Sequence[str], tags: Sequence[Tag]
) -> Iterator[str]:
    """`names` are the sentences' IRIs."""
    numbers: Counter[int] = Counter()
    for tag in tags:
        first = tag.sentences[0]
        node = f"{names[first]}/value/{numbers[first]}"
        numbers[first] += 1
        yield describe(
            node,
            "a oa:Annotation",
            *(f"oa:hasTarget <{names[index]}>" for index in tag.sentences),
            f"{'rdl:supersededValue' if tag.superseded else 'oa:hasBody'} <{tag.concept}>",
            tag.pole and f"rdl:atPole <{tag.pole}>",
            None if tag.score is None else f"rdl:score {double(tag.score)}",
        )
        if tag.span:
            yield describe(
                node,
                f"prov:wasGeneratedBy <{iris.activity(context.work, 'values', tag.human)}>",
                f"nif:beginIndex {tag.span[0]} ; nif:endIndex {tag.span[1]}",
                context.quote("nif:anchorOf", context.document.text[slice(*tag.span)]),
            )
