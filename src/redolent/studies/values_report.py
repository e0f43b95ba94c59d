"""The report of the values study, with the paper's two figures for each value."""

from collections import Counter
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection

from redolent.studies.report import ACCENT, FAINT, INK, Report
from redolent.studies.shuffling import FEWEST_USES, LEVEL, SHUFFLES, Term

_MOST_NEIGHBOURS, _PANELS_A_ROW = 9, 3


def verdict(term: Term) -> str:
    found = "shifts" if term["significant"] else "no shift that chance could not give"
    return str(term.get("note", found))


def shift_table(page: Report, terms: list[Term], groups: list[str]) -> None:
    page.table(
        ["", "Finding", "Excess", "Score", "95% of resamples", "Adjusted p", "Most between"]
        + [f"Uses: {group}" for group in groups],
        (
            [
                *(
                    term["term"],
                    verdict(term),
                    *(
                        None if term["score"] is None else f"{term[n]:.3f}"
                        for n in ("excess", "score")
                    ),
                ),
                "–".join(f"{end:.3f}" for end in term.get("interval", ())),
                *(term["adjusted_p"], " and ".join(term.get("between", ()))),
                *term["uses"].values(),
            ]
            for term in terms
        ),
    )


def method(terms: list[Term]) -> str:
    tested = [term for term in terms if term["p"] is not None]
    return (
        f"{sum(term['significant'] for term in terms)} of the {len(tested)} that could be tested "
        "differ between the groups by more than chance. The excess is how much further apart "
        "a term's uses are between two groups than within them. "
        f"The test shuffles whole documents {SHUFFLES:,} "
        f"times, and is corrected so that about {LEVEL:.0%} of the shifts reported may be false. "
        "It cannot tell a change of meaning from one of subject, genre or translator."
    )


def report(result: dict[str, Any]) -> str:
    settings, groups, terms = result["settings"], result["groups"], result["terms"]
    labels = {term["concept"]: term["term"] for term in terms}
    page = Report(f"Values by {settings['by']}", result["notes"])
    page.table(
        ["Group", "Documents", "Words", "Tags", "Values compared", "Links", "Clusters"],
        (
            [name, g["documents"], g["words"], g["tags"]]
            + [len(g[part]) for part in ("values", "similarities", "clusters")]
            for name, g in groups.items()
        ),
    )
    page.heading("Which values shift")
    page.paragraph(method(terms) + " A use is a tagged passage.")
    shift_table(page, terms, list(groups))
    page.heading("Clusters")
    page.paragraph(
        f"Two values are linked in a group if each has {FEWEST_USES} passages there and their "
        f"cosine is {settings['threshold']} or more. A cluster is a chain of cliques of "
        f"{settings['clique']}. Stability is the share of {settings['resamples']} resamples of the "
        "documents that give it again; under a half, take it for noise. All resamples start from "
        f"the same common model, so it errs high. The seed is {settings['seed']}."
    )
    page.table(
        ["Group", "Values", "Stability"],
        (
            [name, "; ".join(map(labels.__getitem__, cluster["values"])), cluster["stability"]]
            for name, group in groups.items()
            for cluster in group["clusters"]
        ),
    )
    page.heading("Each value")
    for term in sorted(terms, key=lambda term: term["term"]):
        with page.folded(f"{term['term']}: {verdict(term)}"):
            page.paragraph(term["definition"])
            _neighbourhoods(page, term["concept"], groups, labels)
            _overlap(page, term, labels)
    return page.html()


def _neighbourhoods(
    page: Report, concept: str, groups: dict[str, Any], labels: dict[str, str]
) -> None:
    near: Counter[str] = Counter()
    for link in (link for group in groups.values() for link in group["similarities"]):
        if concept in link["values"]:
            near.update({value: link["cosine"] for value in link["values"] if value != concept})
    if not near:
        return page.paragraph("It is linked to no other value in any group.")
    nodes = [concept, *(value for value, _ in near.most_common(_MOST_NEIGHBOURS))]
    angles = np.linspace(0, 2 * np.pi, len(nodes), endpoint=False)
    points = dict(zip(nodes, np.stack([np.sin(angles), np.cos(angles)], 1), strict=True))
    caption = "Its neighbours in each group. A dashed link recurs in under half of the resamples."
    rows = -(-len(groups) // _PANELS_A_ROW)
    with page.figure(caption, 11, 3.6 * rows) as figure:
        axes = figure.add_axes((0, 0, 1, 1), aspect="equal")
        for number, (name, group) in enumerate(groups.items()):
            centre = np.array([number % _PANELS_A_ROW * 4.4, -(number // _PANELS_A_ROW) * 4.2])
            links = [link for link in group["similarities"] if points.keys() >= {*link["values"]}]
            axes.add_collection(
                LineCollection(
                    [[centre + points[value] for value in link["values"]] for link in links],
                    colors=[ACCENT if concept in link["values"] else FAINT for link in links],
                    linestyles=["-" if link["stability"] >= 0.5 else "--" for link in links] or "-",
                )
            )
            xs, ys = (centre + np.array([*points.values()])).T
            axes.scatter(xs, ys, s=14, c=INK, zorder=3)
            axes.text(centre[0], centre[1] + 2, name, ha="center", size=11)
            for value, point in points.items():
                lacking = "" if value in group["values"] else " (too rare)"
                x, y = centre + 1.5 * point
                text = fill(labels[value] + lacking, 18, max_lines=3, placeholder="…")
                axes.text(x, y, text, ha="center", va="center", size=7.5)
        axes.margins(0.1, 0.25 / rows)
        axes.set_axis_off()
    return page.paragraph(caption)


def _overlap(page: Report, term: Term, labels: dict[str, str]) -> None:
    company = term["clustered_with"]
    shared = Counter(value for own in company.values() for value in own)
    if not shared:
        return page.paragraph("It is in no cluster.")
    rows = sorted(shared, key=lambda v: (shared[v], [v in own for own in company.values()], v))
    caption = "The values that share a cluster with it in each group, the most shared first."
    if term["cluster_overlap"] is not None:
        caption += f" Their overlap between groups is {term['cluster_overlap']:.2f} (Jaccard)."
    with page.figure(caption, 4 + 1.4 * len(company), 0.5 + 0.2 * len(rows)) as figure:
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-3, len(company)), ylim=(-1, len(rows) + 1))
        for column, (name, own) in enumerate(company.items()):
            axes.text(column, len(rows), name, ha="center")
            fills = [ACCENT if value in own else "none" for value in rows]
            axes.scatter([column] * len(rows), range(len(rows)), 40, fills, edgecolors=FAINT)
        for row, value in enumerate(rows):
            axes.text(-0.4, row, labels[value], ha="right", va="center")
        axes.set_axis_off()
    return page.paragraph(caption)
