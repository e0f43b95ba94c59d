"""A fixed number of places in which queries run, and a bounded queue for them."""

import threading
from collections.abc import Callable

from redolent.settings import Settings

_CHECK_SECONDS = 0.1


class Lanes:
    def __init__(self, count: int, settings: Settings, newest_first: bool = False) -> None:
        self._free, self._settings = count, settings
        self._next = -1 if newest_first else 0
        self._waiting: list[threading.Event] = []
        self._lock = threading.Lock()

    def try_enter(self) -> bool:
        with self._lock:
            return self._take()

    def _take(self) -> bool:
        taken = self._free > 0
        self._free -= taken
        return taken

    def enter(self, check: Callable[[], None]) -> None:
        """Wait for a lane, for as long as `check` does not raise."""
        turn = threading.Event()
        with self._lock:
            if self._take():
                return
            if len(self._waiting) >= self._settings.queue_length:
                raise self._settings.exceeded("queue_length", "too many queries are waiting", 503)
            self._waiting.append(turn)
        try:
            while not turn.wait(_CHECK_SECONDS):
                check()
        except BaseException:
            with self._lock:
                if turn in self._waiting:
                    self._waiting.remove(turn)
            if turn.is_set():  # The lane came just as we gave up.
                self.leave()
            raise

    def leave(self) -> None:
        with self._lock:
            if self._waiting:
                self._waiting.pop(self._next).set()
            else:
                self._free += 1
