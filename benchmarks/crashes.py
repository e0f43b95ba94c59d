"""Kills ingests, vocabulary changes and updates at random moments, and checks what is left."""

import io
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import psutil
from measuring import REDOLENT

from redolent import KnowledgeGraph
from redolent.datasets import public_data

KILLS_OF_EACH, UPDATES = 10, 40
TIME = re.compile(rb'"[^"]*"\^\^<http://www.w3.org/2001/XMLSchema#dateTime>')
UPDATING = f"""
import pathlib, sys, redolent
from redolent.query import jobs, pool
workers = pool.Pool(pathlib.Path(sys.argv[-1]), redolent.Settings())
for n in range({UPDATES}):
    update = "INSERT DATA {{ GRAPH <urn:own:%d> {{ <urn:a> <urn:b> 1, 2 }} }}" % n
    workers.run(jobs.Job("update", update))
    print(n, flush=True)
workers.close()
"""

Graphs = dict[bytes, set[bytes]]


def graphs(store: Path) -> Graphs:
    with KnowledgeGraph(store) as kg:
        kg.export(out := io.BytesIO(), "nq")
    found = defaultdict(set)
    for line in out.getvalue().splitlines():
        found[line.split()[-2]].add(TIME.sub(b"", line))
    return dict(found)


def run(command: list[object], store: Path, seconds: float | None = None) -> list[bytes]:
    """The lines that it printed before it ended, or was killed with its workers."""
    words = [*map(str, command), "--store", str(store)]
    with psutil.Popen(words, stdout=subprocess.PIPE) as process:
        if seconds is not None:
            time.sleep(seconds)
            for each in (*process.children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        return process.stdout.read().splitlines()


def trial(command: list[object], start: Path, chance: random.Random) -> Counter[str]:
    before, store, faults = graphs(start), start.with_name("work"), Counter[str]()
    shutil.copytree(start, store)
    began = time.perf_counter()
    run(command, store)
    seconds, after = time.perf_counter() - began, graphs(store)
    assert after != before, "the clean run changed nothing"
    for _ in range(KILLS_OF_EACH):
        shutil.rmtree(store)
        shutil.copytree(start, store)
        said = run(command, store, chance.uniform(0, seconds))
        left = graphs(store)
        kept = {*before, *(b"<urn:own:%s>" % n for n in said if n.isdigit())}
        faults["lost"] += bool(kept - left.keys())
        faults["partial"] += any(
            quads not in (before.get(name), after.get(name))
            for name, quads in left.items()
            if b"/document/" in name or b"urn:own" in name
        )
        run(command, store)
        faults["rerun differs"] += graphs(store) != after
    shutil.rmtree(store)
    return faults


def main() -> None:
    tales, chance = sorted(public_data().glob("tales/grimm/*.txt")), random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        start, sheet = Path(folder, "start"), Path(folder, "sheet.csv")
        sheet.write_text("label,parent\nSpindle,Artefact\n", encoding="utf-8")
        run([REDOLENT, "ingest", *tales[:10]], start)
        for name, command in (
            ("ingest", [REDOLENT, "ingest", *tales[:30]]),
            ("vocab add", [REDOLENT, "vocab", "add", sheet]),
            ("updates", [sys.executable, "-c", UPDATING]),
        ):
            print(f"{name:<10} {KILLS_OF_EACH} kills: {dict(trial(command, start, chance))}")


if __name__ == "__main__":
    main()
