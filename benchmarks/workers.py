"""The tales with one worker, two, and a cluster of which one worker is killed: time and graph."""

import tempfile
import threading
from pathlib import Path

from dask_cluster import dask_cluster
from measuring import graph_digest, whole_process

from redolent.datasets import public_data


def ingest(name: str, *options: object) -> float:
    tales = public_data() / "tales"
    with tempfile.TemporaryDirectory() as store:
        seconds, _ = whole_process(
            "ingest", tales / "grimm", tales / "andersen", "--store", store, *options
        )
        print(f"{name:<22}{seconds:.0f} s, graph {graph_digest(Path(store))}", flush=True)
    return seconds


if __name__ == "__main__":
    alone = ingest("one worker", "--workers", 1)
    ingest("two workers", "--workers", 2)
    with tempfile.TemporaryDirectory() as folder, dask_cluster(Path(folder), 3) as (address, all_):
        threading.Timer(alone / 2, all_[-1].kill).start()
        ingest("three, one killed", "--scheduler", address)
