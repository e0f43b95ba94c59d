"""The moods layer's accuracy by both methods, and the time of a recommendation."""

import tarfile
import tempfile
import time
from collections import Counter
from pathlib import Path

from sklearn.metrics import roc_auc_score

from redolent import KnowledgeGraph, Options, annotate, annotate_text, assets
from redolent.annotation import read_documents
from redolent.corpus.files import Messages
from redolent.datasets import public_data
from redolent.datasets.prose import sentences_of, tale_files
from redolent.moods.by_lsa import DIMENSIONS, build_space
from redolent.moods.scores import Scores

DATA = public_data()


def verse(options: Options) -> float:
    files = sorted((DATA / "moods/poem-sentiment").glob("*.tsv"))
    rows = [line.split("\t") for file in files for line in file.read_text("utf-8").splitlines()]
    rows = [row for row in rows if row[2] in ("1", "-1")]
    lines = annotate_text("\n".join(row[1] for row in rows), options).sentences()
    scores = [line["moods"]["happy"] - line["moods"]["sad"] for line in lines]
    return float(roc_auc_score([row[2] == "1" for row in rows], scores))


def neighbours(store: Path, options: Options) -> float:
    kg = KnowledgeGraph(store)
    keys = kg.ingest(assets.SAMPLES / "synopses.xml", options).added
    pairs = [(key.id, row["id"]) for key in keys for row in kg.recommend(key.id, limit=3)]
    return sum(one[:-1] == str(other)[:-1] for one, other in pairs) / len(pairs)


def top_tags(options: Options) -> list[tuple[str, int]]:
    scored = (Scores.of(record.layers["moods"]) for record in annotate(tale_files(DATA), options))
    tops = (s.markers[s.lines.mean(0)[s.columns("moods")].argmax()].label for s in scored)
    return Counter(tops).most_common(3)


def recommending(folder: Path) -> None:
    lines = [s for path in tale_files(DATA) for s in sentences_of(path.read_text("utf-8"))]
    rows = "".join(f"{n}\t{line.replace(chr(34), '')}\n" for n, line in enumerate(lines[:10_000]))
    (folder / "items.tsv").write_text("id\ttext\n" + rows, encoding="utf-8")
    kg = KnowledgeGraph(folder / "items")
    kg.ingest(folder / "items.tsv", Options(["moods"], "en"))
    for name, like in (("first, which reads the profiles", "1"), ("later", "2")):
        start = time.perf_counter()
        kg.recommend(like)
        print(f"Among 10,000 items, {name}: {1000 * (time.perf_counter() - start):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with tarfile.open(DATA / "fiction/litbank-novels.tar.xz") as novels:
            novels.extractall(folder / "novels", filter="data")
        records = read_documents(folder / "novels", messages=Messages())
        build_space((record.document for record in records), folder / "space.npz", DIMENSIONS)
        for name, space in (("encoder", None), ("lsa", folder / "space.npz")):
            print(
                f"{name}: verse AUC {verse(Options(['moods'], 'en', 'line', space=space)):.3f}; "
                f"neighbours of an episode's own series "
                f"{neighbours(folder / name, Options(['moods'], space=space)):.0%}; "
                f"tales by top tag {top_tags(Options(['moods'], space=space))}"
            )
        recommending(folder)
