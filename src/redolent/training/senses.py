"""The sense model: a small encoder whose state for a word points at that word's definition.

It learns from WordNet's examples, and from sentences of the novels in which a word of one sense
has been replaced by an ambiguous synonym. A tenth of the words is held out, for validation.
"""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from pathlib import Path
from typing import Any, NamedTuple

import torch
from onnx import TensorProto, helper
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn

from redolent.corpus.lemmas import WORD, lemma
from redolent.datasets import masc
from redolent.datasets.prose import other_sentences
from redolent.datasets.wordnet import Synset, synsets
from redolent.layers.labels import plain
from redolent.progress import Progress
from redolent.training.export import Graph
from redolent.training.network import pretrained

STUDENT, LAYERS = "sentence-transformers/all-MiniLM-L12-v2", 6
_DEFINER = "sentence-transformers/all-MiniLM-L6-v2"
_EPOCHS, _BATCH, _RATE, _SHARPNESS = 3, 128, 2e-4, 16.0
_USES_A_SENSE, _MOST_WORDS = 5, 28


class Use(NamedTuple):
    text: str
    start: int
    word: str
    synset: int


def _examples(senses: Sequence[Synset]) -> Iterator[Use]:
    for number, synset in enumerate(senses):
        for text in synset.examples:
            for found in WORD.finditer(text):
                if word := next((w for w in (found[0], lemma(found[0])) if w in synset.ranks), ""):
                    yield Use(text, found.start(), word, number)
                    break


def _substituted(
    sentences: Iterable[str], senses: Sequence[Synset], by_word: dict[str, list[int]]
) -> Iterator[Use]:
    chance, taken = random.Random(0), defaultdict[tuple[str, int], int](int)
    for text in sentences:
        for found in WORD.finditer(text):
            sure = lemma(found[0])
            ending = found[0].removeprefix(sure)
            if len(by_word.get(sure, ())) != 1 or ending not in ("", "s") or len(sure) < 4:
                continue
            (number,) = by_word[sure]
            words = [w for w in senses[number].ranks if w.isalpha() and len(by_word[w]) > 1]
            if words and taken[word := chance.choice(words), number] < _USES_A_SENSE:
                taken[word, number] += 1
                before = text[: found.start()]
                yield Use(before + word + ending + text[found.end() :], len(before), word, number)


def lessons(data: Path) -> tuple[list[Synset], dict[str, list[int]], list[Use], list[Use]]:
    """The synsets, each word's, the uses to learn from, and those held out."""
    senses, by_word = list(synsets(data)), defaultdict(list)
    for number, synset in enumerate(senses):
        for word in synset.ranks:
            by_word[word].append(number)
    prose = chain(other_sentences(data), (example.text for example in masc.sentences(data)))
    short = [plain(text) for text in prose if 8 <= len(text.split()) <= _MOST_WORDS]
    random.Random(0).shuffle(short)
    examples = list(_examples(senses))
    uses = [*examples, *_substituted(short, senses, by_word)]
    held = {word for word in by_word if zlib.crc32(word.encode()) % 10 == 0}
    learnt = [use for use in uses if use.word not in held]
    return senses, by_word, learnt, [use for use in examples if use.word in held]


class SenseNetwork(nn.Module):
    def __init__(self, name: str = STUDENT, layers: int = LAYERS) -> None:
        super().__init__()
        self.encoder, self.tokenizer = pretrained(name)
        self.encoder.encoder.layer = self.encoder.encoder.layer[:layers]
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        self.tokenizer.enable_padding()
        width = self.encoder.config.hidden_size
        self.output = nn.Linear(width, width)
        nn.init.eye_(self.output.weight)

    def states(self, texts: Sequence[str]) -> tuple[list[Any], Tensor, Tensor]:
        encodings = self.tokenizer.encode_batch(list(texts))
        mask = torch.tensor([each.attention_mask for each in encodings])
        with torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported()):
            read = self.encoder(torch.tensor([each.ids for each in encodings]), mask)
        return encodings, read.last_hidden_state.float(), mask

    def forward(self, uses: Sequence[Use]) -> Tensor:
        encodings, states, _ = self.states([use.text for use in uses])
        firsts = [each.char_to_token(use.start) for each, use in zip(encodings, uses, strict=True)]
        return nn.functional.normalize(self.output(states[range(len(uses)), firsts]))


def _batches(uses: Sequence[Use], chance: random.Random) -> list[list[Use]]:
    ordered = sorted(uses, key=lambda use: len(use.text) * chance.uniform(0.9, 1.1))
    batches = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
    return chance.sample(batches, len(batches))


@torch.no_grad()
def _definitions(senses: Sequence[Synset], wanted: set[int]) -> Tensor:
    definer = SenseNetwork(_DEFINER).eval()
    vectors = torch.zeros(len(senses), definer.output.out_features)
    texts = [Use(f"{', '.join(senses[n].ranks)}: {senses[n].definition}", 0, "", n) for n in wanted]
    for batch in _batches(texts, random.Random(0)):
        _, states, mask = definer.states([use.text for use in batch])
        vectors[[use.synset for use in batch]] = (states * mask[..., None]).sum(1)
    return nn.functional.normalize(vectors)


@torch.no_grad()
def same_sense_auc(network: SenseNetwork, uses: Sequence[Use]) -> float:
    """How well the likeness of two uses of a word tells whether they have one sense."""
    by_word = defaultdict(list)
    for batch in _batches(uses, random.Random(0)):
        for use, vector in zip(batch, network.eval()(batch), strict=True):
            by_word[use.word].append((use.synset, vector))
    pairs = [
        (a[0] == b[0], float(a[1] @ b[1]))
        for own in by_word.values()
        if len({synset for synset, _ in own}) > 1
        for a, b in combinations(own[:20], 2)
    ]
    return float(roc_auc_score(*zip(*pairs, strict=True)))


def train_senses(data: Path, out: Path, progress: Progress) -> float:
    """Write the model, and return its validation score."""
    torch.manual_seed(0)
    senses, by_word, learnt, held = lessons(data)
    definitions = _definitions(senses, {n for use in learnt for n in by_word[use.word]})
    network, chance = SenseNetwork(), random.Random(0)
    steps = [batch for _ in range(_EPOCHS) for batch in _batches(learnt, chance)]
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(steps), pct_start=0.05)
    for done, batch in enumerate(steps, 1):
        choices = sorted({number for use in batch for number in by_word[use.word]})
        place = {number: column for column, number in enumerate(choices)}
        logits = _SHARPNESS * network.train()(batch) @ definitions[choices].T
        optimiser.zero_grad()
        right = torch.tensor([place[use.synset] for use in batch])
        nn.functional.cross_entropy(logits, right).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        progress("Training the sense model", done, len(steps))
        if done % (len(steps) // _EPOCHS) == 0:
            _export(network, out)
    return same_sense_auc(network, held)


def _export(network: SenseNetwork, out: Path) -> None:
    graph = Graph()
    states = graph.embed("ids", network.encoder.embeddings)
    states = graph.encode(states, network.encoder.encoder.layer)
    ids = helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"])
    graph.save(out, ids, senses=graph.op("LpNormalization", graph.linear(states, network.output)))
