"""Timing commands and servers from outside."""

import hashlib
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests

REDOLENT = str(Path(sys.executable).with_name("redolent"))
TIME = re.compile(rb'"[^"]*"\^\^<http://www.w3.org/2001/XMLSchema#dateTime>')


def whole_process(*arguments: object) -> tuple[float, float]:
    """Seconds, and peak resident megabytes of the first process."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([REDOLENT, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        sys.exit(f"redolent {arguments[0]} failed")
    return time.perf_counter() - start, peak / 2**20


def seconds_of(call: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


def graph_digest(store: Path) -> str:
    """Of its sorted quads, without their timestamps."""
    digest = hashlib.sha256()
    with subprocess.Popen([REDOLENT, "export", "--store", store], stdout=subprocess.PIPE) as export:
        for line in export.stdout:
            digest.update(TIME.sub(b"", line) if b"dateTime" in line else line)
    return digest.hexdigest()[:16]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command: list[object], port: int, **options: object) -> Iterator[str]:
    """A server's address, once it answers."""
    address = f"http://127.0.0.1:{port}/"
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL, **options) as server:
        try:
            while server.poll() is None:
                with suppress(requests.ConnectionError):
                    requests.get(address + "healthz", timeout=60)
                    break
                time.sleep(0.1)
            else:
                raise RuntimeError(f"{command[0]} did not start")
            yield address
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(10)
            server.kill()


def uncached_service(store: object):
    port, settings = free_port(), ("--set", "cache_mb=0", "--set", "query_seconds=600")
    return running([REDOLENT, "serve", "--store", store, "--port", port, *settings], port)
