"""A real scheduler and real workers, on loopback."""

import pickle
import shutil
import time
from dataclasses import replace

import psutil
import pytest
from dask_cluster import dask_cluster
from distributed import Client
from measuring import free_port

from redolent import KnowledgeGraph, Options, RedolentError, Settings, assets
from redolent.cluster import client, parcel

TEXTS = assets.SAMPLES / "texts"
SAMPLES = {"collection": "samples", "metadata": assets.SAMPLES / "samples.csv"}
MARKERS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:x:sea> a skos:Concept ; skos:prefLabel "nautical"@en ; skos:altLabel "ship"@en ."""


@pytest.fixture
def cluster(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(client, "_DOCUMENTS_A_BATCH", 1)
    with dask_cluster(tmp_path_factory.mktemp("workers"), 2) as (address, processes):
        with Client(address, timeout=60, set_as_default=False) as watcher:
            watcher.wait_for_workers(2, 60)
        yield address, processes[1:]


def test_two_workers_give_the_graph_of_one_and_end(kg, sample_store, quads_of):
    before = set(psutil.Process().children(recursive=True))
    assert len(kg.ingest(TEXTS, Options(workers=2), **SAMPLES).added) == 12
    assert set(psutil.Process().children(recursive=True)) <= before
    assert quads_of(kg.path) == quads_of(sample_store)


def test_a_killed_worker_costs_nothing(cluster, kg, sample_store, quads_of):
    address, (worker, _) = cluster

    def kill_midway(task, done, total):
        if done == total:
            time.sleep(0.3)  # It has its share by now, and is still loading the model.
            worker.kill()

    report = kg.ingest(TEXTS, Options(scheduler=address), progress=kill_midway, **SAMPLES)
    assert (worker.wait(5), len(report.added), report.errors) == (-9, 12, [])
    assert quads_of(kg.path) == quads_of(sample_store)


def test_workers_need_none_of_the_users_files(cluster, write, tmp_path, monkeypatch, quads_of):
    # The workers run in another folder, where these relative paths lead nowhere.
    monkeypatch.chdir(tmp_path)
    shutil.copytree(assets.MODEL, "model")
    write("texts/a.txt", "The cheerful ship smelt of tar, and the sailors were glad of it.")
    write("own.ttl", MARKERS)
    write("own.csv", "word,polarity\ncheerful,1\ndreadful,-1\n")
    options = Options(language="en", model="model", markers="own.ttl", lexicon="own.csv")
    KnowledgeGraph("here").ingest("texts", options)
    KnowledgeGraph("there").ingest("texts", replace(options, scheduler=cluster[0]))
    assert quads_of("there") == quads_of("here")
    assert any(b"<urn:x:sea>" in quad for quad in quads_of("there"))


def test_with_no_worker_left_it_stops_and_a_rerun_does_the_rest(cluster, tmp_path):
    address, workers = cluster
    for worker in workers:
        worker.kill()
    kg = KnowledgeGraph(tmp_path / "kg", Settings(remote_seconds=2))
    with pytest.raises(RedolentError, match="no worker for 2 s"):
        kg.ingest(TEXTS, Options(scheduler=address))
    assert len(kg.ingest(TEXTS).added) == 12


def test_a_worker_with_another_model_is_refused(tmp_path):
    packed = pickle.loads(parcel.pack(Options(["smell"], settings=Settings(token="hush"))))
    assert packed.options.settings is None
    with pytest.raises(RedolentError, match="install the same Redolent"):
        replace(packed, versions={"smell": "other"}).unpack(tmp_path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (f"--scheduler tcp://127.0.0.1:{free_port()} --set remote_seconds=1", "cannot reach"),
        ("--scheduler nonsense://", "cannot reach"),
        ("--workers 0", "from 1 to"),
        ("--workers 2 --scheduler tcp://127.0.0.1:1", "not both"),
    ],
    ids=["silent", "nonsense", "none", "both"],
)
def test_a_mistake_is_one_line(cli, options, cause):
    done = cli("ingest", TEXTS, *options.split())
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr
