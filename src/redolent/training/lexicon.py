"""The built-in lexicon, induced in one multilingual space from seed words and XED's sentences."""

import csv
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from redolent import assets
from redolent.corpus.lemmas import WORD, is_function_word, lemma
from redolent.datasets import masc
from redolent.datasets.prose import other_sentences
from redolent.datasets.wordnet import spanish_lemmas, synsets
from redolent.moods.by_encoder import Array
from redolent.sentiment.lexica import CATEGORIES, EMOTIONS
from redolent.training.senses import SenseNetwork
from redolent.vocab.concepts import read_table

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SEEDS = assets.ROOT / "data/training/sentiment-seeds.tsv"
_POLARITY = dict.fromkeys(("joy", "trust", "positive"), "positive") | dict.fromkeys(
    ("anger", "disgust", "fear", "sadness", "negative"), "negative"
)
_WORDS, _SENSES, _SENTENCES, _BACKGROUND = 14_000, 2, 4_000, 2_500
_SURE = 0.6

Word = tuple[str, str]
"""A language and a lemma."""


def _common(texts: Iterable[str], language: str) -> list[str]:
    """Capitalised words are left out, so that no name gets a feeling."""
    forms = Counter(word for text in texts for word in WORD.findall(text) if word.islower())
    counts: Counter[str] = Counter()
    for form, count in forms.items():
        counts[lemma(form, language)] += count
    words = (word for word, _ in counts.most_common() if len(word) > 2 and word.isalpha())
    return [word for word in words if not is_function_word(word, language)][:_WORDS]


@torch.no_grad()
def _embedded(network: SenseNetwork, texts: Sequence[str]) -> Array:
    order = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    vectors = torch.zeros(len(texts), network.output.out_features)
    for start in range(0, len(order), 256):
        batch = order[start : start + 256]
        _, states, mask = network.states([texts[place][:120] for place in batch])
        vectors[batch] = (states * mask[..., None]).sum(1)
    return torch.nn.functional.normalize(vectors).numpy()


def _definitions(data: Path) -> dict[Word, list[str]]:
    """WordNet's, the commonest senses first. SentiWordNet's scores are not used."""
    ranked, spanish = defaultdict(list), spanish_lemmas(data)
    for synset in synsets(data):
        text = f"{', '.join(list(synset.ranks)[:3])}: {synset.definition}"
        for word, rank in synset.ranks.items():
            ranked["en", word].append((rank, text))
        for word in spanish.get(synset.id, ()):
            ranked["es", word].append((min(synset.ranks.values()), text))
    return {word: [text for _, text in sorted(own)[:_SENSES]] for word, own in ranked.items()}


def _sentences(data: Path) -> list[tuple[str, set[str]]]:
    with (data / "emotion/xed/en-annotated.tsv").open(encoding="utf-8") as lines:
        rows = list(csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    short = [(t, {EMOTIONS[int(n) - 1] for n in ns.split(",")}) for t, ns in rows if len(t) < 40]
    return random.Random(0).sample(short, _SENTENCES)


def induce(data: Path) -> dict[Word, list[float]]:
    """Each word's value in each category, for the words that have any."""
    seeds: dict[Word, set[str]] = defaultdict(set)
    for row in read_table(SEEDS):
        for seed in row["words"].split():
            seeds[row["language"], seed].add(row["label"])
    english = chain(other_sentences(data), (each.text for each in masc.sentences(data)))
    spanish = (path.read_text("utf-8") for path in sorted((data / "novels/more").glob("*.txt")))
    common = [("en", w) for w in _common(english, "en")] + [
        ("es", w) for w in _common(spanish, "es")
    ]
    words, defined = list(dict.fromkeys([*seeds, *common])), _definitions(data)
    network, sentences = SenseNetwork(ENCODER, 12).eval(), _sentences(data)
    glosses = sorted({text for word in words for text in defined.get(word, ())})
    meanings = dict(zip(glosses, _embedded(network, glosses), strict=True))
    vectors = _embedded(network, [word for _, word in words])
    for vector, word in zip(vectors, words, strict=True):
        if own := defined.get(word):
            vector += np.mean([meanings[text] for text in own], 0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    # Most words have no feeling, so a sample of them all stands for the neutral ones.
    others = random.Random(0).sample(range(len(seeds), len(words)), _BACKGROUND)
    spoken = _embedded(network, [text for text, _ in sentences])
    given = np.vstack([vectors[: len(seeds)], vectors[others], spoken])
    labels = [*seeds.values(), *[set[str]()] * len(others), *(own for _, own in sentences)]
    labels = [own | {_POLARITY[label] for label in own if label in _POLARITY} for own in labels]
    weights = np.repeat([1, 0.12, 0.03], [len(seeds), len(others), len(sentences)])
    found = np.zeros((len(words), len(CATEGORIES)))
    for column, category in enumerate(CATEGORIES):
        holds = np.array([category in own for own in labels])
        model = LogisticRegression(C=20, max_iter=1000).fit(given, holds, weights * (1 + holds))
        found[:, column] = model.predict_proba(vectors)[:, 1]
        found[: len(seeds), column] = holds[: len(seeds)]
    # Without a definition, a rare word's vector says more of its spelling than of its sense.
    least = [_SURE if word in defined else (1 + _SURE) / 2 for word in words]
    found[found < np.array(least)[:, None]] = 0
    found[found[:, :2].all(1), :2] = 0
    return {w: row for w, row in zip(words, found.round(1).tolist(), strict=True) if any(row)}
