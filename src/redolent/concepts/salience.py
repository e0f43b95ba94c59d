"""What a document is about: PageRank over its concepts, tied by being named close together."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from redolent.concepts.index import commonness
from redolent.concepts.links import Link, concept_iri

_NEIGHBOURS = 3
_DAMPING = 0.5
_ROUNDS = 20


@dataclass(frozen=True)
class Topic:
    iri: str
    link: Link
    """Its first mention."""
    mentions: int
    salience: float
    """A document's add up to 1."""


def topics(sentences: Sequence[Sequence[Link]]) -> list[Topic]:
    """The most salient first."""
    links = [link for sentence in sentences for link in sentence]
    iris = list(map(concept_iri, links))
    first = dict(zip(reversed(iris), reversed(links), strict=True))
    counts = Counter(iris)
    if not counts:
        return []
    if "rank" in links[0]:
        ranks = np.array([first[iri]["rank"] for iri in counts]) + 1e-12
    else:
        numbers = {iri: number for number, iri in enumerate(counts)}
        # A hand or an eye is named everywhere, and says little about any one text.
        rarity = [
            math.log(3000 / min(commonness().get(first[i]["title"], 0) + 20, 2000)) for i in counts
        ]
        ranks = _page_rank(np.array([numbers[iri] for iri in iris]), np.array(rarity))
    shares = (ranks / ranks.sum()).round(5).tolist()
    found = [
        Topic(iri, first[iri], n, share)
        for (iri, n), share in zip(counts.items(), shares, strict=True)
    ]
    return sorted(found, key=lambda topic: (-topic.salience, topic.iri))


def _page_rank(named: np.ndarray, rarity: np.ndarray) -> np.ndarray:
    """A walk steps to a nearby mention or starts afresh, and both favour rare concepts."""
    size, gaps = len(rarity), range(1, _NEIGHBOURS + 1)
    earlier = np.concatenate([named, *(named[:-gap] for gap in gaps)])
    later = np.concatenate([named, *(named[gap:] for gap in gaps)])
    sources, targets = np.concatenate([earlier, later]), np.concatenate([later, earlier])
    steps = rarity[targets] / np.bincount(sources, rarity[targets], size)[sources]
    start = np.bincount(named, minlength=size) * rarity
    ranks = start = start / start.sum()
    for _ in range(_ROUNDS):
        ranks = (1 - _DAMPING) * start + _DAMPING * np.bincount(
            targets, ranks[sources] * steps, size
        )
    return np.asarray(ranks)
