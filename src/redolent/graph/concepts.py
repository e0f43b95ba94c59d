"""A document's concepts: each mention, and each concept's place in the whole."""

from collections.abc import Iterator, Sequence

from redolent.concepts.links import Link, article_iri, concept_iri
from redolent.concepts.salience import topics
from redolent.graph import iris
from redolent.graph.terms import describe, double, literal


def concept_triples(
    work: str, names: Sequence[str], links: Sequence[Sequence[Link]]
) -> Iterator[str]:
    """`names` are the sentences' IRIs."""
    for sentence, own in zip(names, links, strict=True):
        for number, link in enumerate(own):
            yield describe(
                f"{sentence}/c/{number}",
                f"rdl:mentionIn <{sentence}> ; itsrdf:taIdentRef <{concept_iri(link)}>",
                f"nif:beginIndex {link['start']} ; nif:endIndex {link['end']}",
                f"itsrdf:taConfidence {double(link['score'])}",
            )
    for topic in topics(links):
        title = topic.link["title"]
        yield describe(
            f"{work}/{iris.mint('topic', title, topic.iri)}",
            f"rdl:topicOf <{work}> ; rdl:concept <{topic.iri}>",
            f"rdl:mentionCount {topic.mentions} ; rdl:salience {double(topic.salience)}",
        )
        article = article_iri(title, topic.link.get("wiki", "en"))
        yield describe(topic.iri, f"rdl:title {literal(title)} ; rdl:article <{article}>")
