"""The parent's handle on one worker process."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import psutil

from redolent.query.jobs import Job


class WorkerProcess:
    def __init__(self, store: Path, allowed: tuple[str, ...]) -> None:
        self._process = subprocess.Popen(
            # -P keeps modules in the user's current folder from being imported.
            [sys.executable, "-P", "-m", "redolent.query.worker", str(store), *allowed],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name != "REDOLENT_TOKEN"},
        )
        self._replies: SimpleQueue[dict[str, Any]] = SimpleQueue()
        self.ready = threading.Event()
        self.reusable = True
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            lines.readline()
            self.ready.set()
            for line in lines:
                with suppress(ValueError):  # A killed worker can leave half a line.
                    self._replies.put(json.loads(line))
        self.reusable = False
        self._replies.put({"died": True})

    @property
    def alive(self) -> bool:
        return self.reusable and self._process.poll() is None

    def send(self, job: Job, out: Path) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has died, the reply says so.
            self._process.stdin.write(json.dumps([vars(job), str(out)]).encode() + b"\n")
            self._process.stdin.flush()

    def reply(self, wait: float) -> dict[str, Any] | None:
        try:
            return self._replies.get(timeout=wait)
        except Empty:
            return None

    def give_way(self) -> None:
        """Run only when the processor is free. That cannot be undone."""
        if self.reusable:
            self.reusable = False
            with suppress(psutil.Error):
                psutil.Process(self._process.pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 15))

    def memory(self) -> int:
        try:
            return int(psutil.Process(self._process.pid).memory_info().rss)
        except psutil.Error:
            return 0

    def kill(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
