import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote, urlsplit

import psutil
import pytest
import requests

from redolent import KnowledgeGraph, QueryError, Settings

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
HUGE = "SELECT * { ?a ?b ?c . ?d ?e ?f }"


def post(url, query, **headers):
    return requests.post(url + "sparql", {"query": query}, headers=headers, timeout=60)


def busy_workers():
    def cpu():
        times = {}
        for child in psutil.Process().children():
            try:
                times[child.pid] = sum(child.cpu_times()[:2])
            except psutil.NoSuchProcess:
                continue
        return times

    before = cpu()
    time.sleep(0.3)
    return sum(spent > before.get(pid, 0) + 0.02 for pid, spent in cpu().items())


def eventually(condition):
    return any(condition() for _ in range(40))


@pytest.mark.parametrize(
    ("setting", "value", "query", "status"),
    [
        ("query_seconds", 0.5, ENDLESS, 504),
        ("query_memory_mb", 120, HUGE + " ORDER BY ?c ?f", 422),
        ("result_mb", 1, HUGE, 422),
        ("result_mb", 0.0001, "SELECT * { ?s ?p ?o } LIMIT 5", 422),
        ("request_mb", 0.001, "ASK {}" + " " * 2000, 413),
    ],
    ids=["time", "memory", "large result", "small result", "request"],
)
def test_a_limit_is_named_and_no_part_of_the_result_is_sent(
    serve, sample_store, setting, value, query, status
):
    url = serve(sample_store, **{setting: value})
    reply = post(url, query, Accept="text/csv")
    assert (reply.status_code, reply.text.count("\n")) == (status, 1)
    assert f"setting {setting} =" in reply.text
    assert eventually(lambda: post(url, "ASK {}").ok)


def test_a_chunked_request_and_a_text_have_limits_too(serve, sample_store):
    url = serve(sample_store, request_mb=0.001, annotate_characters=10)
    headers = {"Content-Type": "application/sparql-query"}
    assert "request_mb" in requests.post(url + "sparql", iter([b" " * 2000]), headers=headers).text
    assert (
        "annotate_characters" in requests.post(url + "api/annotate", json={"text": "a" * 11}).text
    )


def test_a_large_result_arrives_whole(url):
    assert post(url, HUGE + " LIMIT 30000", Accept="text/csv").text.count("\r\n") == 30_001


@pytest.mark.parametrize(
    "query",
    ["ASK " + "{" * 30_000 + "}" * 30_000, "ASK {" + " UNION ".join(["{?s ?p ?o}"] * 10_000) + "}"],
    ids=["braces", "unions"],
)
def test_a_query_that_crashes_oxigraph_costs_only_its_worker(serve, sample_store, query):
    url = serve(sample_store, query_seconds=3)
    assert post(url, query).status_code in (400, 504)
    assert post(url, "ASK {}").json()["boolean"]


def test_a_crashed_worker_is_never_used_again(sample_store):
    with KnowledgeGraph(sample_store, Settings(query_seconds=10)) as kg:
        for _ in range(15):
            with pytest.raises(QueryError, match="crashed"):
                kg.run("ASK " + "{" * 30_000 + "}" * 30_000)
            assert kg.select("ASK {}").rows == [{"answer": True}]


def test_small_queries_pass_endless_ones_and_a_full_queue_says_so(serve, sample_store):
    url = serve(sample_store, workers=1, queue_length=2, query_seconds=4)
    with ThreadPoolExecutor(5) as clients:
        endless = [clients.submit(post, url, ENDLESS) for _ in range(5)]
        assert eventually(lambda: time.sleep(0.1) or sum(each.done() for each in endless) >= 2)
        assert post(url, "ASK { ?s ?p ?o }").json()["boolean"]
        assert not all(each.done() for each in endless)
    replies = [each.result() for each in endless]
    assert sorted(reply.status_code for reply in replies) == [503, 503, 504, 504, 504]
    assert all("queue_length" in reply.text for reply in replies if reply.status_code == 503)
    assert eventually(lambda: not busy_workers())


def test_hanging_up_stops_the_query(serve, sample_store):
    address = urlsplit(serve(sample_store, query_seconds=600))
    assert eventually(lambda: not busy_workers())
    with socket.create_connection((address.hostname, address.port)) as client:
        client.sendall(f"GET /sparql?query={quote(ENDLESS)} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        assert eventually(busy_workers)
    assert eventually(lambda: not busy_workers())
