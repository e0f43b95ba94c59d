"""The command line. Commands import what they need when they run, so that --help is instant."""

import io
import sys

import typer

from redolent.cli import models, moods, serving, stores, studies, texts, vocab
from redolent.cli.console import say
from redolent.errors import RedolentError

app = typer.Typer(
    help="Find smells, emotions and concepts in texts, and query them as a knowledge graph.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    serving.demo,
    texts.annotate,
    texts.ingest,
    serving.query,
    moods.recommend,
    serving.serve,
    stores.status,
    stores.remove,
    stores.export,
    stores.import_,
    stores.fetch,
    stores.enrich,
    vocab.correct,
    vocab.corrections,
    stores.rights,
    stores.rebase,
    stores.publish,
    stores.backup,
    stores.restore,
    moods.space,
    models.train,
    models.evaluate,
):
    app.command(command.__name__.rstrip("_"))(command)
app.add_typer(studies.app, name="study")
app.add_typer(vocab.app, name="vocab")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        app(prog_name="redolent")
    except RedolentError as error:
        say(f"error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"error: {error.filename or 'output'}: {error.strerror or error}")
        sys.exit(1)
