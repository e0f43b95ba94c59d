"""Outside checks on the shift study and the values layer, with the data under REDOLENT_DATA."""

import csv
import gzip
import random
import re
import tempfile
from pathlib import Path

from scipy.stats import spearmanr

from redolent import KnowledgeGraph, Options, annotate_text
from redolent.datasets import public_data
from redolent.vocab.concepts import read_table
from redolent.vocab.values import values

DATA = public_data()


def store_of(folder: Path, texts: dict[tuple[str, str], str], options: Options) -> KnowledgeGraph:
    for (group, name), text in texts.items():
        (folder / group).mkdir(exist_ok=True)
        (folder / group / name).write_text(text, encoding="utf-8")
    kg = KnowledgeGraph(folder / "kg")
    kg.ingest([folder / group for group in sorted({group for group, _ in texts})], options)
    return kg


def dwug(folder: Path) -> None:
    gold = {r["lemma"][:-3]: r for r in read_table(DATA / "vast/dwug-en/gold.tsv")}
    texts = {}
    for word, row in gold.items():
        with gzip.open(DATA / f"vast/dwug-en/{row['lemma']}.uses.tsv.gz", "rt") as lines:
            for use in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
                key = use["grouping"], f"{word}.txt"
                texts[key] = texts.get(key, "") + use["context"] + "\n"
    kg = store_of(folder, texts, Options(["emotion"], "en", "line"))
    terms = kg.study("shift", words=list(gold))["terms"]
    pairs = [(term["score"], float(gold[term["term"]]["change_graded"])) for term in terms]
    print(f"DWUG EN, {len(pairs)} words: Spearman {spearmanr(*zip(*pairs, strict=True))[0]:.3f}")


def halves(folder: Path) -> None:
    """Grimm's tales in two at random; in one half 'horse' and 'door' change places."""
    tales = sorted((DATA / "tales/grimm").glob("*.txt"))
    random.Random(1).shuffle(tales)
    swap = {"horse": "door", "door": "horse"}
    texts = {("ab"[n % 2], tale.name): tale.read_text("utf-8") for n, tale in enumerate(tales)}
    for name in ("plain", "planted"):
        (folder / name).mkdir()
        kg = store_of(folder / name, texts, Options(["values"]))
        for study in ("values", "shift") if name == "plain" else ("shift",):
            terms = kg.study(study)["terms"]
            print(
                f"{name}, study {study}: {sum(t['significant'] for t in terms)} of {len(terms)} "
                f"significant; first {', '.join(t['term'] for t in terms[:3])}"
            )
        for key in (key for key in texts if key[0] == "b"):
            texts[key] = re.sub(r"\b(horse|door)(?=s?\b)", lambda m: swap[m[0]], texts[key])


def value_eval() -> None:
    """Keywords are taken to the Schwartz values that they are linked to."""
    known, folder = values(), DATA / "vast/valueeval23"
    arguments = read_table(folder / "arguments-validation.tsv")
    record = annotate_text(
        "\n".join(row["Premise"] for row in arguments), Options(["values"], "en", "line")
    )
    labels = read_table(folder / "labels-validation.tsv")
    right = given = wanted = 0
    for sentence, row in zip(record.sentences(), labels, strict=True):
        gold = {found.iri for k, on in row.items() if on == "1" and (found := known.named(k))}
        tagged = {tag["concept"] for tag in sentence["values"]}
        ours = {b for a, kind, b in known.links if a in tagged and kind == "skos:broadMatch"}
        right, given, wanted = right + len(gold & ours), given + len(ours), wanted + len(gold)
    print(
        f"ValueEval, 19 values: precision {right / given:.2f} (chance "
        f"{wanted / 19 / len(labels):.2f}), recall {right / wanted:.2f}, "
        f"micro-F1 {2 * right / (given + wanted):.2f}"
    )


if __name__ == "__main__":
    value_eval()
    for check in (dwug, halves):
        with tempfile.TemporaryDirectory() as temporary:
            check(Path(temporary))
