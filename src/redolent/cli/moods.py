"""The commands of the moods layer."""

from pathlib import Path
from typing import Annotated

from typer import Option

import redolent
from redolent.cli import console
from redolent.cli.options import DEFAULT_STORE, Store, choice
from redolent.cli.texts import Paths


def recommend(
    store: Store = DEFAULT_STORE,
    like: Annotated[
        list[str] | None, Option(help="A document's id, title or IRI; repeat it for a taste.")
    ] = None,
    moods: Annotated[
        list[str] | None,
        Option("--mood", "--moods", metavar="A,B", help="Tags or atmosphere terms."),
    ] = None,
    collection: Annotated[str | None, Option(help="Recommend only from this one.")] = None,
    limit: int = 10,
    format: Annotated[str, Option(metavar="table|csv|json")] = "table",
) -> None:
    """Recommend documents by mood, each with the reason."""
    choice(format, console.TABLE_FORMATS)
    table = redolent.KnowledgeGraph(store).recommend(like or (), moods or (), collection, limit)
    console.print_rows(table, format)


def space(
    paths: Paths,
    out: Annotated[Path, Option(metavar="FILE")] = Path("space.npz"),
    dimensions: Annotated[int, Option(min=2)] = 300,
) -> None:
    """Build a latent semantic space from English texts, for 'ingest --space'."""
    from redolent.annotation import read_documents
    from redolent.corpus.files import Messages
    from redolent.moods.by_lsa import build_space

    messages = Messages()
    with console.progress() as progress:
        records = read_documents(paths, messages=messages, progress=progress)
        try:
            sizes = build_space((record.document for record in records), out, dimensions)
        except redolent.InputError:
            console.report(messages)
            raise
    console.report(messages, "{}: {:,} passages, {:,} words".format(out, *sizes))
