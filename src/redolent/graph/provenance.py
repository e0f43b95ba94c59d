"""Who said what about a document: which model, or which people."""

from collections.abc import Iterator, Sequence

from redolent.graph import iris
from redolent.graph.record import Record
from redolent.graph.terms import describe, literal
from redolent.graph.view import Claim
from redolent.layers.value_tags import has_values


def provenance_triples(
    work: str, record: Record, base: str, claims: Sequence[Sequence[Claim]]
) -> Iterator[str]:
    for name, run in record.layers.items():
        model = f"{base}model/{name}-{run.version}"
        whose = f" with the user's model {run.model}" if run.model else ""
        whose += " through JSI's Wikifier" * run.version.endswith("wikifier")
        yield describe(work, f"rdl:analysedFor rdl:{name}Layer")
        yield describe(
            iris.activity(work, name),
            "a prov:Activity",
            f"rdl:layer rdl:{name}Layer ; prov:used <{work}> ; prov:wasAssociatedWith <{model}>",
            (lexicon := (run.about or {}).get("lexicon")) and f"rdl:lexicon {literal(lexicon)}",
        )
        yield describe(
            model,
            "a prov:SoftwareAgent",
            f"rdfs:label {literal(f'Redolent {name} layer{whose}')}",
            f"schema:softwareVersion {literal(run.version)}",
            run.model and "rdl:usersOwn true",
        )
    if any(annotation.has_smells for annotation in record.human) and all(claims):
        yield describe(work, "rdl:analysedFor rdl:smellLayer")
    if 2 * sum(own[-1].human is not None for own in claims if own) > len(claims):
        yield describe(work, "rdl:annotatedByPeople true")
    for place, annotation in enumerate(record.human):
        person = annotation.annotator and base + iris.mint("person", annotation.annotator)
        yield describe(
            iris.activity(work, "smell", place),
            "a prov:Activity, rdl:HumanAnnotation",
            f"rdfs:label {literal(f'Annotations imported from {annotation.name}')}",
            f"prov:used <{work}>",
            "rdl:marksValues true" if has_values(annotation.content) else None,
            person and f"prov:wasAssociatedWith <{person}>",
        )
        if person and annotation.annotator:
            yield describe(person, "a crm:E39_Actor", f"rdfs:label {literal(annotation.annotator)}")
