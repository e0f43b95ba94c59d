"""The shift of any word or value between groups, by the senses that its uses have in context."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from redolent.corpus.lemmas import WORD, is_function_word, lemma
from redolent.corpus.sentences import Span
from redolent.errors import InputError
from redolent.graph.record import Record
from redolent.graph.terms import tidy
from redolent.progress import Progress
from redolent.studies.corpus import Corpus, title
from redolent.studies.outcome import Outcome
from redolent.studies.report import Report
from redolent.studies.senses import sense_vectors
from redolent.studies.shuffling import (
    Array,
    Distance,
    Term,
    Uses,
    chance,
    compare,
    corrected,
    shift_statements,
)
from redolent.studies.tagged import Comparison, Tagged
from redolent.studies.values_report import method, shift_table, verdict
from redolent.vocab.values import values

_FREQUENT_WORDS = 150
_USES_A_GROUP, _USES_WHEN_NAMED = 50, 200
_CONTEXT, _PASSAGES = 160, 3


@dataclass(frozen=True)
class Plan(Comparison):
    words: str | Sequence[str] = ()
    """By default, the tagged values and the most frequent words that the groups share."""


class Use(NamedTuple):
    document: int
    span: Span
    context: Span


def run(corpus: Corpus, plan: Plan, progress: Progress) -> Outcome:
    corpus.keep(lambda record: record.document.language == "en", "are not in English")
    groups, records = corpus.grouped(plan.by), corpus.records
    home = {record.key: group for group, own in enumerate(groups.values()) for record in own}
    homes = [home[record.key] for record in records]
    given = plan.words.split(",") if isinstance(plan.words, str) else plan.words
    named = list(dict.fromkeys(filter(None, map(tidy, given))))
    tagged = Tagged(corpus, plan)
    concepts = {name: tagged.counted_under(iri) for name in named if (iri := _value(name))}
    if not named:
        found = sorted({tag.concept for own in tagged.tags.values() for tag in own})
        concepts = {f"vast:{corpus.vocabulary.label(iri)}": iri for iri in found}
    corpus.notes += tagged.notes() if concepts else []
    words = [name for name in named if name not in concepts] if named else _shared(corpus, homes)
    all_uses = _word_uses(records, words)
    all_uses |= {name: list(_value_uses(records, tagged, iri)) for name, iri in concepts.items()}
    if not all_uses:
        raise InputError("the groups share no frequent word or value; name some with --words")

    most = _USES_WHEN_NAMED if named else _USES_A_GROUP
    terms = []
    for name, every in all_uses.items():
        drawn = _drawn(every, homes, most, chance(plan.seed, name))
        vectors = sense_vectors([_excerpt(records[use.document], use) for use in drawn])
        documents = np.array([use.document for use in drawn], int)
        # A whole passage has nothing around it.
        views = vectors[:, :1] if name in concepts else vectors
        uses = Uses(views, np.array(homes)[documents], documents)
        term = compare(name, uses, list(groups), plan.seed, _score)
        counts = Counter(homes[use.document] for use in every)
        term["uses"] = {group: counts[number] for number, group in enumerate(groups)}
        term["passages"] = dict(_telling(corpus, term, list(groups), uses, drawn))
        terms.append(term | ({"concept": concepts[name]} if name in concepts else {}))
        progress("Comparing", len(terms), len(all_uses))
    terms = corrected(terms)
    result = {"groups": {name: {"documents": len(own)} for name, own in groups.items()}}
    return Outcome(
        "shift", corpus, plan, result | {"terms": terms}, _report, lambda _: shift_statements(terms)
    )


def _score(distance: Distance) -> Array:
    """For a word, the distance between its senses too; a value's passages have only the excess."""
    is_word = distance.excess.shape[1] > 1
    return np.asarray(distance.excess[:, 0] + is_word * distance.between[:, 0])


def _value(name: str) -> str | None:
    """'justice' is the word, and 'vast:Justice' or 'Good vs Evil' the value."""
    if not (":" in name or "_" in name or "vs" in name.lower().split()):
        return None
    if found := values().named(name):
        return found.iri
    raise InputError(f"'{name}' is neither a word nor one of VAST's values")


def _headword(word: str) -> str:
    """The dictionary would count a stranger among the uses of 'strange'."""
    small, found = word.lower(), lemma(word)
    return small.removesuffix("s") if small.endswith(("er", "ers")) and len(small) > 4 else found


def _shared(corpus: Corpus, homes: Sequence[int]) -> list[str]:
    """The content words with most uses in their second-best group."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for record, home in zip(corpus.records, homes, strict=True):
        # The words go into the graph, so a withheld text must not supply them.
        text = record.document.text if corpus.quotable(record) else ""
        counts[home].update(_headword(w) for w in WORD.findall(text) if w.islower())
    words = {w for own in counts.values() for w in own if len(w) > 2 and not is_function_word(w)}
    second = {word: sorted(own[word] for own in counts.values())[-2] for word in words}
    ranked = sorted(words, key=lambda word: (-second[word], word))
    return [word for word in ranked[:_FREQUENT_WORDS] if second[word] >= 10]


def _word_uses(records: Sequence[Record], words: Sequence[str]) -> dict[str, list[Use]]:
    wanted = defaultdict(list)
    for word in words:
        if not (parts := [_headword(part) for part in WORD.findall(word)]):
            raise InputError(f"'{word}' has no letters")
        # The dictionary takes "lass" and "ground" for forms of other words.
        for first in {parts[0], WORD.findall(word)[0].lower()}:
            wanted[first].append((word, parts[1:]))
    uses: dict[str, list[Use]] = {word: [] for word in words}
    for place, record in enumerate(records):
        for start, end in record.document.sentences:
            found = list(WORD.finditer(record.document.text, start, end))
            own = [_headword(each[0]) for each in found]
            for first, key in enumerate(own):
                for word, rest in wanted.get(key, ()):
                    if own[first + 1 : first + 1 + len(rest)] == rest:
                        span = found[first].start(), found[first + len(rest)].end()
                        around = max(start, span[0] - _CONTEXT), min(end, span[1] + _CONTEXT)
                        uses[word].append(Use(place, span, around))
    return uses


def _value_uses(records: Sequence[Record], tagged: Tagged, concept: str) -> Iterator[Use]:
    for place, record in enumerate(records):
        for tag in tagged.tags[record.key]:
            if tag.concept == concept:
                start, end = tag.span or record.document.sentences[tag.sentences[0]]
                span = start, min(end, start + 3 * _CONTEXT)
                yield Use(place, span, span)


def _drawn(
    uses: Sequence[Use], homes: Sequence[int], most: int, random: np.random.Generator
) -> list[Use]:
    by_group = defaultdict(list)
    for index in random.permutation(len(uses)).tolist():
        by_group[homes[uses[index].document]].append(uses[index])
    return sorted(use for own in by_group.values() for use in own[:most])


def _excerpt(record: Record, use: Use) -> tuple[str, Span]:
    start, end = use.context
    return record.document.text[start:end], (use.span[0] - start, use.span[1] - start)


def _telling(
    corpus: Corpus, term: Term, groups: list[str], uses: Uses, drawn: Sequence[Use]
) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """In each of the two groups that differ most, the uses least like the other's."""
    pair = [groups.index(name) for name in term.get("between", ())]
    vectors = uses.vectors.reshape(len(drawn) or 1, -1)
    for own, other in zip(pair, reversed(pair), strict=True):
        away = vectors[uses.groups == own].mean(0) - vectors[uses.groups == other].mean(0)
        passages: list[dict[str, Any]] = []
        for index in np.argsort(-vectors @ away, kind="stable"):
            use = drawn[index]
            record = corpus.records[use.document]
            if uses.groups[index] == own and corpus.quotable(record) and len(passages) < _PASSAGES:
                text, (start, end) = _excerpt(record, use)
                marked = f"{text[:start]}[{text[start:end]}]{text[end:]}"
                passages.append(
                    {
                        **{"document": record.key.identifier, "title": title(record)},
                        **{"start": use.span[0], "end": use.span[1]},
                        "text": tidy(text if use.span == use.context else marked),
                    }
                )
        yield groups[own], passages


def _report(result: dict[str, Any]) -> str:
    page = Report(f"Shifts of meaning by {result['settings']['by']}", result["notes"])
    page.paragraph(
        method(result["terms"]) + " A word's score is the distance between its senses in the two "
        "groups; where enough documents show no shift, it is only the excess."
    )
    for heading, is_value in (("Words", False), ("Values", True)):
        if terms := [term for term in result["terms"] if ("concept" in term) == is_value]:
            page.heading(heading)
            shift_table(page, terms, list(result["groups"]))
    page.heading("The passages that differ most")
    page.paragraph("These are extremes, and show what kind of difference there is, not how common.")
    for term in result["terms"]:
        if term["passages"]:
            with page.folded(f"{term['term']}: {verdict(term)}"):
                page.table(
                    ["Group", "Passage", "From"],
                    (
                        [group, passage["text"], passage["title"]]
                        for group, own in term["passages"].items()
                        for passage in own
                    ),
                )
    return page.html()
