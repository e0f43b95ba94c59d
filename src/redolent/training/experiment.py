"""Fine-tuning any Hugging Face encoder as the paper did, once for each seed."""

import json
import logging
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median, pstdev
from typing import Any

import numpy as np
import torch
import transformers

from redolent.errors import InputError
from redolent.evaluation.metrics import class_figures, confusion
from redolent.layers.labels import plain
from redolent.progress import Progress, silent
from redolent.training.fit import best_device
from redolent.training.lessons import Array
from redolent.training.protocols import PROTOCOLS, Labelled
from redolent.training.runs import claim_folder

log = logging.getLogger(__name__)

_TOKENS = 64
_MEASURES = ("accuracy", "precision", "recall", "f1")


@dataclass(frozen=True)
class Experiment:
    protocol: str
    encoder: str = "google-bert/bert-base-uncased"
    epochs: int | None = None
    learning_rate: float = 2e-5
    limit: int | None = None

    def __post_init__(self) -> None:
        if self.protocol not in PROTOCOLS:
            raise InputError(
                f"unknown experiment '{self.protocol}'; they are {', '.join(PROTOCOLS)}"
            )


def run_experiment(
    data: Path, out: Path, experiment: Experiment, seeds: Sequence[int], progress: Progress = silent
) -> dict[str, Any]:
    """Leave result.json in `out`, with the model of the seed that did best on development data."""
    transformers.utils.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.utils.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    protocol = PROTOCOLS[experiment.protocol]
    _load(experiment)
    work = claim_folder(out, asdict(experiment))
    runs = [_run_seed(data, work / f"seed-{seed}", experiment, seed, progress) for seed in seeds]
    best = max(runs, key=lambda run: run["development"])
    shutil.copytree(work / f"seed-{best['seed']}/model", out, dirs_exist_ok=True)
    result = {
        **asdict(experiment),
        "labels": protocol.labels,
        "median": {name: round(median(run[name] for run in runs), 2) for name in _MEASURES},
        "deviation": {name: round(pstdev(run[name] for run in runs), 2) for name in _MEASURES},
        "paper": protocol.paper,
        "saved": best,
        "runs": runs,
    }
    (out / "result.json").write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")
    return result


def _load(experiment: Experiment) -> tuple[Any, Any]:
    labels = PROTOCOLS[experiment.protocol].labels
    try:
        network = transformers.AutoModelForSequenceClassification.from_pretrained(
            experiment.encoder,
            id2label=dict(enumerate(labels)),
            label2id={label: index for index, label in enumerate(labels)},
            ignore_mismatched_sizes=True,
            dtype=torch.float32,
        )
        network.config.encoder_name = Path(experiment.encoder).name
        return network, transformers.AutoTokenizer.from_pretrained(experiment.encoder)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{experiment.encoder}: no such encoder, or it cannot be fetched"
        ) from error


def _run_seed(
    data: Path, folder: Path, experiment: Experiment, seed: int, progress: Progress
) -> dict[str, Any]:
    saved = folder / "result.json"
    if saved.exists():
        return dict(json.loads(saved.read_bytes()))
    protocol = PROTOCOLS[experiment.protocol]
    train, development, test = protocol.split(data, seed)
    train, development = train[: experiment.limit], development[: experiment.limit]
    torch.manual_seed(seed)
    network, tokenizer = _load(experiment)
    network.to(best_device())

    def logits(batch: Labelled) -> Any:
        texts = [plain(text) for text, _ in batch]
        inputs = tokenizer(
            texts, padding=True, truncation=True, max_length=_TOKENS, return_tensors="pt"
        )
        return network(**inputs.to(network.device)).logits

    @torch.no_grad()
    def tested(examples: Labelled) -> Array:
        network.eval()
        examples = sorted(examples, key=lambda example: len(example[0]))
        found = [logits(batch).argmax(1).cpu() for batch in _batches(examples, protocol.batch)]
        return confusion([label for _, label in examples], torch.cat(found), len(protocol.labels))

    optimiser = torch.optim.Adam(network.parameters(), experiment.learning_rate, fused=True)
    rng, best, best_epoch, weights = np.random.default_rng(seed), -1.0, 0, {}
    for epoch in range(1, (experiment.epochs or protocol.epochs) + 1):
        network.train()
        batches = _batches([train[index] for index in rng.permutation(len(train))], protocol.batch)
        for step, batch in enumerate(batches, 1):
            wanted = torch.tensor([label for _, label in batch], device=network.device)
            optimiser.zero_grad()
            torch.autograd.backward(torch.nn.functional.cross_entropy(logits(batch), wanted))
            optimiser.step()
            progress(f"Seed {seed}, epoch {epoch}", step, len(batches))
        figure = class_figures(tested(development))[protocol.chosen_by]
        log.info("Seed %d, epoch %d: development %s %.2f", seed, epoch, protocol.chosen_by, figure)
        if figure > best:
            best, best_epoch = figure, epoch
            weights = {name: tensor.clone() for name, tensor in network.state_dict().items()}
        elif epoch - best_epoch == protocol.patience:
            break
    network.load_state_dict(weights)
    network.save_pretrained(folder / "model")
    tokenizer.save_pretrained(folder / "model")
    matrix = tested(test)
    run: dict[str, Any] = {
        "seed": seed,
        "epoch": best_epoch,
        "development": best,
        **class_figures(matrix),
    }
    run |= {"sizes": [len(train), len(development), len(test)], "confusion": matrix.tolist()}
    saved.write_text(json.dumps(run), encoding="utf-8")
    return run


def _batches(examples: Labelled, size: int) -> list[Labelled]:
    return [examples[first : first + size] for first in range(0, len(examples), size)]
