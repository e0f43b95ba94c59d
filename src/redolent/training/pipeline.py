"""A whole training run: from the public data to a folder that `--model` accepts."""

import hashlib
import json
import logging
from dataclasses import asdict
from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer

from redolent.errors import InputError
from redolent.progress import Progress, silent
from redolent.training.calibrate import calibrate
from redolent.training.curriculum import gather
from redolent.training.distil import revise, teachers_labels, train_student, validate
from redolent.training.export import export
from redolent.training.network import Network
from redolent.training.recipe import Recipe
from redolent.training.runs import claim_folder
from redolent.training.specialise import specialise

log = logging.getLogger(__name__)


def train(data: Path, out: Path, recipe: Recipe, progress: Progress = silent) -> None:
    """Train into `out`. Run again with the same recipe, it goes on from its checkpoints."""
    _check_student(recipe)
    work = claim_folder(out, asdict(recipe))
    log.info("Gathering sentences")
    curriculum = gather(data, recipe)
    log.info("%d labelled, %d unlabelled", len(curriculum.labelled), len(curriculum.unlabelled))
    targets = teachers_labels(curriculum, recipe, work, progress)
    student, tokenizer = train_student(curriculum, targets, recipe, work, progress)
    revise(student, tokenizer, curriculum, targets, recipe, work, progress)
    specialise(student, tokenizer, curriculum, recipe.seed, work, progress)
    calibrate(student, tokenizer, curriculum.validation)
    validate("Finished", [student], tokenizer, curriculum.validation)
    save_model(student, tokenizer, recipe, out)


def _check_student(recipe: Recipe) -> None:
    """Fail now rather than after the teachers' hours."""
    try:
        config = transformers.AutoConfig.from_pretrained(recipe.student)
    except (OSError, ValueError) as error:
        raise InputError(f"{recipe.student}: no such encoder, or it cannot be fetched") from error
    if config.model_type != "bert" or config.hidden_act != "gelu":
        raise InputError(f"{recipe.student}: the student must have BERT's architecture")
    if recipe.trunk_layers >= config.num_hidden_layers:
        raise InputError(f"{recipe.student}: the trunk must have fewer layers than the student")


def save_model(student: Network, tokenizer: Tokenizer, recipe: Recipe, out: Path) -> None:
    with torch.no_grad():
        export(student, out)
    tokenizer.no_truncation()
    tokenizer.save(str(out / "tokenizer.json"), pretty=False)
    weights = b"".join((out / name).read_bytes() for name in ("trunk.onnx", "smell.onnx"))
    facts = {"version": hashlib.sha256(weights).hexdigest()[:12], "recipe": asdict(recipe)}
    (out / "model.json").write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8")
