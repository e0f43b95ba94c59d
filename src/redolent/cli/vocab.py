"""The curator's commands."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

import redolent
from redolent.cli import console
from redolent.cli.options import DEFAULT_STORE, Store, choice

if TYPE_CHECKING:
    from redolent.curation.api import Change, Curator
    from redolent.query.table import Table

app = Typer(help="Look at the vocabularies, and extend them.", no_args_is_help=True)

File = Annotated[Path, Argument(readable=False, help="SKOS, OWL, a spreadsheet or an SSSOM table.")]
Format = Annotated[str, Option(metavar="table|csv|json")]
Scheme = Annotated[
    str | None,
    Option(help="olf, space, nose, gesture, hedonic, intensity, values, moods or an IRI."),
]
Namespace = Annotated[
    str | None, Option(metavar="IRI", help="For a sheet's new concepts; by default BASE/concept/.")
]
By = Annotated[str | None, Option(envvar="REDOLENT_CURATOR", help="Your name, for the record.")]


def _curator(store: Path) -> Curator:
    return redolent.KnowledgeGraph(store).vocab


def _print(table: Table, format: str) -> None:
    console.print_rows(table, choice(format, console.TABLE_FORMATS))


def _changed(store: Path, change: Change) -> None:
    from redolent.corpus.files import Messages

    gained, lost = (
        {r["sentence"] for r in change.passages if r["change"] == c} for c in ("gains", "loses")
    )
    summary = (
        f"revision {change.revision}; {len(gained):,} passages gain a link, {len(lost):,} lose one"
    )
    console.report(Messages(notes=change.notes), f"{store}: {summary}" if change.revision else None)


@app.command("list")
def list_(
    store: Store = DEFAULT_STORE,
    scheme: Scheme = None,
    own: Annotated[bool, Option("--own", help="Only what curators added or changed.")] = False,
    format: Format = "table",
) -> None:
    """List the concepts."""
    _print(_curator(store).concepts(scheme, own), format)


@app.command()
def show(concept: str, store: Store = DEFAULT_STORE, format: Format = "table") -> None:
    """Show a concept, by label or IRI."""
    _print(_curator(store).show(concept), format)


@app.command()
def search(text: str, store: Store = DEFAULT_STORE, format: Format = "table") -> None:
    """Find concepts by any label, in any language."""
    _print(_curator(store).search(text), format)


@app.command()
def check(
    file: File, store: Store = DEFAULT_STORE, namespace: Namespace = None, format: Format = "table"
) -> None:
    """Say what is wrong with an extension; fail if add would refuse it."""
    problems = _curator(store).check(file, namespace)
    if problems.rows or format != "table":
        _print(problems, format)
    else:
        print(f"{file}: no faults")
    if any(problem["severity"] == "error" for problem in problems):
        raise Exit(1)


@app.command()
def add(
    file: File,
    store: Store = DEFAULT_STORE,
    namespace: Namespace = None,
    by: By = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only show the passages that would gain or lose a link.")
    ] = False,
    format: Format = "table",
) -> None:
    """Check an extension, add it, and relink the stored texts."""
    with console.progress() as progress:
        change = _curator(store).add(file, namespace, by, dry_run, progress)
    if dry_run:
        _print(change.passages, format)
    _changed(store, change)


@app.command()
def diff(
    what: Annotated[str | None, Argument(metavar="[FILE|REVISION]")] = None,
    store: Store = DEFAULT_STORE,
    namespace: Namespace = None,
    format: Format = "table",
) -> None:
    """Show the triples that a file would change, or that a revision did."""
    _print(
        _curator(store).diff(int(what) if what and what.isdecimal() else what, namespace), format
    )


@app.command()
def deprecate(
    concept: str,
    store: Store = DEFAULT_STORE,
    replacement: Annotated[str | None, Option("--replacement", "--replaced-by")] = None,
    by: By = None,
) -> None:
    """Stop linking to a concept, or link to another in its place."""
    with console.progress() as progress:
        _changed(store, _curator(store).deprecate(concept, replacement, by, progress))


@app.command()
def export(
    store: Store = DEFAULT_STORE,
    scheme: Scheme = None,
    format: Annotated[str, Option(metavar="csv|xlsx|ttl|nt|jsonld")] = "csv",
) -> None:
    """Print what curators added, or a whole scheme, in a form that add takes back."""
    sys.stdout.buffer.write(_curator(store).export(format, scheme))


@app.command()
def history(store: Store = DEFAULT_STORE, format: Format = "table") -> None:
    """List the revisions."""
    _print(_curator(store).history(), format)


@app.command()
def revert(
    revision: Annotated[int | None, Argument(min=0, help="By default, undo the last.")] = None,
    store: Store = DEFAULT_STORE,
    by: By = None,
) -> None:
    """Go back to a revision; 0 is the built-in vocabulary."""
    with console.progress() as progress:
        _changed(store, _curator(store).revert(revision, by, progress))


@app.command()
def suggest(
    store: Store = DEFAULT_STORE,
    least: Annotated[int, Option(min=1, help="The fewest occurrences.")] = 2,
    limit: Annotated[int, Option(min=1)] = 100,
    format: Format = "csv",
) -> None:
    """Print a sheet of frequent sources, qualities and places that have no concept."""
    _print(_curator(store).suggest(least, limit), format)


def correct(
    action: Annotated[str, Argument(metavar="accept|reject|relabel|add")],
    layer: Annotated[str, Argument(metavar="smell|emotion|concepts|values")],
    sentence: Annotated[str, Argument(help="Its IRI, or a document's id and its index: a.txt:12.")],
    store: Store = DEFAULT_STORE,
    by: By = None,
    words: Annotated[str | None, Option(help="The words in the sentence.")] = None,
    role: Annotated[str | None, Option("--role", "--pole")] = None,
    label: Annotated[
        str | None, Option(help="A concept, emotion, value, or QID and article.")
    ] = None,
    was: Annotated[str | None, Option(help="The value to relabel, if there are several.")] = None,
    collection: str | None = None,
) -> None:
    """Accept, reject, relabel or add an annotation."""
    given = {"words": words, "role": role, "label": label, "was": was, "collection": collection}
    count = redolent.KnowledgeGraph(store).correct(action, layer, sentence, by or "", **given)
    print(f"{store}: {count} corrected")


def corrections(
    store: Store = DEFAULT_STORE,
    format: Annotated[str, Option(metavar="table|csv|json|training")] = "table",
) -> None:
    """List the corrections, or print them for 'redolent train --corrections'."""
    kg = redolent.KnowledgeGraph(store)
    if choice(format, (*console.TABLE_FORMATS, "training")) == "training":
        sys.stdout.writelines(json.dumps(example) + "\n" for example in kg.corrected_sentences())
    else:
        _print(kg.corrections(), format)
