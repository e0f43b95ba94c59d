"""Rebuild data/concepts from the tables under REDOLENT_DATA and our review in mappings/."""

import csv
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from redolent import assets
from redolent.concepts.disambiguation import projected
from redolent.concepts.index import FOLDER, WORD, Sense, key_of, singulars
from redolent.datasets import public_data
from redolent.datasets.masc import archived_texts
from redolent.layers.encoder import load_encoder
from redolent.vocab.concepts import read_table

Row = dict[str, str]
Entries = dict[str, list[Sense]]

DIMENSIONS = 128
CONCRETE = ("noun.animal", "noun.plant", "noun.food", "noun.substance", "noun.body")
UNSEEN = 0.6
"""The count that a first sense is given before SemCor's; each later sense gets less."""


def table(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def trusted_title(row: Row, lemma: str) -> str:
    """The table's article, if it is named like the word. The others are wrong too often."""
    title = row["enwiki"] or row["enwiki_guess"]
    names = [lemma, *(row["lemmas"].split("|") if row["tier"] == "A" else ())]
    bare = re.sub(r" \(.*\)$", "", title) if row["tier"] == "A" else title
    is_named = key_of(bare).lower() in {key_of(name).lower() for name in names}
    return title if is_named and row["tier"] != "C" and "|" not in title else ""


class Builder:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.synsets = {row["synset"]: row for row in table(data / "linking/concepts.tsv.gz")}
        self.contexts: dict[str, int] = {}
        self.review = read_table(assets.MAPPINGS / "concept-words.sssom.tsv")
        # The review decides an article's item for every word that leads to it.
        self.qids = {r["object_label"]: qid(r) for r in self.review if r["object_label"]}

    def sense(self, title: str, item: str, prior: float, context: str | None) -> Sense:
        row = -1 if context is None else self.contexts.setdefault(context, len(self.contexts))
        return Sense(title, self.qids.setdefault(title, item) if title else "", prior, row)

    def reviewed(self, language: str) -> Entries:
        entries: Entries = defaultdict(list)
        for row in self.review:
            if row["language"] == language:
                prior, context = float(row["confidence"] or 0.97), row["comment"] or None
                sense = self.sense(row["object_label"], "", prior, context)
                entries[key_of(row["subject_label"])].append(sense)
        return entries

    def english(self) -> Entries:
        by_key = defaultdict(list)
        for row in table(self.data / "linking/senses.tsv.gz"):
            if not re.search(r"\d", row["lemma"]):
                by_key[key_of(row["lemma"])].append(row)
        reviewed = self.reviewed("en")
        entries: Entries = {key: [] for key in self.idioms()}
        for key, senses in by_key.items():
            if key not in reviewed and len(key) > 2:
                entries[key] = self.common(senses) if key.islower() else self.named(key, senses)
        # A phrase of no known concept hides its parts, unless it is a kind of its last word.
        for key in [key for key, senses in entries.items() if not senses and key in by_key]:
            is_name = not key.islower()
            if (is_name and " " not in key) or (not is_name and self.is_kind_of_head(key, by_key)):
                del entries[key]
        return overruled(entries, reviewed, "en")

    def is_kind_of_head(self, key: str, by_key: dict[str, list[Row]]) -> bool:
        head = {row["synset"] for row in by_key.get(key.rpartition(" ")[2], ())[:1]}
        parents = self.synsets[by_key[key][0]["synset"]]["hypernyms"].split("|")
        return " " in key and not head.isdisjoint(parents)

    def idioms(self) -> Iterator[str]:
        """WordNet's adverbs and adjectives of several words, such as 'at hand'."""
        with gzip.open(self.data / "lexica/wn30-index.sense.gz", "rt", encoding="utf-8") as lines:
            for lemma, _, rest in (line.partition("%") for line in lines):
                if (
                    rest[0] in "345"
                    and " " in (key := key_of(lemma))
                    and not re.search(r"\d", lemma)
                ):
                    yield key

    def common(self, senses: list[Row]) -> list[Sense]:
        rows = [self.synsets[sense["synset"]] for sense in senses]
        titles = [
            trusted_title(row, sense["lemma"]) for row, sense in zip(rows, senses, strict=True)
        ]
        if not any(titles):
            return []
        counts = [int(s["semcor_count"] or 0) + UNSEEN / rank for rank, s in enumerate(senses, 1)]
        return [
            self.sense(
                title,
                row["qid"],
                0.9 * count / sum(counts),
                f"{row['lemmas'].replace('|', ', ')}: {row['gloss']}" if len(rows) > 1 else None,
            )
            for row, title, count in zip(rows, titles, counts, strict=True)
        ]

    def named(self, key: str, senses: list[Row]) -> list[Sense]:
        """Only names that a novelist would hardly give to a character."""
        row = self.synsets[senses[0]["synset"]]
        title, words = trusted_title(row, senses[0]["lemma"]), key.split()
        if len(senses) > 1 or not title or row["instance"] != "1":
            return []
        if row["lexfile"] == "noun.person":
            is_safe = (
                len(words) > 1 and words[0] not in self.given_names and title == senses[0]["lemma"]
            )
        else:
            is_land = re.search(r"\b(?:republic|country|kingdom|capital|continent)\b", row["gloss"])
            is_safe = len(words) > 1 or bool(is_land and title == key)
        return [self.sense(title, row["qid"], 0.9, None)] if is_safe else []

    @cached_property
    def given_names(self) -> set[str]:
        firsts = Counter(
            first
            for row in self.synsets.values()
            if row["lexfile"] == "noun.person"
            for first in {name.split()[0] for name in row["lemmas"].split("|") if " " in name}
        )
        return {name for name, count in firsts.items() if count >= 8}

    def spanish(self, english: Entries) -> Entries:
        """Beyond the review, the concrete words of one sense whose English has that sense alone."""
        senses, others = defaultdict(set), set()
        with gzip.open(self.data / "lexica/wn-data-spa.tab.gz", "rt", encoding="utf-8") as lines:
            for synset, _, lemma in (
                line.rstrip("\n").split("\t")[:3] for line in lines if line[0] != "#"
            ):
                senses[key_of(lemma)].add(synset)
                if not synset.endswith("n"):
                    others |= {lemma, re.sub("o$", "a", lemma)}
        entries: Entries = {key: [] for key in senses if key.islower() and len(key) > 3}
        for row in self.synsets.values():
            title = trusted_title(row, row["lemmas"].split("|")[0])
            for key in map(key_of, row["lemmas_es"].split("|")):
                is_plain = key in entries and len(senses[key]) == 1 and key not in others
                if (
                    title
                    and is_plain
                    and row["lexfile"] in CONCRETE
                    and self.is_plain(row, english)
                ):
                    entries[key] = [self.sense(title, row["qid"], 0.85, None)]
        return overruled(entries, self.reviewed("es"), "es")

    @staticmethod
    def is_plain(row: Row, english: Entries) -> bool:
        return len(english.get(key_of(row["lemmas"].split("|")[0]), ())) == 1


def overruled(entries: Entries, reviewed: Entries, language: str) -> Entries:
    """'Waters' is in WordNet, and is mostly the plural of a reviewed word all the same."""
    kept = {
        key: senses
        for key, senses in entries.items()
        if key in ("arts", "news") or not any(s in reviewed for s in singulars(key, language))
    }
    return kept | reviewed


def qid(row: Row) -> str:
    return row["object_id"].removeprefix("wd:") if row["object_id"].startswith("wd:") else ""


def write(name: str, lines: list[str]) -> None:
    (FOLDER / name).write_bytes(gzip.compress("\n".join(sorted(lines)).encode(), mtime=0))


def write_entries(language: str, entries: Entries) -> None:
    def cells(senses: list[Sense]) -> str:
        linked = senses if any(sense.title for sense in senses) else []
        return "\t".join(f"{s.title}|{s.qid}|{s.prior:.3g}|{s.context}" for s in linked)

    write(f"{language}.tsv.gz", [f"{key}\t{cells(senses)}" for key, senses in entries.items()])


def write_contexts(texts: list[str]) -> None:
    vectors = np.array([r.vector for r in load_encoder().read(texts, general=True)], np.float32)
    centre = vectors.mean(0)
    contexts = {"centre": centre, "axes": np.linalg.svd(vectors - centre, False)[2][:DIMENSIONS]}
    senses = (127 * projected(vectors, contexts)).round().astype(np.int8)
    np.savez_compressed(FOLDER / "contexts.npz", **contexts, senses=senses)


def write_commonness(data: Path, english: Entries) -> None:
    words: Counter[str] = Counter()
    for _, text in archived_texts(data / "fiction/litbank-novels.tar.xz"):
        words.update(WORD.findall(text.lower()))
    rates: Counter[str] = Counter()
    for word, count in words.items():
        for sense in next((english[s] for s in singulars(word, "en") if s in english), ()):
            rates[sense.title] += sense.prior * count
    million = words.total() / 1e6
    write(
        "commonness.tsv.gz",
        [f"{t}\t{n / million:.0f}" for t, n in rates.items() if t and n > 2 * million],
    )


def main() -> None:
    builder = Builder(public_data())
    english = builder.english()
    write_entries("en", english)
    write_entries("es", builder.spanish(english))
    write_contexts(list(builder.contexts))
    write_commonness(builder.data, english)


if __name__ == "__main__":
    main()
