"""Which sentences a run learns from. No validation or test sentence gets past this module."""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

from redolent.datasets import Example, alm, masc, model_labelled, odeuropa, prose
from redolent.datasets.corrected import corrected
from redolent.datasets.quarantine import Quarantine
from redolent.training.augment import variations
from redolent.training.recipe import Recipe

_NOUN_SENTENCES = 3000
_SMELL_COPIES = 30
_TALE_COPIES = 10


@dataclass(frozen=True)
class Curriculum:
    labelled: list[Example]
    """What the teachers learn from."""
    unlabelled: list[str]
    """What they label for the student."""
    validation: list[Example]
    benchmark: frozenset[str]
    """The unlabelled sentences that come from Odeuropa's benchmark, or vary one that does."""
    frames: list[Example]
    """What the student's smell branch learns from last: the benchmark, and our own labels."""


def gather(data: Path, recipe: Recipe) -> Curriculum:
    rng = random.Random(recipe.seed)

    def some[T](items: list[T], most: int | None = recipe.limit) -> list[T]:
        return items if most is None or len(items) <= most else rng.sample(items, most)

    tales = {p: prose.sentences_of(p.read_text(encoding="utf-8")) for p in prose.tale_files(data)}
    held_files = _held_out_files(data, tales)
    smell_validation = odeuropa.smell_sentences(data, "val")
    validation = [*map(_detokenised, smell_validation), *alm.sentences(data, "val")]
    tests = [
        *odeuropa.smell_sentences(data, "test"),
        *odeuropa.frames(data, "test"),
        *alm.sentences(data, "test"),
    ]
    held_tests = Quarantine(example.text for example in tests)
    held = Quarantine(
        [example.text for example in (*tests, *validation)]
        + [s for p, tale in tales.items() for s in tale if p in held_files or prose.is_reserved(s)]
    )

    def free(examples: list[Example]) -> list[Example]:
        return [example for example in some(examples) if example.text not in held]

    frames = odeuropa.frames(data, "train")
    smells = free(frames) + free([*map(_detokenised, odeuropa.smell_sentences(data, "train"))])
    own = [example for example in corrected(recipe.corrections) if example.text not in held_tests]
    smells += [replace(example, emotion=None) for example in own if example.smell is not None]
    emotions = free(alm.sentences(data, "train"))
    emotions += [
        Example(example.text, emotion=example.emotion) for example in own if example.emotion
    ]
    nouns = free(masc.sentences(data))
    tale_text = [s for s in some([s for tale in tales.values() for s in tale]) if s not in held]
    tale_text = list(dict.fromkeys(tale_text + [example.text for example in emotions]))
    other_text = [s for s in some(list(prose.other_sentences(data))) if s not in held]
    novels, novel_validation = model_labelled.novel_frames(other_text)
    held_novels = {example.text for example in novel_validation}
    other_text = [sentence for sentence in other_text if sentence not in held_novels]
    benchmark = list(dict.fromkeys(example.text for example in smells))
    smell_text = [*benchmark, *filter(prose.may_smell, other_text)]
    smell_variations = list(variations(smell_text, _SMELL_COPIES, rng))
    unlabelled = [
        *tale_text,
        *other_text,
        *smell_text,
        *(example.text for example in nouns),
        *smell_variations,
        *variations(tale_text, _TALE_COPIES, rng),
    ]
    validation += [replace(frame, smell=None) for frame in odeuropa.held_frames(data)]
    validation += [replace(frame, smell=None) for frame in novel_validation]
    framed = Quarantine(example.text for example in smells if example.roles is not None)
    return Curriculum(
        labelled=smells + emotions + some(nouns, _NOUN_SENTENCES),
        # Cropping can make a short test sentence by chance.
        unlabelled=[s for s in dict.fromkeys(unlabelled) if s and s not in held_tests],
        validation=some(validation),
        benchmark=frozenset(benchmark + smell_variations[: len(benchmark) * _SMELL_COPIES]),
        frames=[
            *(e for e in smells if e.roles is not None or e.text not in framed),
            *novels,
            *free([*model_labelled.written_frames()]),
        ],
    )


def _held_out_files(data: Path, tales: dict[Path, list[str]]) -> set[Path]:
    """Alm's validation and test tales in the corpora, known by their number or by their text."""
    ids = alm.held_out_ids(data)
    held = Quarantine(e.text for e in alm.sentences(data, "val") + alm.sentences(data, "test"))
    return {
        path
        for path, tale in tales.items()
        if path.stem in ids or sum(sentence in held for sentence in tale) > 0.15 * len(tale)
    }


def _detokenised(example: Example) -> Example:
    """The paper's files have a space round each punctuation mark, which real text lacks."""
    text = re.sub(r"(?<=\w) (['’]) (?=(?:s|d|t|st|ll)\b)", r"\1", example.text)
    return replace(example, text=re.sub(r" (?=[.,;:!?)”])|(?<=[(“]) ", "", text))
