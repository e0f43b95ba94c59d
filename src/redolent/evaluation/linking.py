"""The concepts layer on SemEval-2015 task 13, given its mentions' spans."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from redolent.concepts.disambiguation import choose, projected
from redolent.concepts.index import key_of, load_index
from redolent.evaluation.metrics import Score, overlap_score
from redolent.layers.encoder import load_encoder


def linking_scores(data: Path) -> Iterator[Score]:
    stem = data / "linking/semeval2015/semeval-2015-task-13-en"
    if not stem.with_suffix(".key").exists():
        return
    sentences = {
        node.attrib["id"]: {word.attrib["id"]: word.text or "" for word in node}
        for node in ElementTree.parse(stem.with_suffix(".xml")).iter("sentence")
    }
    texts = [" ".join(words.values()) for words in sentences.values()]
    readings = dict(zip(sentences, load_encoder().read(texts, general=True), strict=True))
    counts, index = {name: np.zeros(3) for name in sentences}, load_index("en")
    for line in stem.with_suffix(".key").read_text(encoding="utf-8").splitlines():
        first, last, *answers = line.split("\t")
        if titles := {
            answer.removeprefix("wiki:") for answer in answers if answer.startswith("wiki:")
        }:
            name = first.rpartition(".")[0]
            words = key_of(" ".join(w for at, w in sentences[name].items() if first <= at <= last))
            key = words if words in index.entries else index.entry(words.lower())
            chosen = key and choose(
                index, key, projected(np.asarray(readings[name].vector), index.contexts)
            )
            is_right = bool(chosen and chosen[0].title.lower().replace(" ", "_") in titles)
            counts[name] += is_right, 1, bool(chosen)
    yield overlap_score("Concepts, SemEval-2015", "F1", np.array([*counts.values()]))
