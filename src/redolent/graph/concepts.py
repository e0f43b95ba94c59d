"""A document's concepts: each mention, and each concept's place in the whole."""

from collections.abc import Iterator, Sequence

from redolent.concepts.links import Link, article_iri, concept_iri
from redolent.concepts.salience import topics
from redolent.corpus.sentences import Span
from redolent.graph import iris
from redolent.graph.terms import describe, double, literal


def concept_triples(
    work: str, names: Sequence[str], sentences: Sequence[Span], links: Sequence[Sequence[Link]]
) -> Iterator[str]:
    """`names` are the sentences' IRIs. As in NIF, a mention's offsets are in its own."""
    for sentence, (start, _), own in zip(names, sentences, links, strict=True):
        for link in own:
            yield describe(
                f"{sentence}/c/{link['start'] - start}-{link['end'] - start}",
                f"rdl:mentionIn <{sentence}> ; itsrdf:taIdentRef <{concept_iri(link)}>",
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
