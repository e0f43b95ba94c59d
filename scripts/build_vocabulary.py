"""Rebuild data/vocabularies/odeuropa.tsv from Odeuropa's SKOS files under REDOLENT_DATA."""

import logging
import re
from collections.abc import Iterable, Iterator

from rdflib import OWL, RDF, SKOS, Graph
from rdflib.term import Node

from redolent.datasets import public_data
from redolent.graph.terms import shortened
from redolent.vocab.concepts import SCHEMES, TABLE, scheme_name

HEADER = """\
# Identifiers, labels, parents and Wikidata items of Odeuropa's vocabularies, from
# Odeuropa/vocabularies at 95e89f4. Made by scripts/build_vocabulary.py.
concept\tlabel\tlanguage\tother_labels\tbroader\twikidata
"""
# Upstream has cigars and pipes under 281, Blueberry, where 481 is Smoking equipment.
MISTYPED_PARENTS = {"olf:281": "olf:481"}


def curie(iri: Node) -> str:
    return shortened(str(iri))


def cell(values: Iterable[str]) -> str:
    return "|".join(sorted({" ".join(value.split()) for value in values}))


def rows(graph: Graph) -> Iterator[list[str]]:
    found = graph.subjects(RDF.type, SKOS.Concept)
    for concept in sorted(found, key=lambda iri: (len(iri), iri)):
        preferred = {label.language: label for label in graph.objects(concept, SKOS.prefLabel)}
        language = next(code for code in ("en", "it", "nl") if code in preferred)
        same = " ".join(graph.objects(concept, OWL.sameAs))
        parents = map(curie, graph.objects(concept, SKOS.broader))
        yield [
            curie(concept),
            cell([preferred[language]]),
            language,
            cell(name for name in graph.objects(concept, SKOS.altLabel) if name.language == "en"),
            cell(MISTYPED_PARENTS.get(parent, parent) for parent in parents),
            cell(re.findall(r"wikidata\.org/\w+/(Q\d+)", same)),
        ]


def main() -> None:
    # rdflib warns of each broken Iconclass link, and those are left out.
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)
    folder = public_data() / "odeuropa/vocabularies"
    graphs = [Graph().parse(folder / f"{scheme_name(s)}.ttl") for s in SCHEMES.values()]
    lines = ["\t".join(row) + "\n" for graph in graphs for row in rows(graph)]
    TABLE.write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
