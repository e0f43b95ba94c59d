"""The report of the moods study."""

from collections import Counter
from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import Any

import numpy as np

from redolent.graph.record import Record
from redolent.graph.terms import tidy
from redolent.moods.by_encoder import Array
from redolent.moods.scores import Scores
from redolent.studies.corpus import sentence_text
from redolent.studies.report import Report

_MOST_COLUMNS, _MOST_GROUPS_DRAWN, _MOST_ROWS = 200, 24, 500


def _strongest(profile: Mapping[str, float]) -> str:
    ranked = sorted(profile, key=lambda label: -profile[label])
    return ", ".join(f"{label} {profile[label]:.2f}" for label in ranked[:3])


def _summary(found: dict[str, Any]) -> list[str]:
    return [found["distribution"], *map(_strongest, found["profile"].values())]


def report(result: dict[str, Any], drawn: Mapping[int, tuple[Record, Scores, bool]]) -> str:
    page, documents = Report("Moods", result["notes"]), result["documents"]
    kinds = Counter(document["distribution"] for document in documents)
    page.paragraph(
        f"Scored by the {result['method']} method; a score under {result['threshold']} is not "
        "accumulated. A distribution is unbalanced where the bright or the dark tags have half of "
        "the weight, centred where the quiet ones in the middle have, and otherwise uniform. "
        f"Documents: {', '.join(f'{count} {kind}' for kind, count in kinds.most_common())}."
    )
    columns = ["Distribution", *(f"Strongest {kind}" for kind in documents[0]["profile"])]
    page.heading("Series and groups")
    page.table(
        ["Group", "Documents", *columns],
        ([name, group["documents"], *_summary(group)] for name, group in result["groups"].items()),
    )
    for name in list(result["groups"])[:_MOST_GROUPS_DRAWN]:
        own = [document["accumulated"] for document in documents if document["group"] == name]
        sums = np.array([list(each.values()) for each in own])
        _pattern(page, name, "document", list(own[0]), sums)
    if agreement := result["agreement"]:
        page.heading("Agreement with the tags in the metadata")
        page.paragraph(
            f"A given tag outscores another marker of its scheme {agreement['auc']:.0%} of the "
            f"time (chance is 50%). Of as many top markers as a document has tags, "
            f"{agreement['hits']:.0%} are among them (chance is {agreement['chance']:.0%})."
        )
        with page.folded("By document"):
            page.table(
                ["Document", "Given", "Predicted", "Outscores"],
                (
                    [row["title"], ", ".join(row["given"]), ", ".join(row["predicted"]), row["auc"]]
                    for row in agreement["documents"][:_MOST_ROWS]
                ),
            )
    page.heading("Line by line")
    for place, (record, scores, is_quotable) in drawn.items():
        tags, document = scores.columns("moods"), documents[place]
        labels = [scores.markers[column].label for column in tags]
        lines = np.where(scores.lines >= scores.threshold, scores.lines, 0)[:, tags]

        def quoted(at: int, record: Record = record, is_quotable: bool = is_quotable) -> str | None:
            return shorten(tidy(sentence_text(record, at)), 200) if is_quotable else None

        with page.folded(f"{document['title']}: {document['distribution']}"):
            _pattern(page, document["title"], record.document.unit, labels, lines)
            page.table(
                ["Tag", "Strongest at", "Score", "Words"],
                (
                    [label, int(at) + 1, float(lines[at, column]), quoted(at)]
                    for column, (label, at) in enumerate(zip(labels, lines.argmax(0), strict=True))
                    if lines[at, column]
                ),
            )
    page.heading("Documents")
    page.table(
        ["Document", "Group", *columns],
        ([d["title"], d["group"], *_summary(d)] for d in documents[:_MOST_ROWS]),
    )
    if len(documents) > _MOST_ROWS:
        page.paragraph(f"These are the first {_MOST_ROWS}; result.json has all.")
    return page.html()


def _pattern(page: Report, name: str, unit: str, labels: Sequence[str], scores: Array) -> None:
    """The paper's heat map, beside its curves of accumulated scores."""
    if not labels:
        return
    parts = np.array_split(scores, min(len(scores), _MOST_COLUMNS))
    with page.figure(f"{name}: each tag by {unit}, and accumulated", 11, 2.8) as figure:
        heat, curves = figure.subplots(1, 2, width_ratios=(3, 2))
        extent = 0.5, len(scores) + 0.5, len(labels) - 0.5, -0.5
        cells = np.array([part.mean(0) for part in parts]).T
        image = heat.imshow(
            cells, "Reds", vmin=0, aspect="auto", extent=extent, interpolation="none"
        )
        figure.colorbar(image, pad=0.02)
        heat.set_yticks(range(len(labels)), labels)
        heat.set(title=name, xlabel=unit)
        ends = np.cumsum([0, *map(len, parts)])
        totals = np.vstack([np.zeros(len(labels)), scores.cumsum(0)])[ends]
        for rank, column in enumerate(np.argsort(-totals[-1], kind="stable")):
            style = ("-", "--", ":")[rank % 3]
            curves.plot(ends, totals[:, column], style, label=labels[column], alpha=0.9**rank)
        curves.set(title="Accumulated", xlabel=unit)
        curves.legend(loc="upper left", bbox_to_anchor=(1, 1.08), frameon=False, fontsize=8)
        for axes in (heat, curves):
            axes.locator_params("x", integer=True)
