"""Ingest of the 338 tales beside the paper's recipe, in words a second. Needs the train extra."""

import tempfile
import time
from statistics import median

import torch
from measuring import whole_process
from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

from redolent.datasets import prose, public_data
from redolent.layers.registry import LAYERS

REFERENCE = "google-bert/bert-base-uncased"
REFERENCE_READS_ONE_IN = 25
BATCH = 32
ADDED, TURNS = ("concepts", "values", "moods"), 3


def reference_speed(sentences: list[str]) -> float:
    """Two fp32 passes of BERT, 64 tokens, length-sorted batches, all cores; loading untimed."""
    logging.set_verbosity_error()
    tokenizer = AutoTokenizer.from_pretrained(REFERENCE)
    load = AutoModelForSequenceClassification.from_pretrained
    models = [load(REFERENCE, num_labels=labels).eval() for labels in (2, 5)]
    start = time.perf_counter()
    ordered = sorted(sentences, key=lambda sentence: len(tokenizer.tokenize(sentence)))
    with torch.inference_mode():
        for first in range(0, len(ordered), BATCH):
            texts = ordered[first : first + BATCH]
            batch = tokenizer(
                texts, padding=True, truncation=True, max_length=64, return_tensors="pt"
            )
            for model in models:
                model(**batch)
    return sum(len(sentence.split()) for sentence in sentences) / (time.perf_counter() - start)


def afresh(*arguments: object) -> float:
    with tempfile.TemporaryDirectory() as store:
        return whole_process(*arguments, "--store", store)[0]


def main() -> None:
    data = public_data()
    tales = data / "tales"
    sentences = [
        s for file in prose.tale_files(data) for s in prose.sentences_of(file.read_text("utf-8"))
    ]
    words = sum(len(sentence.split()) for sentence in sentences)
    with tempfile.TemporaryDirectory() as store:
        ingest = ("ingest", tales / "grimm", tales / "andersen", "--layers", "smell,emotion")
        _, megabytes = whole_process(*ingest, "--store", store)
        again, _ = whole_process(*ingest, "--store", store)
    base = "smell,emotion"
    choices = [base, *(f"{base},{name}" for name in ADDED), ",".join(LAYERS)]
    turns = [[afresh(*ingest[:-1], layers) for layers in choices] for _ in range(TURNS)]
    seconds, *added, every = map(median, zip(*turns, strict=True))
    novels = data / "novels/more"
    novel_words = sum(len(path.read_text("utf-8").split()) for path in novels.glob("*.txt"))
    sentiment = novel_words / afresh("ingest", novels, "--layers", "sentiment")
    reference = reference_speed(sentences[::REFERENCE_READS_ONE_IN])
    print(f"reference recipe  {reference:,.0f} words/s")
    print(f"redolent ingest   {words / seconds:,.0f} words/s ({words:,} words in {seconds:.1f} s)")
    print(f"ratio             {words / seconds / reference:.1f}")
    print(f"peak memory       {megabytes:,.0f} MB")
    for name, longer in zip(ADDED, added, strict=True):
        print(f"{name + ' add':<17} {longer / seconds - 1:.0%}")
    print(f"every layer       ratio {words / every / reference:.1f}")
    print(f"sentiment alone   {sentiment:,.0f} words/s, ratio {sentiment / reference:.0f}")
    print(f"ingest, unchanged {again:.2f} s")
    for name, command in (
        ("--help", ["--help"]),
        ("one tale", ["annotate", tales / "grimm/khm001.txt"]),
    ):
        print(f"{name:<17} {median(whole_process(*command)[0] for _ in range(5)):.2f} s")


if __name__ == "__main__":
    main()
