"""Whether a term is used differently between groups, with documents as the units of evidence.

Uses in one document are alike for many reasons, so a test over uses would find shifts everywhere.
"""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import false_discovery_control

from redolent.graph.terms import double, literal

Array = NDArray[Any]
Term = dict[str, Any]
"""A row of result.json's terms."""

SHUFFLES, LEVEL, FEWEST_USES = 4_999, 0.05, 5
_RESAMPLES, _ENOUGH_DOCUMENTS = 200, 4


class Distance(NamedTuple):
    """Of two groups' uses. A row for the sample and each resample, and a column for each view."""

    between: Array
    """The mean cosine distance."""
    excess: Array
    """That, less the mean distance within the groups."""


Scoring = Callable[[Distance], Array]


def _excess(distance: Distance) -> Array:
    return distance.excess[:, 0]


@dataclass(frozen=True)
class Uses:
    vectors: Array
    """By use, view and dimension; each of length 1."""
    groups: Array
    documents: Array

    def where(self, chosen: Array) -> Uses:
        return Uses(self.vectors[chosen], self.groups[chosen], self.documents[chosen])

    def by_document(self) -> tuple[Array, Array, Array]:
        """Each document's sum of vectors, count and group."""
        _, first, inverse = np.unique(self.documents, return_index=True, return_inverse=True)
        sums = np.zeros((len(first), self.vectors[0].size))
        np.add.at(sums, inverse, self.vectors.reshape(len(inverse), -1))
        return sums, np.bincount(inverse), self.groups[first]


def chance(seed: int, name: str) -> np.random.Generator:
    """A term's results do not depend on which other terms are asked for."""
    return np.random.default_rng([seed, zlib.crc32(name.encode())])


def compare(
    name: str, uses: Uses, groups: Sequence[str], seed: int, score: Scoring = _excess
) -> Term:
    """The score is for the two groups that differ most."""
    counts = np.bincount(uses.groups, minlength=len(groups))
    term: Term = {"term": name, "score": None, "significant": False, "p": None, "adjusted_p": None}
    term["uses"] = dict(zip(groups, counts.tolist(), strict=True))
    present = np.flatnonzero(counts >= FEWEST_USES).tolist()
    if len(present) < 2:
        return term | {"note": f"too little evidence: no two groups have {FEWEST_USES} uses each"}
    sums, sizes, homes = uses.where(np.isin(uses.groups, present)).by_document()
    random = chance(seed, name)
    means, within = {}, {}
    for group in present:
        own = homes == group
        # The first row is the sample itself, and the rest draw its documents with replacement.
        draws = random.multinomial(own.sum(), np.full(own.sum(), 1 / own.sum()), _RESAMPLES + 1)
        draws[0] = 1
        mean = draws @ sums[own] / (draws @ sizes[own])[:, None]
        means[group] = mean.reshape(len(draws), *uses.vectors.shape[1:])
        alike = ((means[group][0] ** 2).sum(-1) * counts[group] - 1) / (counts[group] - 1)
        within[group] = 1 - alike
    between = {(a, b): 1 - (means[a] * means[b]).sum(-1) for a, b in combinations(present, 2)}
    excess = {(a, b): d - (within[a] + within[b]) / 2 for (a, b), d in between.items()}
    pair = max(excess, key=lambda each: excess[each][0].sum())
    scores = score(Distance(between[pair], excess[pair]))
    term |= {
        "score": round(float(scores[0]), 4),
        "interval": np.percentile(scores[1:], [2.5, 97.5]).round(4).tolist(),
        "excess": round(float(excess[pair][0].mean()), 4),
        # As many equal documents as would be worth these, in the group that has fewer.
        "documents": round(
            min(float(counts[g] ** 2 / (sizes[homes == g] ** 2).sum()) for g in pair), 1
        ),
        "between": [groups[each] for each in pair],
    }
    if np.sort(np.bincount(homes))[-2] < 2:
        del term["interval"]
        return term | {"note": "too little evidence for a test: no two groups have two documents"}
    return term | {"p": _shuffled_p(sums, sizes, homes, random)}


def _shuffled_p(sums: Array, sizes: Array, homes: Array, random: np.random.Generator) -> float:
    """The share of shuffles that part the groups' centres as far as the real grouping does."""
    weights = np.sqrt(sizes)  # So that one long book does not decide alone.
    weighted = sums / weights[:, None]
    weighted -= np.outer(weights, weighted.sum(0) / weights.sum())
    if weighted.shape[1] > len(weighted):  # The same inner products, in fewer columns.
        weighted = np.linalg.qr(weighted.T).R.T
    labels = np.vstack([homes, random.permuted(np.tile(homes, (SHUFFLES, 1)), axis=1)])
    spread = np.zeros(len(labels))
    for group in np.unique(homes):
        inside = (labels == group).astype(float)
        spread += ((inside @ weighted) ** 2).sum(1) / (inside @ weights)
    return float((spread >= spread[0] - 1e-9).mean())


def corrected(terms: list[Term]) -> list[Term]:
    """The significant first, by their excess, with the false discovery rate held at LEVEL."""
    tested = [term for term in terms if term["p"] is not None]
    for term, p in zip(tested, false_discovery_control([t["p"] for t in tested]), strict=True):
        term |= {"adjusted_p": round(float(p), 5), "significant": bool(p <= LEVEL)}
        # Distance alone is also high for a word that has the same many senses everywhere.
        if p > LEVEL and term["documents"] >= _ENOUGH_DOCUMENTS and term["score"] != term["excess"]:
            rest = term["score"] - term["excess"]
            term["interval"] = [round(end - rest, 4) for end in term["interval"]]
            term["score"] = term["excess"]
    return sorted(terms, key=_rank)


def _rank(term: Term) -> tuple[int, float]:
    if term["significant"]:
        return 0, -term["excess"]
    return (2, 0) if term["score"] is None else (1, -term["score"])


def shift_statements(terms: Sequence[Term]) -> list[list[str]]:
    return [
        [
            f"a rdl:Shift ; rdfs:label {literal(term['term'])}",
            f"rdl:shiftOf <{term['concept']}>" if "concept" in term else "",
            f"rdl:distance {double(term['score'])}",
            f"rdl:significant {str(term['significant']).lower()}",
            "" if term["p"] is None else f"rdl:adjustedP {double(term['adjusted_p'])}",
            *(f"rdl:group {literal(group)}" for group in term["between"]),
        ]
        for term in terms
        if term["score"] is not None
    ]
