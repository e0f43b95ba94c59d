"""A document's graph: one pure function of its record, the vocabularies and how it is published."""

from collections.abc import Iterator

from redolent.corpus.dates import year_range
from redolent.graph import iris
from redolent.graph.record import Record
from redolent.graph.rights import Rights, collection_turtle
from redolent.graph.smells import SentenceContext, smell_triples
from redolent.graph.summaries import summary_triples
from redolent.graph.terms import describe, double, emotion_term, literal
from redolent.layers.base import Output
from redolent.layers.smell_frames import frames
from redolent.vocab.linker import Linker


def document_turtle(record: Record, linker: Linker, base: str, rights: Rights) -> str:
    """Turtle without its prologue."""
    return "".join(_triples(record, linker, base, rights))


def _triples(record: Record, linker: Linker, base: str, rights: Rights) -> Iterator[str]:
    document = record.document
    work = base + iris.document_path(record.key)
    years = year_range(document.metadata.date or "")
    time = f"{base}time/{years[0]}_{years[1]}" if years else None
    yield collection_turtle(record.key.collection, base, rights)
    yield from _work(work, record, base, time)
    if time and years:
        yield _time(time, *years)
    yield from _provenance(work, record, base)

    smell, emotion = record.layers.get("smell"), record.layers.get("emotion")
    texts = [document.text[start:end] for start, end in document.sentences]
    smell_counts = []
    for index, sentence in enumerate(iris.sentence_iris(work, texts)):
        start, end = document.sentences[index]
        felt = emotion.sentences[index] if emotion else None
        yield f"<{work}> crm:P165_incorporates <{sentence}> .\n"
        yield describe(
            sentence,
            "a crm:E33_Linguistic_Object",
            f"schema:position {index} ; nif:beginIndex {start} ; nif:endIndex {end}",
            None
            if rights.withhold_text
            else f"rdf:value {literal(texts[index], document.language)}",
        )
        if felt:
            yield _emotion(sentence, felt)
        if smell:
            raw = smell.sentences[index]
            found = frames(document.text, (start, end), raw, linker)
            smell_counts.append(found.affirmed)
            if raw["present"]:
                label = felt["label"] if felt else None
                context = SentenceContext(sentence, document, time, label, rights.withhold_text)
                yield from smell_triples(context, found, raw["score"])
    yield from summary_triples(
        work, texts, smell_counts if smell else None, emotion.sentences if emotion else None
    )


def _work(work: str, record: Record, base: str, time: str | None) -> Iterator[str]:
    metadata = record.document.metadata
    yield describe(
        work,
        "a crm:E33_Linguistic_Object, rdl:Document",
        f"rdfs:label {literal(metadata.title or record.key.id)}",
        f"dct:identifier {literal(record.key.id)}",
        f"dct:isPartOf <{base}{iris.collection_path(record.key.collection)}>",
        f'dct:modified "{record.modified}"^^xsd:dateTime',
        f"schema:inLanguage {literal(record.document.language)}",
        f"rdl:unit {literal(record.document.unit)}",
        metadata.genre and f"schema:genre {literal(metadata.genre)}",
        metadata.date and f"rdl:dateAsWritten {literal(metadata.date)}",
        time and f"schema:dateCreated <{time}>",
    )
    for role, name in (("author", metadata.author), ("translator", metadata.translator)):
        if name:
            person = base + iris.mint("person", name)
            yield describe(work, f"schema:{role} <{person}>")
            yield describe(person, "a crm:E39_Actor", f"rdfs:label {literal(name)}")
    for column, value in metadata.extra.items():
        node = f"{work}/{iris.mint('property', column)}"
        yield describe(work, f"schema:additionalProperty <{node}>")
        yield describe(
            node,
            "a schema:PropertyValue",
            f"schema:name {literal(column)} ; schema:value {literal(value)}",
        )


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


def _provenance(work: str, record: Record, base: str) -> Iterator[str]:
    for name, run in record.layers.items():
        model = f"{base}model/{name}-{run.version}"
        yield describe(work, f"rdl:analysedFor rdl:{name}Layer")
        yield describe(
            f"{work}/analysis/{name}",
            "a prov:Activity",
            f"rdl:layer rdl:{name}Layer ; prov:used <{work}> ; prov:wasAssociatedWith <{model}>",
        )
        yield describe(
            model,
            "a prov:SoftwareAgent",
            f"rdfs:label {literal(f'Redolent {name} layer')}",
            f"schema:softwareVersion {literal(run.version)}",
        )


def _emotion(sentence: str, felt: Output) -> str:
    category, score = emotion_term(felt["label"]), double(felt["scores"][felt["label"]])
    effective = describe(sentence, f"rdl:emotion {category} ; rdl:emotionScore {score}")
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
