"""Print 150 tagged passages, drawn from the pilots' documents that training does not read."""

import random

from redolent import Options, annotate
from redolent.datasets import public_data
from redolent.training.values import PILOTS
from redolent.vocab.values import values

if __name__ == "__main__":
    folders = [sorted((public_data() / pilot).glob("*.txt")) for pilot in PILOTS]
    files = [path for own in folders for number, path in enumerate(own) if number % 3]
    tags = [
        (values().concepts[tag["concept"]].label, tag["pole"], " ".join(sentence["text"].split()))
        for record in annotate(files, Options(["values"]))
        for sentence in record.sentences()
        for tag in sentence["values"]
    ]
    drawn = random.Random(0).sample(tags, 150)
    for name, some in (("all", tags), ("drawn", drawn)):
        print(f"{name}: {len(some):,} tags, {len({tag[0] for tag in some})} keywords")
    for number, (keyword, pole, text) in enumerate(drawn):
        print(number, f"[{keyword}{f': {pole}' if pole else ''}]", text)
