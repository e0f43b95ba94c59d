"""The report of the genre study."""

from itertools import groupby
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from sklearn.tree import plot_tree

from redolent.studies.genre.features import BY_VOICE
from redolent.studies.genre.paper import DRAWN_DEPTH
from redolent.studies.report import Report

_WAYS = {"document": "By document", "author": "By author", "section": "Sections shuffled"}
_PAPER = {"sentiment": 0.52, "frequent words": 0.57, "most frequent class": 0.30}
_DIFFERENCES = (
    "The paper's figures are for 30 Spanish American novels in four subgenres, and its slides do "
    "not say how the folds were made. With sections shuffled, a model can recognise the novel "
    "instead of its genre; folds by document prevent that, and folds by author also keep it from "
    "recognising the writer. The paper's best lexicon was NRC's in Spanish, which may not be "
    "passed on: unless you gave your copy with --lexicon, Redolent's built-in one stands in for "
    "it. The paper used FreeLing for lemmas and word senses, where we look lemmas up and average "
    "SentiWordNet's senses, and it had no negation. Its baseline of 0.30 is the share of its "
    "largest class; as weighted F1 such a baseline is much lower. The best depth is picked after "
    "the fact, here as there, which flatters the trees."
)


def report(result: dict[str, Any], tree: Any) -> str:
    settings, classes = result["settings"], result["classes"]
    page = Report(f"Telling {settings['target']} from sentiment and words", result["notes"])
    page.paragraph(
        f"Documents: {', '.join(f'{count} {name}' for name, count in classes.items())}. Each is "
        f"cut into five sections. Figures are weighted F1, the mean of {settings['seeds']} "
        "five-fold runs. The share of words to which each lexicon gives a value: "
        f"{', '.join(f'{name} {share:.0%}' for name, share in result['coverage'].items())}."
    )
    _paper(page, result)
    page.heading("The tree")
    page.paragraph(
        f"Of depth {DRAWN_DEPTH}, on all sections, with the first lexicon. A feature is a "
        f"percentage of a section's sentences; yes goes left. Counts: {', '.join(classes)}."
    )
    with page.figure("The decision tree", 13, 5) as figure:
        FigureCanvasAgg(figure)
        names = {"feature_names": BY_VOICE, "class_names": list(classes)}
        plot_tree(
            tree,
            **names,
            impurity=False,
            label="none",
            precision=1,
            fontsize=8,
            ax=figure.subplots(),
        )
    page.table(["Feature", "Importance"], result["importances"].items())
    _beyond(page, result)
    return page.html()


def _paper(page: Report, result: dict[str, Any]) -> None:
    ways = [way for way in _WAYS if way in result["grid"][0]]
    sets = {
        lexicon + " with speech apart" * speech: list(rows)
        for (lexicon, speech), rows in groupby(
            result["grid"], lambda r: (r["lexicon"], r["speech"])
        )
    }

    def best(rows: list[dict[str, Any]], way: str) -> str:
        row = max(rows, key=lambda each: each[way])
        return f"{row[way]:.2f} (depth {row['depth']})"

    page.heading("The paper's experiments")
    page.table(
        ["Labelling each section by", *map(_WAYS.__getitem__, ways), "The paper"],
        [
            [
                "Sentiment, the best tree",
                *(best(result["grid"], w) for w in ways),
                _PAPER["sentiment"],
            ],
            *([f"… {name}", *(best(rows, w) for w in ways), None] for name, rows in sets.items()),
            *(
                [name.capitalize(), *(own[way] for way in ways), _PAPER[name]]
                for name, own in result["baselines"].items()
            ),
        ],
    )
    page.paragraph(_DIFFERENCES)
    with page.figure("F1 by the depth of the tree", 11, 3) as figure:
        panels = figure.subplots(1, len(ways), sharey=True)
        for axes, way in zip(panels, ways, strict=True):
            for (name, rows), mark in zip(sets.items(), "os^vDP*X" * len(sets), strict=False):
                axes.plot(
                    [r["depth"] for r in rows], [r[way] for r in rows], f"{mark}-", ms=3, label=name
                )
            for (name, own), style in zip(result["baselines"].items(), (":", "--"), strict=True):
                axes.axhline(own[way], color="grey", linestyle=style, label=name)
            axes.set(title=_WAYS[way], xlabel="depth", xticks=range(1, 16, 2))
        panels[0].legend(loc="upper left", bbox_to_anchor=(0, -0.2), ncols=3, frameon=False)


def _beyond(page: Report, result: dict[str, Any]) -> None:
    page.heading("Better classifiers")
    page.paragraph(
        "Ridge classifiers, whose weighting, penalty and share of sentiment are chosen inside each "
        "training fold. They label whole documents, which is a little easier than sections. On all "
        f"documents the choice is: {result['chosen']}."
    )
    page.table(
        ["Features", "Folds", "Labelling documents", "Deviation over seeds"],
        (
            [kind, _WAYS[way], *figures.values()]
            for kind, own in result["nested"].items()
            for way, figures in own.items()
        ),
    )
    if result["pairs"]:
        page.heading("Pairs")
        page.paragraph(
            "Labelling documents, in one run with folds by document. Chance is about 0.5."
        )
        page.table(
            ["Pair", *result["nested"]],
            (
                [" and ".join(p["classes"]), *(p[kind] for kind in result["nested"])]
                for p in result["pairs"]
            ),
        )
    page.heading("Labels that the model doubts")
    page.paragraph(
        f"While they were held out, it preferred another label for {len(result['doubts'])} "
        "documents. It is often wrong, so these are books to look at again, not corrections."
    )
    page.table(
        ["Document", "Title", "Label", "Probability", "Likelier", "Probability"],
        (list(doubt.values()) for doubt in result["doubts"]),
    )
    if result["predictions"]:
        page.heading("Documents without a label")
        page.table(
            ["Document", "Predicted", "Probability"],
            (
                [n, label, result["probabilities"][n][label]]
                for n, label in result["predictions"].items()
            ),
        )
