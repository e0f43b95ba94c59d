"""Genre from sentiment in speech and narration, after Henny-Krahmer (2018), and from words."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean, pstdev
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from redolent.corpus.files import listed
from redolent.errors import InputError
from redolent.graph import iris
from redolent.graph.record import Record
from redolent.graph.terms import double, literal
from redolent.layers.encoder import usable_cores
from redolent.layers.sentiment import THRESHOLD, Scorer
from redolent.progress import Progress
from redolent.sentiment.lexica import load_lexicon
from redolent.sentiment.scores import SECTIONS, Array
from redolent.studies.corpus import Corpus, cell, title
from redolent.studies.genre import paper
from redolent.studies.genre.classifier import KINDS, predict
from redolent.studies.genre.features import WHOLE, Features, features
from redolent.studies.genre.folds import FOLDS, Folds, Labelled, pooled, weighted_f1
from redolent.studies.genre.report import report
from redolent.studies.outcome import Outcome

_FEWEST_IN_A_CLASS, _MOST_DOCUMENTS, _MOST_CLASSES_PAIRED = 3, 500, 8


@dataclass(frozen=True)
class Plan:
    target: str = "genre"
    lexica: Sequence[str | Path] = ()
    """By default the built-in one, and SentiWordNet if it has been fetched."""
    threshold: float = THRESHOLD
    negation: bool = True
    seeds: int = 5

    def __post_init__(self) -> None:
        if self.seeds < 1 or not 0 <= self.threshold < 1000:
            raise InputError("the seeds must be 1 or more, and the threshold from 0 to 1000")

    @property
    def by(self) -> str:
        return self.target


def run(corpus: Corpus, plan: Plan, progress: Progress) -> Outcome:
    scorers = _scorers(corpus, plan)
    corpus.keep(lambda r: len(r.document.sentences) >= SECTIONS, "have under five sentences")
    spellings: dict[str, str] = {}
    given = {
        r.key: spellings.setdefault(label.casefold(), label)
        for r in corpus.records
        if (label := cell(r, plan.target))
    }
    classes = _classes(Counter(given.values()), plan.target, corpus.notes)
    known = [record for record in corpus.records if given.get(record.key) in classes]
    unknown = [record for record in corpus.records if record.key not in given]
    if len(known) > _MOST_DOCUMENTS:
        raise InputError(
            f"{len(known):,} labelled documents are past the study's limit of {_MOST_DOCUMENTS}; "
            "choose fewer with --collection"
        )
    found = features(known + unknown, scorers, progress)
    data = _labelled(known, [classes.index(given[record.key]) for record in known], corpus.notes)
    name = _names(known + unknown)
    # Small classes are the user's to know of, and the notes say so better than scikit-learn.
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        runs = {way: [data.folds(way, seed) for seed in range(plan.seeds)] for way in data.groups}
        nested, beliefs = _nested(found, data, runs, progress)
        progress("Running the paper's grid", 0, 1)
        tree, importances = paper.drawn_tree(found, data)
        result: dict[str, Any] = {
            "classes": {c: list(given.values()).count(c) for c in classes},
            "coverage": found.coverage,
            "grid": paper.grid(found, data, runs),
            "baselines": paper.baselines(found, data, runs),
            "importances": importances,
            "nested": nested,
            "pairs": list(_pairs(found, data, classes)),
        }
        rows = np.arange(SECTIONS * len(known + unknown))
        final = predict(found, data, "document", *np.split(rows, [len(data.labels)]))["combined"]
    result["chosen"] = final.chosen
    result["doubts"] = _doubts(known, name, classes, data.documents, beliefs)
    result["predictions"], result["probabilities"] = {}, {}
    for own, shares in zip(name[len(known) :], final.probabilities, strict=True):
        result["predictions"][own] = classes[shares.argmax()]
        result["probabilities"][own] = dict(zip(classes, shares.round(3).tolist(), strict=True))
    speech = pooled(next(iter(found.sentiment.values())))[:, len(WHOLE)]
    result["speech_share"] = dict(zip(name, (speech / 100).round(4).tolist(), strict=True))

    def statements(base: str) -> Iterator[list[str]]:
        for record, (own, label) in zip(unknown, result["predictions"].items(), strict=True):
            yield [
                f"a rdl:Prediction ; schema:about <{base}{iris.document_path(record.key)}>",
                f"rdl:predictedLabel {literal(label)}",
                f"rdl:probability {double(result['probabilities'][own][label])}",
            ]

    return Outcome("genre", corpus, plan, result, lambda whole: report(whole, tree), statements)


def _scorers(corpus: Corpus, plan: Plan) -> list[Scorer]:
    names = [plan.lexica] if isinstance(plan.lexica, str | Path) else plan.lexica
    lexica = [load_lexicon(name) for name in names or ["built-in"]]
    if not names:
        corpus.keep(lambda r: r.document.language in ("en", "es"), "are not in English or Spanish")
        try:
            lexica.append(load_lexicon("sentiwordnet"))
        except InputError:
            corpus.notes.append("SentiWordNet is not in the grid; 'redolent fetch lexica' gets it.")
    by_name = {lexicon.name: lexicon for lexicon in lexica}
    scorers = [Scorer(lexicon, plan.threshold, plan.negation) for lexicon in by_name.values()]
    for scorer in scorers:
        for record in corpus.records:
            scorer.check(record.document)
    return scorers


def _classes(counts: Counter[str], target: str, notes: list[str]) -> list[str]:
    if not counts:
        raise InputError(f"no document has a '{target}'; give it in a metadata table")
    if len(counts) == 1:
        raise InputError(f"there is only one class of '{target}' ({min(counts)}); it takes two")
    few = [f"{name} ({n})" for name, n in sorted(counts.items()) if n < _FEWEST_IN_A_CLASS]
    lack = f"too few documents in {listed(few, 10)}; a class needs {_FEWEST_IN_A_CLASS}"
    if len(counts) - len(few) < 2:
        raise InputError(f"{lack}, and it takes two classes")
    notes += [f"Left out: {lack}."] * bool(few)
    if small := sorted(name for name, n in counts.items() if _FEWEST_IN_A_CLASS <= n < FOLDS):
        notes.append(f"Too few documents for one in every fold, so unsure: {listed(small, 10)}.")
    return sorted(name for name, count in counts.items() if count >= _FEWEST_IN_A_CLASS)


def _labelled(records: Sequence[Record], labels: Sequence[int], notes: list[str]) -> Labelled:
    places = np.repeat(range(len(records)), SECTIONS)
    groups = {"document": places, "section": np.arange(len(places))}
    authors = [cell(record, "author").casefold() or str(n) for n, record in enumerate(records)]
    if len(set(authors)) >= FOLDS and any(cell(record, "author") for record in records):
        groups["author"] = np.unique(authors, return_inverse=True)[1][places]
    else:
        notes.append(f"There are no folds by author, since that takes {FOLDS} authors.")
    return Labelled(np.array(labels)[places], groups)


def _names(records: Sequence[Record]) -> list[str]:
    seen = Counter(record.key.identifier for record in records)
    return [
        f"{r.key.collection}/" * (seen[r.key.identifier] > 1) + r.key.identifier for r in records
    ]


def _held_out(found: Features, data: Labelled, way: str, folds: Folds) -> dict[str, Array]:
    scores = {kind: np.zeros((len(data.documents), data.labels.max() + 1)) for kind in KINDS}
    for train, test in folds:
        for kind, prediction in predict(found, data, way, train, test).items():
            scores[kind][test[::SECTIONS] // SECTIONS] = prediction.scores
    return scores


def _nested(
    found: Features, data: Labelled, runs: dict[str, list[Folds]], progress: Progress
) -> tuple[dict[str, Any], Array]:
    """The scores by kind and way of folding, and each document's scores while it was held out."""
    jobs = [(way, folds) for way, own in runs.items() if way != "section" for folds in own]
    results: dict[str, list[dict[str, Array]]] = {way: [] for way, _ in jobs}
    with ThreadPoolExecutor(usable_cores()) as pool:
        for done, scores in enumerate(pool.map(lambda job: _held_out(found, data, *job), jobs)):
            results[jobs[done][0]].append(scores)
            progress("Cross-validating", done + 1, len(jobs))

    def summary(own: list[Array]) -> dict[str, float]:
        whole = [weighted_f1(data.documents, each.argmax(1)) for each in own]
        return {"f1": round(fmean(whole), 3), "deviation": round(pstdev(whole), 3)}

    nested = {
        kind: {way: summary([each[kind] for each in own]) for way, own in results.items()}
        for kind in KINDS
    }
    return nested, np.mean([each["combined"] for each in results["document"]], 0)


def _pairs(found: Features, data: Labelled, classes: Sequence[str]) -> Iterator[dict[str, Any]]:
    for pair in combinations(range(len(classes) * (2 < len(classes) <= _MOST_CLASSES_PAIRED)), 2):
        rows, inside = np.flatnonzero(np.isin(data.labels, pair)), np.isin(data.documents, pair)
        scores = _held_out(found, data, "document", data.folds("document", 0, rows))
        yield {"classes": [classes[each] for each in pair]} | {
            kind: round(weighted_f1(data.documents[inside], own[inside].argmax(1)), 3)
            for kind, own in scores.items()
        }


def _doubts(
    records: Sequence[Record], names: list[str], classes: list[str], labels: Array, scores: Array
) -> list[dict[str, Any]]:
    shares = np.exp(scores) / np.exp(scores).sum(1, keepdims=True)
    found = [
        {
            **{"document": name, "title": title(record), "label": classes[label]},
            "probability": round(float(own[label]), 3),
            "likelier": classes[own.argmax()],
            "its_probability": round(float(own.max()), 3),
        }
        for record, name, label, own in zip(records, names, labels, shares, strict=False)
        if own.argmax() != label
    ]
    return sorted(found, key=lambda doubt: doubt["probability"] - doubt["its_probability"])
