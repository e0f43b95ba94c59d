"""The paper's test on the tales: every sentence predicted as smell, and as many others."""

from collections.abc import Iterator
from pathlib import Path

from redolent import assets
from redolent.datasets import prose
from redolent.datasets.prose import fingerprint
from redolent.evaluation.metrics import Score, score
from redolent.layers.encoder import SMELL_THRESHOLD, Encoder
from redolent.progress import Progress
from redolent.vocab.concepts import read_table

LABELS = assets.ROOT / "data" / "evaluation" / "tale-smells.tsv"


def protocol_sample(data: Path, encoder: Encoder, progress: Progress) -> dict[str, bool]:
    """The sentences to judge, each with the model's answer."""
    files = prose.tale_files(data)
    predicted: dict[str, bool] = {}
    for done, path in enumerate(files, 1):
        sentences = prose.sentences_of(path.read_text(encoding="utf-8"))
        for sentence, reading in zip(sentences, encoder.read(sentences), strict=True):
            predicted[sentence] = reading.smell >= SMELL_THRESHOLD
        progress("Reading the tales", done, len(files))
    smells = [sentence for sentence, is_smell in predicted.items() if is_smell]
    others = [s for s, is_smell in predicted.items() if not is_smell and prose.is_drawn(s)]
    return {s: predicted[s] for s in smells + sorted(others, key=fingerprint)[: len(smells)]}


def tale_scores(data: Path, encoder: Encoder, progress: Progress) -> Iterator[Score]:
    labels = {row["sentence"]: row["smell"] == "1" for row in read_table(LABELS)}
    sample = protocol_sample(data, encoder, progress)
    judged = [
        (labels[key], found) for s, found in sample.items() if (key := fingerprint(s)) in labels
    ]
    name = "Smell in the tales, model-labelled"
    if len(judged) < len(sample):
        name += f" ({len(sample) - len(judged)} more have no label)"
    yield score(name, [gold for gold, _ in judged], [found for _, found in judged], paper=91.62)
