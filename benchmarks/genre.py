"""The genre study on the paper's novels and on all 91, with the data under REDOLENT_DATA."""

import csv
import tempfile
from statistics import correlation, fmean

from redolent import KnowledgeGraph, Options
from redolent.datasets import public_data

NOVELS = public_data() / "novels"
DISPUTED = ("nh0005", "nh0018")
"""The author's table and markup disagree on these."""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as store:
        kg = KnowledgeGraph(store)
        for name in ("paper", "more"):
            kg.ingest(NOVELS / name, Options(["sentiment"]), metadata=NOVELS / f"{name}.csv")
            result = kg.study("genre")
            print(f"{sum(result['classes'].values())} novels")
            for way, words in result["baselines"]["frequent words"].items():
                tree = max(row[way] for row in result["grid"])
                nested = result["nested"]["combined"].get(way, {}).get("f1")
                print(f"  by {way}: best tree {tree}, frequent words {words}, combined {nested}")
    with (NOVELS / "published-features.csv").open(encoding="utf-8") as lines:
        published = list(csv.DictReader(lines))
    pairs = [
        (share, fmean(float(row["speech"]) for row in published if row[""][:6] == name[:6]))
        for name, share in result["speech_share"].items()
        if name.endswith(".xml") and name[:6] not in DISPUTED
    ]
    print(f"speech, {len(pairs)} novels: r = {correlation(*zip(*pairs, strict=True)):.3f}")
