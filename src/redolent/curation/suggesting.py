"""Frequent sources, qualities and places that have no concept yet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from redolent.concepts.disambiguation import choose
from redolent.concepts.index import load_index
from redolent.corpus.lemmas import WORD, folded, is_function_word, lemma
from redolent.graph.record import Record
from redolent.graph.terms import shortened, tidy
from redolent.graph.view import smell_claims
from redolent.layers.smell_parts import bare_words
from redolent.query.table import Table, Value
from redolent.studies.senses import sense_vectors
from redolent.vocab.vocabulary import SCHEMES, Vocabulary

_SCHEME_OF = {"source": "olf", "place": "space", "quality": "hedonic"}
_COLUMNS = ["label", "scheme", "parent", "parent is", "qid", "count", "documents", "passages"]
_PASSAGES, _NEIGHBOURS = 3, 5


def _head(words: str, role: str) -> str | None:
    """'old chests' and 'the chest of drawers' both count for 'chest'."""
    found: list[str] = []
    for word in map(folded, WORD.findall(words)):
        if is_function_word(word) and found and role != "quality":
            break
        found += [] if is_function_word(word) else [word]
    if not found:
        return None
    return lemma(found[-1]) if role != "quality" and found[-1].endswith("s") else found[-1]


def suggestions(records: Iterable[Record], vocabulary: Vocabulary, least: int, limit: int) -> Table:
    seen = defaultdict(list)
    for record in (record for record in records if record.document.language == "en"):
        text = record.document.text
        for span, claims in zip(
            record.document.sentences, smell_claims(record, vocabulary), strict=True
        ):
            for part in (p for c in claims[-1:] for smell in c.frames.smells for p in smell.parts):
                is_open = part.role in _SCHEME_OF and not (part.concept or part.doubtful)
                if is_open and (head := _head(bare_words(text, part), part.role)):
                    seen[head, _SCHEME_OF[part.role]].append((record.key, tidy(text[slice(*span)])))
    taken = {
        (label.casefold(), vocabulary.scheme(iri))
        for iri, concept in vocabulary.concepts.items()
        for label in (concept.label, *concept["skos:altLabel"])
    }
    frequent = [k for k in seen if len(seen[k]) >= least and (k[0], SCHEMES[k[1]]) not in taken]
    ranked = sorted(frequent, key=lambda key: (-len(seen[key]), key))[:limit]
    rows = []
    for (label, scheme), parent in zip(ranked, _parents(ranked, vocabulary), strict=True):
        own = seen[label, scheme]
        cells: list[Value] = [label, scheme, shortened(parent), vocabulary.label(parent)]
        cells += [None if scheme == "hedonic" else _qid(label), len(own), len({k for k, _ in own})]
        passages = sorted({text for _, text in own}, key=lambda text: (len(text), text))
        rows.append(dict(zip(_COLUMNS, [*cells, " | ".join(passages[:_PASSAGES])], strict=True)))
    return Table(_COLUMNS, rows)


def _qid(label: str) -> str | None:
    index = load_index("en")
    chosen = choose(index, key, None) if (key := index.entry(label)) else None
    return chosen[0].qid or None if chosen else None


def _parents(wanted: list[tuple[str, str]], vocabulary: Vocabulary) -> Iterator[str]:
    """The parent that the concepts nearest in meaning have, or the nearest if it has none."""
    iris = [i for i in vocabulary.concepts if vocabulary.current(i) == i and vocabulary.label(i)]
    schemes = {iri: vocabulary.scheme(iri) for iri in iris}
    iris = [iri for iri in iris if schemes[iri] in {SCHEMES[scheme] for _, scheme in wanted}]
    texts = [*(vocabulary.label(iri).lower() for iri in iris), *(label for label, _ in wanted)]
    vectors = sense_vectors([(f"the {text}", (4, 4 + len(text))) for text in texts])[:, 0]
    for vector, (_, scheme) in zip(vectors[len(iris) :], wanted, strict=True):
        fits = [schemes[iri] == SCHEMES[scheme] for iri in iris]
        likeness = np.where(fits, vectors[: len(iris)] @ vector, -2)
        votes: dict[str, float] = defaultdict(float)
        for place in np.argsort(-likeness)[:_NEIGHBOURS]:
            for parent in vocabulary.concepts[iris[place]]["skos:broader"] or [iris[place]]:
                votes[parent] += np.exp(10 * likeness[place])
        yield max(votes, key=lambda parent: votes[parent])
