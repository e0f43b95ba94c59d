"""The concepts layer: nouns and names linked to Wikidata and Wikipedia, from our own index."""

from collections.abc import Iterator, Mapping

from redolent.concepts.disambiguation import choose, projected
from redolent.concepts.index import LANGUAGES, Index, index_version, load_index
from redolent.concepts.links import Link
from redolent.concepts.mentions import characters, mentions
from redolent.layers.base import Analysis, Layer
from redolent.layers.encoder import Floats


def _run(analysis: Analysis) -> list[list[Link]]:
    document = analysis.document
    index, people = load_index(document.language), characters(document.text)
    # The encoder reads English only.
    readings = analysis.readings("general") if document.language == "en" else None
    vectors = [
        vector
        for part in (analysis.in_parts() if readings else ())
        for vector in projected(part.vectors, index.contexts)
    ]
    return [
        list(
            _links(
                text,
                start,
                index,
                (readings[number].nouns, vectors[number]) if readings else (None, None),
                people,
            )
        )
        for number, (text, (start, _)) in enumerate(
            zip(analysis.texts, document.sentences, strict=True)
        )
    ]


def _links(
    text: str,
    offset: int,
    index: Index,
    reading: tuple[Mapping[int, float] | None, Floats | None],
    people: frozenset[str],
) -> Iterator[Link]:
    nouns, vector = reading
    for mention in mentions(text, index, nouns, people):
        if chosen := choose(index, mention.key, vector):
            sense, probability = chosen
            yield {
                "start": offset + mention.start,
                "end": offset + mention.end,
                "qid": sense.qid or None,
                "title": sense.title,
                "score": round(probability * mention.noun, 2),
            }


LAYER = Layer(LANGUAGES, revision=1, model="general", run=_run, resources=index_version)
