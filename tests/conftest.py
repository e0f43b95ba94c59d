import io
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings
from measuring import TIME
from virtuoso_server import virtuoso as running_virtuoso

from redolent import KnowledgeGraph, Settings, assets
from redolent.web.server import address_of, listen, make_server

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REDOLENT_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("REDOLENT_DATA", "")
    if not Path(folder, "tales").is_dir():
        pytest.skip("needs the public data: set REDOLENT_DATA to its folder")
    return Path(folder)


@pytest.fixture(scope="session")
def sample_store(tmp_path_factory):
    """The sample texts, ingested once. Tests that change a store use `store` instead."""
    path = tmp_path_factory.mktemp("samples") / "kg"
    report = KnowledgeGraph(path).ingest(
        assets.SAMPLES / "texts", collection="samples", metadata=assets.SAMPLES / "samples.csv"
    )
    assert not report.errors
    return path


@pytest.fixture
def store(sample_store, tmp_path):
    return shutil.copytree(sample_store, tmp_path / "copy")


@pytest.fixture
def kg(tmp_path):
    with KnowledgeGraph(tmp_path / "kg", Settings(allow_service=())) as graph:
        yield graph


@pytest.fixture(scope="session")
def quads_of():
    """A store's sorted N-Quads, without their timestamps."""

    def quads(store):
        KnowledgeGraph(store).export(file := io.BytesIO())
        return TIME.sub(b"", file.getvalue()).splitlines()

    return quads


@pytest.fixture
def virtuoso(tmp_path_factory):
    if not shutil.which("virtuoso-t"):
        pytest.skip("needs Virtuoso: Debian's virtuoso-opensource-7-bin")
    with running_virtuoso(tmp_path_factory.mktemp("virtuoso")) as address:
        yield address


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@contextmanager
def _running(store, **settings):
    listener = listen("127.0.0.1", 0)
    server = make_server(store, Settings(**{"allow_service": (), **settings}))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    address = address_of(listener)
    thread.start()
    while not server.started:
        assert thread.is_alive()
        time.sleep(0.01)
    try:
        yield address
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture
def serve():
    """Start servers on loopback that may call no endpoint unless told to; gives their address."""
    with ExitStack() as stack:
        yield lambda store, **settings: stack.enter_context(_running(store, **settings))


@pytest.fixture(scope="session")
def url(sample_store):
    with _running(sample_store) as address:
        yield address


@pytest.fixture
def cli(tmp_path):
    def run(*arguments, stdin=None):
        command = [sys.executable, "-m", "redolent", *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path
        )

    return run
