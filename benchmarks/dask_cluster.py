"""A Dask scheduler and workers on loopback, started as an operator would. Tests use this too."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from measuring import free_port


@contextmanager
def dask_cluster(folder: Path, workers: int) -> Iterator[tuple[str, list[subprocess.Popen]]]:
    """Its address, and the processes of its scheduler and then its workers."""
    port, dask = free_port(), [sys.executable, "-m", "dask"]
    address = f"tcp://127.0.0.1:{port}"
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", address, *private, "--no-nanny", "--nthreads", 1]
    commands = [[*dask, "scheduler", "--port", port, *private]]
    commands += [[*worker, "--local-directory", folder]] * workers
    with ExitStack() as stack:
        processes = []
        for command in commands:
            words = list(map(str, command))
            process = subprocess.Popen(words, cwd=folder, stderr=subprocess.DEVNULL)
            processes.append(stack.enter_context(process))
            stack.callback(process.kill)
        yield address, processes
