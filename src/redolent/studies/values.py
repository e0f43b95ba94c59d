"""The shift of values between groups, after Ferrara, Montanelli and Ruskov (2022)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations, islice
from statistics import fmean
from typing import Any

import networkx
import numpy as np

from redolent.errors import InputError
from redolent.graph.record import Record
from redolent.graph.terms import double, literal
from redolent.layers.encoder import usable_cores
from redolent.progress import Progress
from redolent.studies import value_space
from redolent.studies.corpus import Corpus
from redolent.studies.outcome import Outcome
from redolent.studies.shuffling import (
    FEWEST_USES,
    Array,
    Term,
    Uses,
    compare,
    corrected,
    shift_statements,
)
from redolent.studies.tagged import Comparison, Tagged
from redolent.studies.values_report import report
from redolent.vocab.skos import Described

_MOST_CLIQUES = 20_000


@dataclass(frozen=True)
class Plan(Comparison):
    threshold: float = 0.45
    clique: int = 3
    resamples: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (0 < self.threshold < 1 and self.clique >= 2 and self.resamples >= 1):
            raise InputError(
                "the threshold must be between 0 and 1, the clique over 1, and resamples over 0"
            )


def run(corpus: Corpus, plan: Plan, progress: Progress) -> Outcome:
    tagged = Tagged(corpus, plan)
    corpus.keep(
        lambda r: tagged.tags[r.key] or (plan.tags != "experts" and "values" in r.layers),
        "have no value tags; ingest with the values layer, or import experts' annotations",
    )
    groups, records = corpus.grouped(plan.by), corpus.records
    tagged = Tagged(corpus, plan)
    if not tagged.origins:
        raise InputError("no passage in these documents is tagged with a value")
    corpus.notes += tagged.notes()
    random = np.random.default_rng(plan.seed)
    texts = [value_space.labelled_text(record, tagged.tags[record.key]) for record in records]
    sentences = value_space.thinned(texts, random)
    progress("Training word2vec", 0, 1)
    common = value_space.common_model(sentences, plan.seed)
    places = {record.key: place for place, record in enumerate(records)}
    members = [[places[record.key] for record in own] for own in groups.values()]
    tags = [tagged.tags[record.key] for record in records]
    counts = [Counter(tag.concept for place in own for tag in tags[place]) for own in members]
    labels = [sorted(c for c, count in own.items() if count >= FEWEST_USES) for own in counts]
    # Each group's documents as they are, then drawn with replacement.
    draws = [
        (group, random.choice(own, len(own)) if turn else own)
        for group, own in enumerate(members)
        for turn in range(plan.resamples + 1)
    ]

    def tuned(turn: int) -> Array:
        group, drawn = draws[turn]
        if not labels[group]:
            return np.zeros((0, 0))
        documents = [sentences[place] for place in drawn]
        return value_space.similarities(common, documents, labels[group], plan.seed + turn)

    cosines = []
    with ThreadPoolExecutor(usable_cores()) as pool:
        for found in pool.map(tuned, range(len(draws))):
            cosines.append(found)
            progress("Fine-tuning", len(cosines), len(draws))
    turns = iter(cosines)
    described = {
        name: _group(own, counts[g], labels[g], list(islice(turns, plan.resamples + 1)), plan)
        for g, (name, own) in enumerate(groups.items())
    }
    homes = {place: group for group, own in enumerate(members) for place in own}
    documents = np.array([place for place, own in enumerate(tags) for _ in own])
    uses = Uses(
        value_space.passage_vectors(common, texts)[:, None],
        np.array([homes[place] for place in documents.tolist()]),
        documents,
    )
    concepts = np.array([tag.concept for own in tags for tag in own])
    terms = corrected(
        [
            _term(
                corpus.vocabulary.concepts[concept],
                uses.where(concepts == concept),
                described,
                plan.seed,
            )
            for concept in sorted(set(concepts.tolist()))
        ]
    )
    result = {"tags": dict(tagged.origins), "groups": described, "terms": terms}
    return Outcome("values", corpus, plan, result, report, lambda _: _statements(described, terms))


def _clusters(cosines: Array, plan: Plan) -> list[frozenset[int]]:
    graph = networkx.Graph(np.argwhere(np.triu(cosines >= plan.threshold, 1)).tolist())
    cliques = list(islice(networkx.find_cliques(graph), _MOST_CLIQUES + 1))
    if len(cliques) > _MOST_CLIQUES:
        raise InputError(f"the threshold {plan.threshold} joins too many values to cluster")
    found = networkx.community.k_clique_communities(graph, plan.clique, cliques)
    return sorted(found, key=lambda cluster: (-len(cluster), sorted(cluster)))


def _group(
    records: Sequence[Record],
    counts: Counter[str],
    labels: Sequence[str],
    cosines: Sequence[Array],
    plan: Plan,
) -> dict[str, Any]:
    real, *resampled = cosines
    again = [_clusters(each, plan) for each in resampled]
    return {
        "documents": len(records),
        "words": sum(len(record.document.text.split()) for record in records),
        "tags": counts.total(),
        "values": list(labels),
        "similarities": [
            {
                "values": [labels[a], labels[b]],
                "cosine": round(float(real[a, b]), 3),
                "stability": fmean(bool(each[a, b] >= plan.threshold) for each in resampled),
            }
            for a, b in combinations(range(len(labels)), 2)
            if real[a, b] >= plan.threshold
        ],
        "clusters": [
            {
                "values": [labels[member] for member in sorted(cluster)],
                "stability": fmean(any(_jaccard(cluster, c) >= 0.5 for c in own) for own in again),
            }
            for cluster in _clusters(real, plan)
        ],
    }


def _jaccard(one: frozenset[Any], other: frozenset[Any]) -> float:
    return len(one & other) / len(one | other)


def _term(value: Described, uses: Uses, groups: dict[str, Any], seed: int) -> Term:
    concept = value.iri
    company = {
        name: frozenset(
            each for c in group["clusters"] if concept in c["values"] for each in c["values"]
        )
        - {concept}
        for name, group in groups.items()
        if concept in group["values"]
    }
    overlaps = [_jaccard(a, b) for a, b in combinations(company.values(), 2) if a | b]
    return compare(value.label, uses, list(groups), seed) | {
        "concept": concept,
        "definition": next(iter(value["skos:definition"]), ""),
        "clustered_with": {name: sorted(own) for name, own in company.items()},
        "cluster_overlap": round(fmean(overlaps), 3) if overlaps else None,
    }


def _statements(groups: dict[str, Any], terms: list[Term]) -> Iterator[list[str]]:
    yield from shift_statements(terms)
    for name, group in groups.items():
        for found in (*group["similarities"], *group["clusters"]):
            is_pair = "cosine" in found
            yield [
                f"a rdl:Similarity ; rdl:cosine {double(found['cosine'])}"
                if is_pair
                else "a rdl:Cluster",
                f"rdl:group {literal(name)} ; rdl:stability {double(found['stability'])}",
                *(f"rdl:member <{value}>" for value in found["values"]),
            ]
