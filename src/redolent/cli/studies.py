"""The studies of a whole corpus."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option, Typer

import redolent
from redolent.cli import console
from redolent.cli.options import DEFAULT_STORE, Store
from redolent.cli.texts import Negation, Threshold

app = Typer(help="Analyse a store: a report, result.json, and findings in the graph.")

Out = Annotated[Path | None, Option(metavar="DIR", help="By default studies/NAME.")]
By = Annotated[
    str, Option(help="collection, decade, period, century, or a column of the metadata.")
]
Collections = Annotated[
    list[str] | None, Option("--collection", help="Only this collection; may be repeated.")
]
Tags = Annotated[str, Option(metavar="model|experts|both", help="Whose value tags to use.")]
Merge = Annotated[
    bool | None,
    Option("--merge/--no-merge", help="Count overlapping keywords as one; so for model tags."),
]
Seed = Annotated[int, Option(min=0)]


def _run(name: str, store: Path, out: Path | None, **options: Any) -> None:
    folder = out or Path("studies", name)
    with console.progress() as progress:
        result = redolent.KnowledgeGraph(store).study(name, folder, progress, **options)
    for note in result["notes"]:
        console.say(f"note: {note}")
    print(folder / "report.html", folder / "result.json", sep="\n")


@app.command()
def values(
    store: Store = DEFAULT_STORE,
    out: Out = None,
    by: By = "collection",
    collections: Collections = None,
    tags: Tags = "both",
    merge: Merge = None,
    threshold: Annotated[float, Option(help="The least cosine that links two values.")] = 0.45,
    clique: Annotated[int, Option(help="The size of the cliques that percolate.")] = 3,
    resamples: int = 10,
    seed: Seed = 0,
) -> None:
    """Compare which values go together in each group of documents, with word2vec."""
    _run("values", **locals())


@app.command()
def shift(
    store: Store = DEFAULT_STORE,
    out: Out = None,
    by: By = "collection",
    collections: Collections = None,
    words: Annotated[
        str,
        Option(metavar="A,B", help="Words, or values as vast:Justice; by default the frequent."),
    ] = "",
    tags: Tags = "both",
    merge: Merge = None,
    seed: Seed = 0,
) -> None:
    """Find the words and values whose meaning differs between groups of documents."""
    _run("shift", **locals())


@app.command()
def moods(
    store: Store = DEFAULT_STORE,
    out: Out = None,
    by: By = "series",
    collections: Collections = None,
    documents: Annotated[
        list[str] | None, Option("--document", help="Draw this one line by line; may be repeated.")
    ] = None,
) -> None:
    """Draw the moods of lines, documents and series, and compare them with given tags."""
    _run("moods", **locals())


@app.command()
def genre(
    store: Store = DEFAULT_STORE,
    out: Out = None,
    target: Annotated[str, Option(metavar="COLUMN", help="The label to learn.")] = "genre",
    collections: Collections = None,
    lexica: Annotated[
        list[str] | None,
        Option("--lexicon", help="May be repeated; by default built-in and sentiwordnet."),
    ] = None,
    threshold: Threshold = 1.0,
    negation: Negation = True,
    seeds: Annotated[int, Option(help="How many times to cross-validate.")] = 5,
) -> None:
    """Learn genre from sentiment and words, and predict it for documents that have none."""
    _run("genre", **locals())
