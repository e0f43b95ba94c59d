"""A document's graph: one pure function of its record, the vocabularies and how it is published."""

from bisect import bisect
from collections.abc import Iterator
from operator import itemgetter

from redolent.corpus.dates import year_range
from redolent.corpus.document import Metadata
from redolent.corpus.metadata import edition_date, join_keys
from redolent.corpus.speech import speech_by_sentence
from redolent.graph import iris
from redolent.graph.concepts import concept_triples
from redolent.graph.corrections import correction_triples
from redolent.graph.moods import mood_triples
from redolent.graph.provenance import provenance_triples
from redolent.graph.record import Record
from redolent.graph.rights import Rights, collection_turtle
from redolent.graph.sentiment import sentiment_triples
from redolent.graph.smells import DocumentContext, smell_triples
from redolent.graph.summaries import section_triples, sections, summary_triples
from redolent.graph.terms import describe, double, emotion_term, literal
from redolent.graph.values import value_triples
from redolent.graph.view import concept_links, emotions, sentiment_of, smell_claims, value_tags
from redolent.layers.base import Output
from redolent.moods.scores import Scores
from redolent.vocab.vocabulary import Vocabulary


def document_turtle(
    record: Record, vocabulary: Vocabulary, base: str, rights: Rights
) -> Iterator[str]:
    """Turtle without its prologue, in pieces that are whole statements."""
    record = record.published(rights)
    document = record.document
    work = base + iris.document_path(record.key)
    years = year_range(document.metadata.date or "")
    time = _time_iri(base, years) if years else None
    yield collection_turtle(record.key.collection, base, rights)
    yield from _work(work, record, base, time)
    if time and years:
        yield _time(time, *years)
    claims, felt = smell_claims(record, vocabulary), emotions(record)
    yield from provenance_triples(work, record, base, claims)

    texts = [document.text[start:end] for start, end in document.sentences]
    names = list(iris.sentence_iris(work, texts))

    def sentence_at(offset: int) -> str:
        return names[bisect(document.sentences, offset, key=itemgetter(0)) - 1]

    speech = speech_by_sentence(document)
    spoken = [sum(len(document.text[a:b].split()) for a, b in own) for own in speech]
    yield describe(work, f"rdl:spokenWordCount {sum(spoken)}")
    context = DocumentContext(
        work, document, time, rights.withhold_text, sentence_at, vocabulary.linker.schemes
    )
    times = dict(document.times)
    for index, sentence in enumerate(names):
        start, end = document.sentences[index]
        yield f"<{work}> crm:P165_incorporates <{sentence}> .\n"
        yield describe(
            sentence,
            "a crm:E33_Linguistic_Object",
            f"schema:position {index} ; nif:beginIndex {start} ; nif:endIndex {end}",
            context.quote("rdf:value", texts[index]),
            f"rdl:spokenWordCount {spoken[index]}" if spoken[index] else None,
            f"schema:startOffset {double(float(times[start]))}" if start in times else None,
        )
        if felt:
            yield _emotion(sentence, felt[index])
        if claims[index]:
            yield from smell_triples(
                context, sentence, claims[index], felt[index]["label"] if felt else None
            )
    if links := concept_links(record):
        yield from concept_triples(work, names, document.sentences, links)
    yield from value_triples(context, names, value_tags(record, vocabulary))
    yield from correction_triples(context, base, record, names)
    if (moods := record.layers.get("moods")) or felt:
        yield from section_triples(work, len(names))
    if moods:
        yield from mood_triples(work, base, Scores.of(moods), sections(work, len(names)))
    if sentiment := sentiment_of(record, speech):
        yield from sentiment_triples(work, names, sentiment, len(document.text.split()))
    smells = [own[-1].frames.affirmed for own in claims] if all(claims) else None
    yield from summary_triples(work, texts, smells, felt)


def _work(work: str, record: Record, base: str, time: str | None) -> Iterator[str]:
    metadata = record.document.metadata
    yield describe(
        work,
        "a crm:E33_Linguistic_Object, rdl:Document",
        f"rdfs:label {literal(metadata.title or record.key.identifier)}",
        f"dct:identifier {literal(record.key.identifier)}",
        f"dct:isPartOf <{base}{iris.collection_path(record.key.collection)}>",
        f'dct:modified "{record.modified}"^^xsd:dateTime',
        f"schema:inLanguage {literal(record.document.language)}",
        f"rdl:unit {literal(record.document.unit)}",
        metadata.genre and f"schema:genre {literal(metadata.genre)}",
        metadata.date and f"rdl:dateAsWritten {literal(metadata.date)}",
        time and f"schema:dateCreated <{time}>",
        *_same_as(metadata, "same_as"),
    )
    for role, name in (("author", metadata.author), ("translator", metadata.translator)):
        if name:
            # With an IRI, two authors of one name are two people.
            same = _same_as(metadata, "author_iri") if role == "author" else []
            person = base + iris.mint("person", name, *same)
            yield describe(work, f"schema:{role} <{person}>")
            yield describe(person, "a crm:E39_Actor", f"rdfs:label {literal(name)}", *same)
    if not metadata.author:
        for iri in filter(None, join_keys(metadata, "author_iri").values()):
            yield describe(work, f"schema:author <{iri}>")
    if years := year_range(edition_date(metadata) or ""):
        yield describe(work, f"schema:datePublished <{_time_iri(base, years)}>")
        yield _time(_time_iri(base, years), *years)
    for column, value in metadata.extra.items():
        node = f"{work}/{iris.mint('property', column)}"
        yield describe(work, f"schema:additionalProperty <{node}>")
        yield describe(
            node,
            "a schema:PropertyValue",
            f"schema:name {literal(column)} ; schema:value {literal(value)}",
        )


def _same_as(metadata: Metadata, column: str) -> list[str]:
    return [f"owl:sameAs <{iri}>" for iri in join_keys(metadata, column).values() if iri]


def _time_iri(base: str, years: tuple[int, int]) -> str:
    return f"{base}time/{years[0]}_{years[1]}"


def _time(time: str, first: int, last: int) -> str:
    def g_year(year: int) -> str:
        # XML Schema has a year 0, which is 1 BC.
        return f'"{year + 1:05}"^^xsd:gYear' if year < -1 else f'"{max(year, 0):04}"^^xsd:gYear'

    names = [f"{-year} BC" if year < 0 else str(year) for year in dict.fromkeys((first, last))]
    return describe(
        time,
        "a time:TemporalEntity",
        f"rdfs:label {literal('–'.join(names))}",
        f"time:hasBeginning {g_year(first)} ; time:hasEnd {g_year(last)}",
        f"rdl:firstYear {first} ; rdl:lastYear {last}",
    )


def _emotion(sentence: str, felt: Output) -> str:
    category, score = emotion_term(felt["label"]), double(felt["scores"][felt["label"]])
    effective = describe(
        sentence,
        f"rdl:emotion {category} ; rdl:emotionScore {score}",
        f"rdl:valence {double(felt['valence'])} ; rdl:arousal {double(felt['arousal'])}",
    )
    if felt["label"] == "neutral":
        return effective
    return (
        effective
        + describe(sentence, f"onyx:hasEmotionSet <{sentence}/emotions>")
        + describe(
            f"{sentence}/emotions", f"a onyx:EmotionSet ; onyx:hasEmotion <{sentence}/emotion>"
        )
        + describe(
            f"{sentence}/emotion",
            f"a onyx:Emotion ; onyx:hasEmotionCategory {category}",
            f"onyx:algorithmConfidence {score}",
        )
    )
