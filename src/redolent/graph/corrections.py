"""Who corrected what, when, and what was claimed before."""

from collections.abc import Iterator, Sequence

from redolent.graph import iris
from redolent.graph.record import Record
from redolent.graph.smells import DocumentContext
from redolent.graph.terms import describe, literal
from redolent.graph.view import edits


def correction_triples(
    context: DocumentContext, base: str, record: Record, names: Sequence[str]
) -> Iterator[str]:
    """`names` are the sentences' IRIs."""
    places = {edit.number: edit.index for edit in edits(record)}
    for number, each in enumerate(record.corrections, len(record.human)):
        person = base + iris.mint("person", each.by)
        # A link's article would give a withheld word away.
        is_told = not (context.withhold_text and each.layer == "concepts")
        yield describe(person, "a crm:E39_Actor", f"rdfs:label {literal(each.by)}") + describe(
            iris.activity(context.work, each.layer, number),
            f"a prov:Activity, rdl:Correction ; prov:used <{context.work}>",
            f'prov:wasAssociatedWith <{person}> ; prov:endedAtTime "{each.when}"^^xsd:dateTime',
            f"rdl:action {literal(each.action)} ; rdl:correctedLayer rdl:{each.layer}Layer",
            f"rdl:corrects <{names[places[number]]}>" if number in places else "rdl:orphaned true",
            each.words and context.quote("rdl:correctedWords", each.words),
            f"rdl:claim {literal(each.label)}" if each.label and is_told else None,
            f"rdl:formerClaim {literal(each.was)}" if each.was and is_told else None,
        )
