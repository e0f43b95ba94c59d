"""The commands that make and measure models."""

import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from redolent.cli import console
from redolent.cli.options import Data, Model, choice
from redolent.errors import InputError
from redolent.training.recipe import Recipe


def train(
    out: Annotated[Path, Option(metavar="DIR", help="For the model and its checkpoints.")] = Path(
        "runs/model"
    ),
    data: Data = None,
    seed: Annotated[int, Option(min=0)] = Recipe.seed,
    teacher: Annotated[str, Option(help="Any Hugging Face encoder.")] = Recipe.teacher,
    teachers: Annotated[int, Option(min=1)] = Recipe.teachers,
    teacher_epochs: Annotated[int, Option(min=1)] = Recipe.teacher_epochs,
    student: Annotated[str, Option(help="An encoder of BERT's architecture.")] = Recipe.student,
    student_epochs: Annotated[int, Option(min=1)] = Recipe.student_epochs,
    trunk_layers: Annotated[int, Option(min=1)] = Recipe.trunk_layers,
    trunk_width: Annotated[int, Option(min=1)] = Recipe.trunk_width,
    limit: Annotated[
        int | None, Option(min=20, help="The most sentences from each source, for a short run.")
    ] = None,
) -> None:
    """Train the smell and emotion model. The defaults made ours, and want a GPU."""
    from redolent.datasets import public_data

    folder = public_data(data)
    try:
        from redolent.training import pipeline
    except ModuleNotFoundError as error:
        raise InputError(f"training needs {error.name}: install Redolent's 'train' extra") from None
    recipe = Recipe(
        seed,
        teacher,
        teachers,
        teacher_epochs,
        student,
        student_epochs,
        trunk_layers,
        trunk_width,
        limit,
    )
    logging.basicConfig(format="%(message)s")
    logging.getLogger("redolent").setLevel(logging.INFO)
    with console.progress(bar=False) as progress:
        pipeline.train(folder, out, recipe, progress)
    print(f"The model is in {out}; use it with --model {out}")


def evaluate(
    data: Data = None,
    model: Model = None,
    validation: Annotated[
        bool, Option("--validation", help="Score on validation data, as when choosing a model.")
    ] = False,
    format: Annotated[str, Option(metavar="table|json")] = "table",
) -> None:
    """Score the model on the public test sets, beside the paper's figures."""
    from redolent.datasets import public_data
    from redolent.evaluation.suite import evaluate
    from redolent.query.table import Table

    choice(format, ("table", "json"))
    with console.progress() as progress:
        scores = evaluate(public_data(data), model, "val" if validation else "test", progress)
    rows = [asdict(score) for score in scores]
    if format == "json":
        print(json.dumps(rows, indent=1))
    else:
        console.print_table(Table(list(rows[0]), rows))
