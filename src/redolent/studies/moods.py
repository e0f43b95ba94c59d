"""Mood patterns of lines, documents and series, after Petersen and Butkus."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from redolent.corpus.files import listed
from redolent.graph import iris
from redolent.graph.moods import score_property
from redolent.graph.record import Record
from redolent.graph.terms import double, literal, tidy
from redolent.moods.by_encoder import Array
from redolent.moods.markers import Marker, named
from redolent.moods.scores import Scores
from redolent.progress import Progress
from redolent.studies.corpus import Corpus, cell, title
from redolent.studies.moods_report import report
from redolent.studies.outcome import Outcome

_BANDS = {
    "bright": ("happy", "funny", "sexy"),
    "central": ("romantic", "soft", "mellow", "cool"),
    "dark": ("angry", "aggressive", "dark", "melancholy", "sad"),
}
_DOMINANT_SHARE = 0.5
_TAG_COLUMNS = ("atmosphere", "moods", "mood", "tags")


@dataclass(frozen=True)
class Plan:
    by: str = "series"
    """A document with no value there counts under its collection."""
    documents: Sequence[str] = ()
    """Those to draw line by line; by default a few of each group."""


def distribution(markers: Sequence[Marker], accumulated: Array) -> str:
    """The paper's three kinds, by whether one band of its tags has half of the weight."""
    sums = {m.label: value for m, value in zip(markers, accumulated, strict=True)}
    bands = {name: fmean(sums.get(tag, 0) for tag in own) for name, own in _BANDS.items()}
    strongest, total = max(bands, key=lambda name: bands[name]), sum(bands.values())
    if not total:
        return "none"
    if bands[strongest] < _DOMINANT_SHARE * total:
        return "uniform"
    return "centred" if strongest == "central" else "unbalanced"


def run(corpus: Corpus, plan: Plan, progress: Progress) -> Outcome:
    corpus.keep(lambda record: "moods" in record.layers, "were not read by the moods layer")
    versions = [record.layers["moods"].version for record in corpus.records]
    usual = max(sorted(set(versions)), key=versions.count)
    corpus.keep(
        lambda r: r.layers["moods"].version == usual, "have other markers or another method"
    )
    if plan.by != Plan.by:
        corpus.keep(lambda record: cell(record, plan.by), f"have no '{plan.by}'")
    records = sorted(corpus.records, key=_episode)
    scored = [Scores.of(record.layers["moods"]) for record in records]
    markers, tags = scored[0].markers, scored[0].columns("moods")

    def described(lines: Array) -> dict[str, Any]:
        accumulated = np.where(lines >= scored[0].threshold, lines, 0).sum(0)
        return {
            "lines": len(lines),
            "distribution": distribution([markers[c] for c in tags], accumulated[tags]),
            "profile": _by_kind(markers, lines.mean(0)),
            "accumulated": _by_kind(markers, accumulated).get("moods", {}),
        }

    members = defaultdict(list)
    documents: list[dict[str, Any]] = []
    for place, (record, scores) in enumerate(zip(records, scored, strict=True)):
        group = cell(record, plan.by) or record.key.collection
        members[group].append(place)
        own = {"collection": record.key.collection, "id": record.key.identifier}
        documents.append(own | {"title": title(record), "group": group} | described(scores.lines))
        progress("Accumulating", place + 1, len(records))
    groups: dict[str, Any] = {
        name: {"documents": len(own)} | described(np.vstack([scored[p].lines for p in own]))
        for name, own in sorted(members.items())
    }
    result = {
        "method": (records[0].layers["moods"].about or {})["method"],
        "threshold": scored[0].threshold,
        "groups": groups,
        "documents": documents,
        "agreement": _agreement(records, scored, corpus.notes),
    }

    def statements(base: str) -> Iterator[list[str]]:
        for name, group in groups.items():
            profile = group["profile"].get("moods", {})
            yield [
                f"a rdl:MoodPattern ; rdl:group {literal(name)}",
                f"rdl:distribution {literal(group['distribution'])}",
                *(
                    f"{score_property(markers[c], base)} {double(profile[markers[c].label])}"
                    for c in tags
                ),
            ]
        for record, document in zip(records, documents, strict=True):
            yield [
                f"a rdl:MoodPattern ; schema:about <{base}{iris.document_path(record.key)}>",
                f"rdl:distribution {literal(document['distribution'])}",
            ]

    drawn = _drawn(records, plan, list(members.values()), corpus.notes)
    lines = {
        place: (records[place], scored[place], corpus.quotable(records[place])) for place in drawn
    }
    return Outcome("moods", corpus, plan, result, lambda found: report(found, lines), statements)


def _episode(record: Record) -> tuple[int, list[str]]:
    """By the metadata's episode, then by name with its numbers in order."""
    number = record.document.metadata.extra.get("episode", "")
    parts = re.split(r"(\d+)", record.key.identifier)
    return int(number) if number.isdecimal() else 0, [part.zfill(12) for part in parts]


def _by_kind(markers: Sequence[Marker], values: Array) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for marker, value in zip(markers, values.round(3).tolist(), strict=True):
        found[marker.kind][marker.label.lower()] = value
    return dict(found)


def _drawn(
    records: Sequence[Record], plan: Plan, groups: list[list[int]], notes: list[str]
) -> list[int]:
    if not plan.documents:
        return [place for own in groups for place in own[: max(1, 12 // len(groups))]][:24]
    names = [{record.key.identifier, title(record)} for record in records]
    if unknown := [n for n in plan.documents if not any(tidy(n) in own for own in names)]:
        notes.append(f"No document is named {listed(unknown)}.")
    return [place for place, own in enumerate(names) if own & set(map(tidy, plan.documents))]


def _agreement(
    records: Sequence[Record], scored: Sequence[Scores], notes: list[str]
) -> dict[str, Any] | None:
    """How high the tags in the metadata come among the markers of their scheme."""
    rows: list[dict[str, Any]] = []
    unknown = set()
    for record, scores in zip(records, scored, strict=True):
        column = next((name for name in _TAG_COLUMNS if cell(record, name)), None)
        names = [n.strip() for n in re.split("[;,|]", cell(record, column or "")) if n.strip()]
        places = named(scores.markers, names)
        unknown |= {name for name, own in zip(names, places, strict=True) if not own}
        # A label in two schemes is taken from the one that the column names.
        given = sorted({own[-1 if column == "atmosphere" else 0] for own in places if own})
        kinds = {scores.markers[c].kind for c in given}
        others = [c for kind in kinds for c in scores.columns(kind) if c not in given]
        if given and others:
            means = scores.lines.mean(0)
            top = sorted(given + others, key=lambda c: (-means[c], c in given))[: len(given)]
            rows.append(
                {
                    "id": record.key.identifier,
                    "title": title(record),
                    "given": [scores.markers[c].label for c in given],
                    "predicted": [scores.markers[c].label for c in top],
                    "auc": float(np.sign(means[given, None] - means[others]).mean() + 1) / 2,
                    "hits": len(set(top) & set(given)) / len(given),
                    "chance": len(given) / len(given + others),
                }
            )
    if unknown:
        notes.append(f"These tags in the metadata are no markers: {listed(sorted(unknown), 10)}.")
    if not rows:
        return None
    means = {name: round(fmean(r[name] for r in rows), 3) for name in ("auc", "hits", "chance")}
    return means | {"documents": rows}
