"""Our endpoint beside `oxigraph serve` and rdflib-endpoint, on one graph. Needs the bench extra.

Usage: python benchmarks/endpoint.py STORE
"""

import http.client
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from redolent import KnowledgeGraph
from redolent.graph.terms import PROLOGUE
from redolent.query.canned import canned_query
from redolent.store.generations import Snapshot

BIN = Path(sys.executable).parent
ANALYTICAL = ("smell-sources", "smell-charge", "emotion-distribution", "emotion-timeline")
QUERIES = {
    "lookup": PROLOGUE + "SELECT * { olf:138 ?p ?o }",
    **{name: canned_query(name).text for name in ANALYTICAL},
    "count by emotion": PROLOGUE + "SELECT ?e (COUNT(*) AS ?n) { ?s rdl:emotion ?e } GROUP BY ?e",
    "text scan": PROLOGUE + 'SELECT ?s { ?s rdf:value ?t FILTER CONTAINS(?t, "wolf") }',
    "all sentences": PROLOGUE + "SELECT * { ?s rdf:value ?t }",
}
HEADERS = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Accept": "application/sparql-results+json",
}
PATIENCE_SECONDS = 20


class Endpoint:
    def __init__(self, port: int, path: str) -> None:
        self._path = path
        self._connection = http.client.HTTPConnection("127.0.0.1", port, PATIENCE_SECONDS)

    def milliseconds(self, query: str) -> float:
        """On a connection that is open already; servers close theirs when idle."""
        self._connection.close()
        self._connection.connect()
        self._time("ASK {}")
        return self._time(query)

    def _time(self, query: str) -> float:
        body = urlencode({"query": query}).encode()
        start = time.perf_counter()
        self._connection.request("POST", self._path, body, HEADERS)
        reply = self._connection.getresponse()
        content = reply.read()
        if reply.status != 200:
            sys.exit(content[:300].decode())
        return 1000 * (time.perf_counter() - start)


@contextmanager
def server(path: str, program: str, *arguments: object) -> Iterator[Endpoint]:
    """Start a server on a free loopback port, for which PORT stands in the arguments."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(BIN / program), *(str(each).replace("PORT", str(port)) for each in arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            yield Endpoint(port, path)
        finally:
            process.terminate()
            time.sleep(1)
            process.kill()


def rdflib_times(triples: Path) -> dict[str, float]:
    """It cannot stop a query, so after one that is too slow it is not asked again."""
    times = {}
    arguments = ("serve", "--host", "127.0.0.1", "--port", "PORT", triples)
    with server("/", "rdflib-endpoint", *arguments) as endpoint:
        for name in sorted(QUERIES, key=lambda name: name in ANALYTICAL):
            try:
                times[name] = endpoint.milliseconds(QUERIES[name])
            except TimeoutError:
                break
    return times


def main(store: Path) -> None:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        with Snapshot(store) as snapshot:
            snapshot.graph.backup(scratch / "copy")
        with (scratch / "graph.nt").open("wb") as file:
            KnowledgeGraph(store).export(file, "nt")
        slow_peer = rdflib_times(scratch / "graph.nt")
        ours = ("/sparql", "redolent", "serve", "--store", store, "--port", "PORT")
        theirs = ("serve", "--location", scratch / "copy", "--bind", "127.0.0.1:PORT")
        endpoints = {
            "oxigraph": stack.enter_context(server("/query", "oxigraph", *theirs)),
            "uncached": stack.enter_context(server(*ours, "--set", "cache_mb=0")),
            "cached": stack.enter_context(server(*ours)),
        }
        print(f"{'median ms':<21}", *(f"{n:>9}" for n in (*endpoints, "ratio", "rdflib")))
        for name, query in QUERIES.items():
            rounds = [
                [endpoint.milliseconds(query) for endpoint in endpoints.values()]
                for _ in range(201 if name == "lookup" else 15)
            ]
            times = [median(column) for column in zip(*rounds, strict=True)]
            peer = f"{slow_peer[name]:9.0f}" if name in slow_peer else f"{'-':>9}"
            print(f"{name:<21}", *(f"{t:9.2f}" for t in (*times, times[1] / times[0])), peer)
        # A comment makes each query new to the cache, so its first, uncached run is counted.
        workload = [f"{QUERIES[name]}# workload" for name in ANALYTICAL] * 25
        totals = [sum(map(endpoints[n].milliseconds, workload)) for n in ("oxigraph", "cached")]
        print(f"analytical queries, 25 times each: {totals[0] / totals[1]:.1f} times faster")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
