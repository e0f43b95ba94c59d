"""One encoder with several heads, as teacher and as student."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from redolent.errors import InputError
from redolent.layers.labels import EMOTIONS, ROLES
from redolent.training.lessons import Batch


class Outputs(NamedTuple):
    """Logits, and the trunk's token states mapped to the original encoder's space."""

    gate: Tensor
    emotion: Tensor
    smell: Tensor
    words: Tensor
    general: Tensor


class SentenceHead(nn.Module):
    """Pools the tokens by learnt attention. It runs once a sentence, so its size is nearly free."""

    def __init__(self, width: int, outputs: int, views: int = 2) -> None:
        super().__init__()
        self.attention = nn.Linear(width, views)
        self.hidden = nn.Linear(width * views, width)
        self.output = nn.Linear(width, outputs)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        weights = self.attention(states).masked_fill(~mask[..., None], -1e4).softmax(1)
        pooled = (weights.transpose(1, 2) @ states).flatten(1)
        logits: Tensor = self.output(nn.functional.gelu(self.hidden(pooled)))
        return logits


def pretrained(name: str) -> tuple[Any, Any]:
    """A Hugging Face encoder and its fast tokenizer."""
    try:
        encoder = AutoModel.from_pretrained(name, dtype=torch.float32)
        return encoder, AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: cannot load this encoder: {error}".splitlines()[0]) from error


class Network(nn.Module):
    """The trunk gives emotion and a first look at smell; the last layer gives the rest."""

    def __init__(self, encoder: Any, trunk_layers: int | None = None) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.trunk_layers = trunk_layers or encoder.config.num_hidden_layers
        self.first_look = SentenceHead(width, 1 + len(EMOTIONS))
        self.noun = nn.Linear(width, 1)
        self.nouns_from_trunk = True
        self.general = nn.Linear(width, width)
        self.smell = SentenceHead(width, 1)
        self.roles = nn.Linear(width, len(ROLES))

    def forward(self, batch: Batch) -> Outputs:
        layers = self.encoder(batch.ids, attention_mask=batch.mask, output_hidden_states=True)
        trunk, last = layers.hidden_states[self.trunk_layers], layers.last_hidden_state
        first_look = self.first_look(trunk, batch.mask).float()
        return Outputs(
            gate=first_look[:, 0],
            emotion=first_look[:, 1:],
            smell=self.smell(last, batch.mask).float()[:, 0],
            words=torch.cat(
                [self.roles(last), self.noun(trunk if self.nouns_from_trunk else last)], -1
            ).float(),
            general=self.general(trunk).float(),
        )

    def branch(self) -> list[nn.Module]:
        """What reads likely smell sentences only."""
        return [self.encoder.encoder.layer[self.trunk_layers :], self.smell, self.roles, self.noun]

    def set_dropout(self, rate: float) -> None:
        for module in self.modules():
            if isinstance(module, nn.Dropout):
                module.p = rate

    @torch.no_grad()
    def narrow_trunk(self, width: int, sample: list[Batch]) -> None:
        """Keep, in each trunk layer, the feed-forward units that vary most on a sample."""
        self.eval()
        for layer in self.encoder.encoder.layer[: self.trunk_layers]:
            seen: list[Tensor] = []
            hook = layer.intermediate.register_forward_hook(
                lambda _module, _inputs, output, seen=seen: seen.append(output)
            )
            for batch in sample:
                self(batch)
            hook.remove()
            units = torch.cat([out[batch.mask] for out, batch in zip(seen, sample, strict=True)])
            up, down = layer.intermediate.dense, layer.output.dense
            order = (units.std(0) * down.weight.norm(dim=0)).argsort(descending=True)
            kept, dropped = order[:width], order[width:]
            down.bias += down.weight[:, dropped] @ units.mean(0)[dropped]
            up.weight, up.bias = nn.Parameter(up.weight[kept]), nn.Parameter(up.bias[kept])
            down.weight = nn.Parameter(down.weight[:, kept])
