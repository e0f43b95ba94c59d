"""What commands print. Results go to standard output, and all else to standard error."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from redolent.progress import Progress

if TYPE_CHECKING:
    from redolent.corpus.files import Messages
    from redolent.query.table import Table, Value

TABLE_FORMATS = ("table", "csv", "json")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LOG_EVERY_SECONDS = 5.0
_MOST_NOTES = 20
_WIDEST_PADDING = 60


def _inert(text: str) -> str:
    """Text from a file must not move the cursor or colour the terminal."""
    return _CONTROL.sub(" ", text)


def say(line: str) -> None:
    print(_inert(line), file=sys.stderr, flush=True)


def report(messages: Messages, summary: str | None = None) -> None:
    """Print a run's notes and errors, and fail if there are errors."""
    for note in messages.notes[:_MOST_NOTES]:
        say(f"note: {note}")
    if len(messages.notes) > _MOST_NOTES:
        say(f"note: and {len(messages.notes) - _MOST_NOTES} more")
    for error in messages.errors:
        say(f"error: {error}")
    if summary:
        print(summary)
    if messages.errors:
        raise typer.Exit(1)


def print_rows(table: Table, format: str) -> None:
    if format == "table":
        print_table(table)
    else:
        sys.stdout.write(table.to_csv() if format == "csv" else table.to_json() + "\n")


def print_table(table: Table) -> None:
    from redolent.graph.terms import shortened

    def cell(value: Value) -> str:
        if isinstance(value, float):
            return f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}"
        return "" if value is None else shortened(_inert(str(value)))

    rows = [table.columns, *([cell(value) for value in row.values()] for row in table)]
    widths = [min(max(map(len, column)), _WIDEST_PADDING) for column in zip(*rows, strict=True)]
    numeric = [any(isinstance(row[name], int | float) for row in table) for name in table.columns]
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        cells = zip(row, widths, numeric, strict=True)
        print("  ".join(t.rjust(w) if right else t.ljust(w) for t, w, right in cells).rstrip())


@contextmanager
def progress(bar: bool = True) -> Iterator[Progress]:
    """A bar on a terminal; in a log, a line every few seconds."""
    if not (bar and sys.stderr.isatty()):
        last = time.monotonic()

        def log(task: str, done: int, total: int) -> None:
            nonlocal last
            if time.monotonic() - last > _LOG_EVERY_SECONDS:
                last = time.monotonic()
                say(f"{task}: {done:,} of {total:,}")

        yield log
        return
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    with rich.progress.Progress(console=console, transient=True, redirect_stdout=False) as bars:
        line = bars.add_task("Starting", total=None)
        yield lambda task, done, total: bars.update(
            line, description=task, completed=done, total=total
        )
