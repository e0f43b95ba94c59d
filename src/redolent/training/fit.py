"""The training loop, and its mirror: labelling sentences with trained networks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from redolent.layers.labels import EMOTIONS, ROLES
from redolent.progress import Progress
from redolent.training.lessons import CERTAIN, Array, Batch, Targets, Tokenised
from redolent.training.network import Network, Outputs

_ROLES_MATTER_ABOVE = 0.2
_LABELLING_TOKENS = {"cpu": 2_000, "cuda": 16_000}


@dataclass(frozen=True)
class Schedule:
    name: str
    seed: int
    epochs: int
    learning_rate: float
    batch_tokens: int
    temperature: float
    checkpoint: Path
    noun_weight: float = 0.03
    role_weight: float = 0.08


def best_device() -> torch.device:
    # cuDNN's attention compiles itself again for every new shape of batch.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _autocast(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda")


def fit(
    network: Network,
    sentences: Tokenised,
    targets: Targets,
    repeats: Array,
    schedule: Schedule,
    progress: Progress,
    after_epoch: Callable[[int], None],
    original: Any = None,
) -> None:
    """Train, going on from the checkpoint if there is one.

    Each sentence is seen `repeats` times an epoch on average. With `original`, the frozen encoder
    that the network began as, the trunk also learns to give that encoder's general vectors.
    """
    device = next(network.parameters()).device
    wanted = {name: torch.as_tensor(array, device=device) for name, array in vars(targets).items()}
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.01, fused=True)
    first_epoch = 0
    if schedule.checkpoint.exists():
        saved = torch.load(schedule.checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        first_epoch = saved["epoch"] + 1
        if saved["optimiser"]:
            optimiser.load_state_dict(saved["optimiser"])
    for epoch in range(first_epoch, schedule.epochs):
        # Seeding each epoch anew makes a resumed run equal to an unbroken one.
        rng = np.random.default_rng([schedule.seed, epoch])
        torch.manual_seed(int(rng.integers(2**31)))
        rows = np.repeat(np.arange(len(repeats)), (repeats + rng.random(len(repeats))).astype(int))
        plan = sentences.plan(rng.permutation(rows), schedule.batch_tokens)
        plan = [plan[index] for index in rng.permutation(len(plan))]
        network.train()
        for step, batch in enumerate(sentences.batches(plan), 1):
            done = (epoch + (step - 0.5) / len(plan)) / schedule.epochs
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * min(done * 12, 1 - done)
            with _autocast(device):
                outputs = network(batch)
                general = original(batch.ids, attention_mask=batch.mask)[0] if original else None
            loss = _task_loss(outputs, batch, wanted, schedule)
            if general is not None:
                loss = loss + _general_loss(outputs.general, general.float(), batch.mask)
            optimiser.zero_grad()
            torch.autograd.backward(loss * len(plan) / len(rows))
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            progress(f"{schedule.name}, epoch {epoch + 1} of {schedule.epochs}", step, len(plan))
        unfinished = optimiser.state_dict() if epoch + 1 < schedule.epochs else None
        partial = schedule.checkpoint.with_suffix(".partial")
        torch.save(
            {"network": network.state_dict(), "optimiser": unfinished, "epoch": epoch}, partial
        )
        partial.replace(schedule.checkpoint)
        after_epoch(epoch + 1)


def _task_loss(
    outputs: Outputs, batch: Batch, wanted: dict[str, Tensor], schedule: Schedule
) -> Tensor:
    """The sum, over the batch's sentences, of the losses of the tasks that each is labelled for."""
    heat, smell = schedule.temperature, wanted["smell"][batch.rows].float()
    soft_smell = (smell.nan_to_num().logit(1e-6) / heat).sigmoid()
    both_looks = sum(
        functional.binary_cross_entropy_with_logits(logits / heat, soft_smell, reduction="none")
        for logits in (outputs.gate, outputs.smell)
    )
    smell_loss = (~smell.isnan() * both_looks).sum() / 2

    votes = wanted["emotion"][batch.rows].float().nan_to_num()
    soft_votes = functional.normalize(votes ** (1 / heat), p=1)
    emotion_loss = -(soft_votes * (outputs.emotion / heat).log_softmax(1)).sum()
    # Which emotion it is counts again, since most of the first term goes on neutral.
    felt = functional.normalize(soft_votes[:, :-1], p=1) * votes[:, :-1].sum(1, keepdim=True)
    emotion_loss -= (felt * (outputs.emotion[:, :-1] / heat).log_softmax(1)).sum()

    is_word = batch.words >= 0
    tags = wanted["words"][batch.words.clamp(min=0)] / CERTAIN
    each = functional.binary_cross_entropy_with_logits(outputs.words, tags, reduction="none")
    role_loss = (each[..., :-1].sum(2) * is_word).sum(1) * wanted["has_roles"][batch.rows]
    noun_loss = (each[..., -1] * is_word).sum(1) * wanted["has_nouns"][batch.rows]
    tag_loss = schedule.role_weight * role_loss.sum() + schedule.noun_weight * noun_loss.sum()
    loss: Tensor = heat**2 * (smell_loss + emotion_loss) + tag_loss
    return loss


def _general_loss(states: Tensor, original: Tensor, mask: Tensor) -> Tensor:
    tokens = (functional.cosine_similarity(states, original, dim=2) * mask).sum(1) / mask.sum(1)
    mine, theirs = ((each * mask[..., None]).sum(1) for each in (states, original))
    return -(functional.cosine_similarity(mine, theirs) + 0.5 * tokens).sum()


@torch.no_grad()
def label(networks: Sequence[Network], sentences: Tokenised, progress: Progress) -> Targets:
    """The networks' mean probabilities, as targets for a student or for scoring."""
    device = next(networks[0].parameters()).device
    count = len(sentences.lengths)
    smell = torch.zeros(count, device=device)
    emotion = torch.zeros(count, len(EMOTIONS), device=device)
    # The spare last row takes the tokens that begin no word.
    words = torch.zeros(sentences.word_count + 1, len(ROLES) + 1, dtype=torch.uint8, device=device)
    plan = sentences.plan(np.arange(count), _LABELLING_TOKENS[device.type])
    for step, batch in enumerate(sentences.batches(plan), 1):
        with _autocast(device):
            opinions = [network.eval()(batch) for network in networks]
        smell[batch.rows] = torch.stack([o.smell.sigmoid() for o in opinions]).mean(0)
        emotion[batch.rows] = torch.stack([o.emotion.softmax(1) for o in opinions]).mean(0)
        tags = torch.stack([o.words.sigmoid() for o in opinions]).mean(0)
        tags[..., :-1] *= (smell[batch.rows] > _ROLES_MATTER_ABOVE)[:, None, None]
        words[batch.words] = (tags * CERTAIN).round().to(torch.uint8)
        progress("Labelling", step, len(plan))
    return Targets(
        smell=smell.half().cpu().numpy(),
        emotion=emotion.half().cpu().numpy(),
        words=words[:-1].cpu().numpy(),
        has_roles=(smell > _ROLES_MATTER_ABOVE).cpu().numpy(),
        has_nouns=np.ones(count, bool),
    )
