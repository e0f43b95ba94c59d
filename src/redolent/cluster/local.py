"""A cluster on this machine, in a process of its own.

There its scheduler does not wait for the client's Python, its workers do not import the user's
script again, and all of it ends when the client does, however that ends.
"""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from redolent.errors import RemoteError


@contextmanager
def local_cluster(workers: int, threads: int) -> Iterator[tuple[str, Any]]:
    """Its address, and the certificates that keep this machine's other users out."""
    command = [sys.executable, "-P", "-m", __name__, str(workers), str(threads)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True) as process:
        assert process.stdout
        try:
            started = pickle.load(process.stdout)
        except EOFError:
            raise RemoteError(f"the {workers} workers could not be started") from None
        yield started


def _run(workers: int, threads: int) -> None:
    import dask
    from distributed import LocalCluster

    # Whatever a library prints must not be taken for the address.
    to_client = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # The web pages, which no certificate guards, are left empty.
    dask.config.set({f"distributed.{part}.http.routes": [] for part in ("scheduler", "worker")})
    dask.config.set({"distributed.worker.profile.enabled": False})
    with (
        TemporaryDirectory(prefix="redolent-") as scratch,
        LocalCluster(
            n_workers=workers,
            threads_per_worker=threads,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard": False},
            security=True,
            memory_limit=None,
            local_directory=scratch,
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        pickle.dump((cluster.scheduler_address, cluster.security), to_client)
        to_client.close()
        sys.stdin.read()


if __name__ == "__main__":
    _run(*map(int, sys.argv[1:]))
