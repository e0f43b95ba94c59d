"""The lexica behind one interface: ours, SentiWordNet, and NRC's or a user's own table."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from redolent import assets
from redolent.corpus.lemmas import is_function_word
from redolent.vocab.concepts import read_table

EMOTIONS = ("anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust")
CATEGORIES = ("positive", "negative", *EMOTIONS)
BUILT_IN = assets.ROOT / "data/lexica/built-in.tsv"

Entries = dict[str, tuple[float, ...]]
"""Each word's value in each category."""


@dataclass(frozen=True)
class Lexicon:
    name: str
    languages: Mapping[str, Entries]

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(json.dumps(self.languages, sort_keys=True).encode()).hexdigest()[:12]


def load_lexicon(name: str | Path | Lexicon | None = None) -> Lexicon:
    """'built-in', 'sentiwordnet', or a file."""
    if isinstance(name, Lexicon):
        return name
    if name is None or name == "built-in":
        return _built_in()
    if str(name).lower() == "sentiwordnet":
        from redolent.datasets import public_data

        return _sentiwordnet(public_data())
    from redolent.sentiment.lexicon_files import read_lexicon

    return read_lexicon(Path(name))


@cache
def _built_in() -> Lexicon:
    languages: dict[str, Entries] = defaultdict(dict)
    for row in read_table(BUILT_IN):
        languages[row["language"]][row["word"]] = tuple(float(row[c] or 0) for c in CATEGORIES)
    return Lexicon("built-in", dict(languages))


@cache
def _sentiwordnet(data: Path) -> Lexicon:
    """Senses are not told apart: a word has their mean, in which the n-th sense weighs 1/n."""
    from redolent.datasets.wordnet import spanish_lemmas, synsets

    senses: dict[str, dict[str, list[tuple[float, float, float]]]] = {
        "en": defaultdict(list),
        "es": defaultdict(list),
    }
    spanish = spanish_lemmas(data)
    for synset in synsets(data):
        ranked = [("en", word, rank) for word, rank in synset.ranks.items()]
        ranked += [("es", w, min(synset.ranks.values())) for w in spanish.get(synset.id, ())]
        for language, word, rank in ranked:
            if " " not in word and not is_function_word(word, language):
                senses[language][word].append((1 / rank, synset.positive, synset.negative))
    languages = {name: dict(_means(own.items())) for name, own in senses.items()}
    return Lexicon("SentiWordNet", languages)


def _means(
    words: Iterable[tuple[str, list[tuple[float, float, float]]]],
) -> Iterable[tuple[str, tuple[float, ...]]]:
    for word, own in words:
        total = sum(sense[0] for sense in own)
        sides = [round(sum(sense[0] * sense[side] for sense in own) / total, 3) for side in (1, 2)]
        if any(sides):
            yield word, (*sides, *[0.0] * len(EMOTIONS))
