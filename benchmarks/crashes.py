"""Cuts ingests, vocabulary changes and updates short, and checks what is left.

Each is killed at ten random moments, and meets a full disk at ten random points. The disk is a
tmpfs in a mount namespace of its own, which needs Linux's unshare.
"""

import io
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
from measuring import REDOLENT, TIME

from redolent import KnowledgeGraph
from redolent.datasets import public_data

TRIALS, UPDATES = 10, 40
UPDATING = f"""
import pathlib, sys, redolent
from redolent.query import jobs, pool
workers = pool.Pool(pathlib.Path(sys.argv[-1]), redolent.Settings())
for n in range({UPDATES}):
    update = "INSERT DATA {{ GRAPH <urn:own:%d> {{ <urn:a> <urn:b> 1, 2 }} }}" % n
    try:
        workers.run(jobs.Job("update", update))
    except redolent.RedolentError as error:
        sys.exit(f"error: {{error}}")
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


def run(command: list[object], store: Path, seconds: float | None = None) -> tuple[bytes, bytes]:
    """What it printed before it ended, or was killed with its workers."""
    words, pipe = [*map(str, command), "--store", str(store)], subprocess.PIPE
    with psutil.Popen(words, stdout=pipe, stderr=pipe) as process:
        if seconds is not None:
            time.sleep(seconds)
            for each in (*process.children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        return process.communicate()


def trials(command: list[object], start: Path, disk: Path, chance: random.Random) -> None:
    before, store, ballast = graphs(start), disk / "work", disk / "ballast"
    shutil.copytree(start, store)
    began, free = time.perf_counter(), shutil.disk_usage(disk).free
    least_free = free
    with ThreadPoolExecutor() as pool:
        clean = pool.submit(run, command, store)
        while not clean.done():
            least_free = min(least_free, shutil.disk_usage(disk).free)
            time.sleep(0.002)
    seconds, after = time.perf_counter() - began, graphs(store)
    said_when_done, _ = clean.result()
    assert said_when_done and after != before, "the clean run changed nothing"

    def killed() -> tuple[bytes, bytes]:
        return run(command, store, chance.uniform(0, seconds))

    def starved() -> tuple[bytes, bytes]:
        with ballast.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, free - chance.randrange(free - least_free))
        return run(command, store)

    def faults(cut_short: Callable[[], tuple[bytes, bytes]]) -> dict[str, int]:
        shutil.rmtree(store)
        shutil.copytree(start, store)
        said, complaint = cut_short()
        left = graphs(store)
        ballast.unlink(missing_ok=True)
        kept = {*before, *(b"<urn:own:%s>" % n for n in said.splitlines() if n.isdigit())}
        run(command, store)
        return {
            "cut short": left != after,
            "lost": bool(kept - left.keys()) or (said == said_when_done and left != after),
            "partial": any(
                quads not in (before.get(name), after.get(name))
                for name, quads in left.items()
                if b"/document/" in name or b"urn:own" in name
            ),
            "rerun differs": graphs(store) != after,
            "unclear error": b"Traceback" in complaint,
        }

    for way in (killed, starved):
        counts = Counter[str]()
        for _ in range(TRIALS):
            counts.update({name: int(found) for name, found in faults(way).items()})
        print(f"  {way.__name__:<8} {TRIALS} times: {dict(counts)}", flush=True)
    shutil.rmtree(store)


def main(folder: Path) -> None:
    tales, chance = sorted(public_data().glob("tales/grimm/*.txt")), random.Random(0)
    start, sheet, disk = folder / "start", folder / "sheet.csv", folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1g", "tmpfs", disk], check=True)
    sheet.write_text("label,parent\nSpindle,Artefact\n", encoding="utf-8")
    run([REDOLENT, "ingest", *tales[:10]], start)
    for name, command in (
        ("ingest", [REDOLENT, "ingest", *tales[:30]]),
        ("vocab add", [REDOLENT, "vocab", "add", sheet]),
        ("updates", [sys.executable, "-c", UPDATING]),
    ):
        print(name)
        trials(command, start, disk, chance)


if __name__ == "__main__":
    if sys.argv[1:]:
        main(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(["unshare", "-rm", sys.executable, __file__, scratch], check=True)
