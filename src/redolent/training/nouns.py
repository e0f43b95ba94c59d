"""The head that tells nouns from the trunk's states, so that every sentence has them."""

from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto, helper
from torch import nn

from redolent.datasets import alm, masc, odeuropa
from redolent.datasets.quarantine import Quarantine
from redolent.layers.encoder import Encoder
from redolent.training.export import Graph

_HIDDEN = 96
_EPOCHS = 8
_HELD_ONE_IN = 20


def train_nouns(data: Path, encoder: Encoder, out: Path) -> float:
    """Write the head as ONNX, and return its F1 on held-out words."""
    tests = odeuropa.smell_sentences(data, "test") + alm.sentences(data, "test")
    held = Quarantine(example.text for example in tests)
    rows, labels = [], []
    for example in masc.sentences(data):
        if example.text not in held:
            offsets, states = encoder.token_states(example.text)
            rows.append(states)
            labels += [any(a <= start < b for a, b in example.nouns or ()) for start in offsets]
    given, wanted = torch.as_tensor(np.concatenate(rows)), torch.tensor(labels).float()
    cut = len(given) // _HELD_ONE_IN
    torch.manual_seed(0)
    hidden, output = nn.Linear(given.shape[1], _HIDDEN), nn.Linear(_HIDDEN, 1)
    head = nn.Sequential(nn.Dropout(0.1), hidden, nn.GELU(), output)
    optimiser = torch.optim.AdamW(head.parameters())
    for epoch in range(_EPOCHS):
        optimiser.param_groups[0]["lr"] = 2e-3 * (1 - epoch / _EPOCHS)
        for batch in torch.split(cut + torch.randperm(len(given) - cut), 512):
            logits = head(given[batch])[:, 0]
            optimiser.zero_grad()
            torch.autograd.backward(
                nn.functional.binary_cross_entropy_with_logits(logits, wanted[batch])
            )
            optimiser.step()
    graph = Graph()
    nouns = graph.op(
        "Sigmoid", graph.linear(graph.op("Gelu", graph.linear("states", hidden)), output)
    )
    states_in = helper.make_tensor_value_info(
        "states", TensorProto.FLOAT, [1, "tokens", given.shape[1]]
    )
    graph.save(out, states_in, nouns=nouns)
    found = head.eval()(given[:cut])[:, 0] > 0
    return float(2 * (found * wanted[:cut]).sum() / (found.sum() + wanted[:cut].sum()))
