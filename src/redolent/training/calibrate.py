"""Scaling the student's outputs on validation data, so that a score is a frequency.

A scale and a shift of logits fold into the last layer's weights, and cost nothing afterwards.
"""

import logging
from collections.abc import Callable, Sequence

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from redolent.datasets import Example
from redolent.layers.labels import ROLES
from redolent.training.fit import best_device
from redolent.training.lessons import CERTAIN, Tokenised, gold_targets
from redolent.training.network import Network

log = logging.getLogger(__name__)

_SCALES = np.arange(0.5, 1.51, 0.025).tolist()
_SHIFTS = np.arange(-1, 1.01, 0.1).tolist()


@torch.no_grad()
def calibrate(student: Network, tokenizer: Tokenizer, examples: Sequence[Example]) -> None:
    """Sentence scores are only scaled, so that no sentence changes its label."""
    device = best_device()
    gold = {k: torch.as_tensor(v, device=device) for k, v in vars(gold_targets(examples)).items()}
    sentences = Tokenised([example.text for example in examples], tokenizer, device)
    smell, emotion, roles = (
        torch.zeros_like(gold[name], dtype=torch.float) for name in ("smell", "emotion", "words")
    )
    is_tagged = torch.zeros(len(roles), dtype=torch.bool, device=device)
    for batch in sentences.batches(sentences.plan(np.arange(len(examples)), 2000)):
        outputs = student.eval()(batch)
        smell[batch.rows], emotion[batch.rows] = outputs.smell, outputs.emotion
        # Roles are given only in what the student takes for a smell sentence.
        framed = torch.tensor(
            [examples[row].roles is not None for row in batch.rows], device=device
        )
        shown = (batch.words >= 0) & (framed & (outputs.smell > 0))[:, None]
        roles[batch.words[shown]], is_tagged[batch.words[shown]] = outputs.words[shown], True

    known, voted = ~gold["smell"].isnan(), ~gold["emotion"][:, 0].isnan()
    binary = binary_cross_entropy_with_logits
    _adjust("smell", student.smell.output, 0, binary, smell[known], gold["smell"][known])
    _adjust(
        "emotion",
        student.first_look.output,
        1,
        cross_entropy,
        emotion[voted],
        gold["emotion"][voted],
    )
    # The many words that plainly have no role would hide how the rest are scored.
    logits, wanted = roles[is_tagged, :-1], gold["words"][is_tagged, :-1] / CERTAIN
    likely = logits > -2
    scale, shift = _adjust(
        "roles", student.roles, 0, binary, logits[likely], wanted[likely], _SHIFTS
    )
    _silence_weak_roles(student.roles, logits * scale + shift, wanted)


def _silence_weak_roles(layer: nn.Linear, logits: Tensor, wanted: Tensor) -> None:
    """A role that is wrong more often than right never scores the 0.5 that the graph asks for."""
    for column, role in enumerate(ROLES):
        given = logits[:, column] > 0
        if given.any() and wanted[given, column].mean() < 0.5:
            layer.weight[column], layer.bias[column] = 0, -10
            log.warning("The role '%s' is too weak to trust, so this model leaves it out", role)


def _adjust(
    name: str,
    layer: nn.Linear,
    first_row: int,
    loss: Callable[[Tensor, Tensor], Tensor],
    logits: Tensor,
    wanted: Tensor,
    shifts: Sequence[float] = (0.0,),
) -> tuple[float, float]:
    """Find the scale and shift with the least loss, and apply them from that output on."""
    if not len(logits):
        return 1.0, 0.0
    _, scale, shift = min(
        (loss(logits * scale + shift, wanted.float()).item(), scale, shift)
        for scale in _SCALES
        for shift in shifts
    )
    layer.weight[first_row:] *= scale
    layer.bias[first_row:] = layer.bias[first_row:] * scale + shift
    log.info("Calibrated %s: scale %.3f, shift %.1f", name, scale, shift)
    return scale, shift
