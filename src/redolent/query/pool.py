"""Runs jobs in worker processes, and kills those that pass a limit or are no longer wanted.

Every query starts in a quick lane. One that outlasts its turn there moves to one of the `workers`
slow lanes, or, if they are full, is stopped and queues for one. So no number of endless queries
can keep a small one waiting for long.
"""

import io
import itertools
import shutil
import tempfile
import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from redolent.errors import QueryError
from redolent.query.jobs import Job
from redolent.query.lanes import Lanes
from redolent.query.process import WorkerProcess
from redolent.settings import MEGABYTE, Settings

QUICK_LANES = 4
_QUICK_TURN_SECONDS = 0.25
_FULL_PRIORITY_SECONDS = 1.0
_CHECK_SECONDS = 0.02
_IN_MEMORY_BYTES = 4 * MEGABYTE


@dataclass(frozen=True)
class Result:
    """Always whole: nothing is sent on before its job has ended well."""

    media_type: str = ""
    version: str = ""
    """Of the store that answered."""
    content: bytes | Path = b""
    """A large result is a file, until it is read or discarded."""
    created: bool = False

    def open(self) -> IO[bytes]:
        return (
            io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")
        )

    def discard(self) -> None:
        if isinstance(self.content, Path):
            self.content.unlink(missing_ok=True)

    def read(self) -> bytes:
        with self.open() as file:
            content = file.read()
        self.discard()
        return content


class Pool:
    def __init__(self, store: Path, settings: Settings) -> None:
        self._store, self.settings = store.absolute(), settings
        # Newest first, so that a small query need not wait behind a burst of endless ones.
        self._quick = Lanes(QUICK_LANES, settings, newest_first=True)
        self._slow = Lanes(settings.workers, settings)
        self._idle: list[WorkerProcess] = []
        self._all: set[WorkerProcess] = set()
        self._folder = Path(tempfile.mkdtemp(prefix="redolent-"))
        self._numbers = itertools.count()
        self.close = weakref.finalize(self, _shut_down, self._all, self._folder)

    def warm_up(self, count: int) -> None:
        self._idle += [self._spawn() for _ in range(count)]

    def run(self, job: Job, cancelled: threading.Event | None = None) -> Result:
        settings = self.settings
        deadline = time.monotonic() + settings.query_seconds
        out = self._folder / str(next(self._numbers))

        def check(worker: WorkerProcess | None = None) -> None:
            if cancelled and cancelled.is_set():
                raise QueryError("the client hung up", 499)
            if job.kind == "dump":  # A dump is as large as the store, and is made only once.
                return
            if time.monotonic() > deadline:
                raise settings.exceeded("query_seconds", "the query took too long", 504)
            if worker and worker.memory() > settings.query_memory_mb * MEGABYTE:
                raise settings.exceeded("query_memory_mb", "the query needs too much memory", 422)
            check_size()

        def check_size() -> None:
            if job.kind != "dump" and _size(out) > settings.result_mb * MEGABYTE:
                raise settings.exceeded("result_mb", "the result is too large", 422)

        try:
            # A job that writes is never stopped to be run again.
            reply = None if job.writes else self._attempt(job, out, self._quick, check)
            if reply is None:
                reply = self._attempt(job, out, self._slow, check)
            assert reply is not None  # A slow lane is never given up.
            if reply.pop("died", False):
                raise QueryError(
                    "the query crashed its worker; it is too deeply nested or too long"
                )
            if "error" in reply:
                raise QueryError(reply["error"], reply["status"])
            check_size()
            result = Result(**reply, content=b"" if job.writes else out)
            return (
                result if _size(out) > _IN_MEMORY_BYTES else Result(**reply, content=result.read())
            )
        except BaseException:
            out.unlink(missing_ok=True)
            raise

    def _attempt(
        self, job: Job, out: Path, lanes: Lanes, check: Callable[..., None]
    ) -> dict[str, Any] | None:
        """The worker's reply, or None if the job had to give up its lane."""
        lanes.enter(check)
        worker, reply = None, None
        try:
            worker = self._take()
            while not worker.ready.wait(_CHECK_SECONDS):
                check()
            worker.send(job, out)
            started = time.monotonic()
            while (reply := worker.reply(_CHECK_SECONDS)) is None:
                check(worker)
                if time.monotonic() - started > _FULL_PRIORITY_SECONDS:
                    worker.give_way()
                if lanes is self._quick and time.monotonic() - started > _QUICK_TURN_SECONDS:
                    if not self._slow.try_enter():
                        return None
                    lanes.leave()
                    lanes = self._slow
            return reply
        finally:
            if (
                worker
                and reply is not None
                and worker.reusable
                and not self._is_bloated(worker, lanes)
            ):
                self._idle.append(worker)
            elif worker:
                self._retire(worker)
            lanes.leave()

    def _is_bloated(self, worker: WorkerProcess, lanes: Lanes) -> bool:
        """Memory that a large query leaves behind must not count against the next one."""
        return (
            lanes is self._slow and worker.memory() > self.settings.query_memory_mb * MEGABYTE / 4
        )

    def _take(self) -> WorkerProcess:
        while True:
            try:
                worker = self._idle.pop()
            except IndexError:
                return self._spawn()
            if worker.alive:
                return worker
            self._retire(worker)

    def _retire(self, worker: WorkerProcess) -> None:
        worker.kill()
        self._all.discard(worker)

    def _spawn(self) -> WorkerProcess:
        worker = WorkerProcess(self._store, self.settings.allow_service)
        self._all.add(worker)
        return worker


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _shut_down(workers: set[WorkerProcess], folder: Path) -> None:
    for worker in list(workers):
        worker.kill()
    shutil.rmtree(folder, ignore_errors=True)
