"""The commands that make and measure models."""

import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from redolent.cli import console
from redolent.cli.options import Data, choice
from redolent.errors import InputError
from redolent.training.recipe import Recipe


def train(
    out: Annotated[Path, Option(metavar="DIR", help="For the model and its checkpoints.")] = Path(
        "runs/model"
    ),
    data: Data = None,
    seed: Annotated[int | None, Option(min=0, help="By default 42.")] = None,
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
    corrections: Annotated[
        str | None, Option(metavar="FILE", help="From 'redolent corrections --format training'.")
    ] = None,
    experiment: Annotated[
        str | None,
        Option(metavar="smell|emotion|emotion-neutral", help="Run the paper's experiment instead."),
    ] = None,
    encoder: Annotated[
        str | None, Option(help="The experiment's Hugging Face encoder; by default BERT.")
    ] = None,
    seeds: Annotated[
        str | None, Option(metavar="A,B", help="The experiment's seeds; by default 42 to 46.")
    ] = None,
    epochs: Annotated[
        int | None, Option(min=1, help="The experiment's most epochs; by default the paper's.")
    ] = None,
    learning_rate: Annotated[
        float | None, Option(min=0, help="The experiment's; by default 2e-5.")
    ] = None,
) -> None:
    """Train a whole model like ours, which wants a GPU, or run one of the paper's experiments."""
    from redolent.datasets import public_data

    folder = public_data(data)
    try:
        from redolent.training import pipeline
        from redolent.training.experiment import Experiment, run_experiment
    except ModuleNotFoundError as error:
        raise InputError(f"training needs {error.name}: install Redolent's 'train' extra") from None
    recipe = Recipe(
        Recipe.seed if seed is None else seed,
        teacher,
        teachers,
        teacher_epochs,
        student,
        student_epochs,
        trunk_layers,
        trunk_width,
        limit,
        corrections,
    )
    if experiment and corrections:
        raise InputError(
            "the paper's experiments keep to its data; --corrections is for a whole model"
        )
    logging.basicConfig(format="%(message)s")
    logging.getLogger("redolent").setLevel(logging.INFO)
    if not experiment and (encoder or seeds or epochs or learning_rate):
        raise InputError("--encoder, --seeds, --epochs and --learning-rate go with --experiment")
    with console.progress(bar=False) as progress:
        if experiment:
            plan = Experiment(
                experiment,
                encoder or Experiment.encoder,
                epochs,
                learning_rate or Experiment.learning_rate,
                limit,
            )
            _print_experiment(run_experiment(folder, out, plan, _seeds(seeds, seed), progress))
        else:
            pipeline.train(folder, out, recipe, progress)
    print(f"The model is in {out}; use it with --model {out}")


def _seeds(several: str | None, one: int | None) -> list[int]:
    if several is None:
        return [42, 43, 44, 45, 46] if one is None else [one]
    given = several.replace(",", " ").split()
    if not given or not all(seed.isdecimal() for seed in given):
        raise InputError(f"--seeds takes whole numbers such as 42,43, not '{several}'")
    return list(dict.fromkeys(map(int, given)))


def _print_experiment(result: dict[str, Any]) -> None:
    from redolent.query.table import Table

    summaries = [{"seed": name, **result[name]} for name in ("median", "deviation")]
    columns = ["seed", "epoch", "accuracy", "precision", "recall", "f1"]
    rows = [{name: run.get(name) for name in columns} for run in result["runs"] + summaries]
    console.print_table(Table(columns, rows))
    print(f"\nThe paper's macro-F1: {result['paper']}.")
    print(f"\nThe saved model, seed {result['saved']['seed']}; a row for each right label:\n")
    labels, matrix = result["labels"], result["saved"]["confusion"]
    rows = [
        dict(zip(["", *labels], [label, *row], strict=True))
        for label, row in zip(labels, matrix, strict=True)
    ]
    console.print_table(Table(["", *labels], rows))
    if result["protocol"] == "emotion":
        print("\nIt gives every sentence an emotion; for publishing, train emotion-neutral.")


def evaluate(
    data: Data = None,
    model: Annotated[
        Path | None, Option(metavar="DIR", help="A whole model made by 'redolent train'.")
    ] = None,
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
