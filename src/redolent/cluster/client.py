"""Sending records to a cluster in batches, and waiting for their layers."""

import logging
import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

import dask
from distributed import Client, KilledWorker
from distributed.comm.addressing import resolve_address

from redolent.annotation import Options
from redolent.cluster.local import local_cluster
from redolent.cluster.parcel import annotate_batch, labelled, pack
from redolent.errors import RedolentError, RemoteError
from redolent.graph.record import Record
from redolent.layers.encoder import usable_cores
from redolent.lookahead import ahead
from redolent.settings import Settings

_CHARACTERS_A_BATCH = 50_000
_DOCUMENTS_A_BATCH = 100
_POLL_SECONDS = 1.0
_CONFIG = {
    "distributed.admin.large-graph-warning-threshold": "1 TB",  # A user's model is in the graph.
    "distributed.worker.profile.enabled": False,
}


def annotate_on_cluster(records: Iterable[Record], options: Options) -> Iterator[Record]:
    with ExitStack() as stack:
        stack.enter_context(dask.config.set(_CONFIG))
        cluster = _Cluster(options, stack)
        for batch in ahead(cluster.submit, _batches(records), cluster.lanes):
            yield from batch


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch, size = [], 0
    for record in records:
        batch.append(record)
        size += len(record.document.text)
        if size >= _CHARACTERS_A_BATCH or len(batch) == _DOCUMENTS_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Cluster:
    def __init__(self, options: Options, stack: ExitStack) -> None:
        self._annotator = options.annotator
        self._patience = (options.settings or Settings.load()).remote_seconds
        address, security = options.scheduler, None
        self._name = f"the cluster at {address}" if address else "the workers"
        if not address:
            workers = options.workers or 1
            threads = max(usable_cores() // workers, 1)
            address, security = stack.enter_context(local_cluster(workers, threads))
        # Dask logs, with tracebacks, the failures that we report in a line.
        log = logging.getLogger("distributed")
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL)
        try:
            resolve_address(address)  # A client that fails on this takes 20 s to close.
            self._client: Any = Client(
                address, timeout=min(self._patience, 10), security=security, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise RemoteError(f"cannot reach {self._name}: {error}") from error
        stack.callback(self._client.close)
        self._parcel = self._client.submit(labelled, pack(options), pure=False)
        self._threads, self._counted = 0, -_POLL_SECONDS

    def lanes(self) -> int:
        """Workers come and go, so they are counted again as we work."""
        if time.monotonic() - self._counted > _POLL_SECONDS:
            self._threads = self._checked(lambda: sum(self._client.nthreads().values()))
            self._counted = time.monotonic()
        return 2 * self._threads

    def submit(self, batch: list[Record]) -> Callable[[], list[Record]]:
        # As bytes, since Dask would search every sentence of a list for tasks.
        work = pickle.dumps([(record.document, record.layers) for record in batch])
        future = self._checked(
            lambda: self._client.submit(annotate_batch, self._parcel, work, pure=False)
        )

        def result() -> list[Record]:
            found = pickle.loads(self._checked(lambda: self._wait(future, batch)))
            # What is still due is what the workers leave to us.
            return [
                replace(record, layers=self._annotator.run(record.document, layers))
                for record, layers in zip(batch, found, strict=True)
            ]

        return result

    def _wait(self, future: Any, batch: list[Record]) -> Any:
        manned = time.monotonic()
        while time.monotonic() - manned < self._patience:
            try:
                with suppress(TimeoutError):
                    return future.result(_POLL_SECONDS)
            except KilledWorker:
                raise RemoteError(
                    f"{self._name}: each worker that was given {batch[-1].document.name} died; "
                    "it may need more memory"
                ) from None
            if self.lanes():
                manned = time.monotonic()
        raise RemoteError(
            f"{self._name}: no worker for {self._patience:g} s (setting remote_seconds)"
        )

    def _checked(self, call: Callable[[], Any]) -> Any:
        try:
            return call()
        except RedolentError:
            raise
        except Exception as error:  # Dask raises here whatever went wrong on another machine.
            raise RemoteError(f"{self._name} failed: {type(error).__name__}: {error}") from error
