"""Publishes a store to Virtuoso, and gives each canned query to both, uncached, over loopback."""

import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

import requests
from measuring import seconds_of, uncached_service
from virtuoso_server import GRAPH_STORE, LOGIN, ask, canned_queries, difference, virtuoso

from redolent import KnowledgeGraph, Settings
from redolent.query.table import Table

TURNS = 3


def main(store: str) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        virtuoso(Path(folder)) as theirs,
        KnowledgeGraph(store, Settings(**LOGIN)) as kg,
        uncached_service(store) as ours,
        requests.Session() as session,
    ):
        for name in ("publish", "publish again"):
            print(f"{name:<26}{seconds_of(kg.publish, theirs + GRAPH_STORE):.2f} s")
        ratios, unlike = [], 0
        print(f"{'query':<26}{'rows':>6}{'ours, ms':>10}{'Virtuoso':>10}{'ratio':>7}")
        for name, query in canned_queries(kg).items():
            asking = [(root + "sparql", query, session) for root in (ours, theirs)]
            tables = [Table.from_sparql_json(ask(*each)) for each in asking]
            turns = [[1000 * seconds_of(ask, *each) for each in asking] for _ in range(TURNS)]
            here, there = map(median, zip(*turns, strict=True))
            ratios.append(there / here)
            unlike += bool(differing := difference(*tables))
            figures = f"{len(tables[0]):>6}{here:>10.0f}{there:>10.0f}{ratios[-1]:>7.2f}"
            print(f"{name:<26}{figures}", differing or "", flush=True)
    print(f"{len(ratios) - unlike} of {len(ratios)} give the same rows")
    print(f"our speed over Virtuoso's: geometric mean {geometric_mean(ratios):.2f}", end=", ")
    print(f"median {median(ratios):.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
