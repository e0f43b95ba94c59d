"""Sorting more lines than memory holds."""

import heapq
from contextlib import ExitStack
from io import BytesIO
from itertools import islice
from tempfile import TemporaryFile
from typing import IO

from redolent.settings import MEGABYTE

_RUN_BYTES = 96 * MEGABYTE
_LINES_A_WRITE = 10_000


class LineSorter(ExitStack):
    """A file to write lines to, in any pieces. The order is of their bytes, as in LC_ALL=C sort."""

    def __init__(self) -> None:
        super().__init__()
        self._unsorted = BytesIO()
        self._runs: list[IO[bytes]] = []

    def write(self, piece: bytes) -> int:
        self._unsorted.write(piece)
        if self._unsorted.tell() > _RUN_BYTES:
            run = self.enter_context(TemporaryFile(buffering=MEGABYTE))  # noqa: SIM115
            run.writelines(self._take_whole_lines())
            run.seek(0)
            self._runs.append(run)
        return len(piece)

    def flush(self) -> None:
        """Serialisers call this."""

    def write_to(self, file: IO[bytes]) -> None:
        lines = heapq.merge(*self._runs, self._take_whole_lines())
        while some := b"".join(islice(lines, _LINES_A_WRITE)):
            file.write(some)

    def _take_whole_lines(self) -> list[bytes]:
        self._unsorted.seek(0)
        lines, self._unsorted = self._unsorted.readlines(), BytesIO()
        if lines and not lines[-1].endswith(b"\n"):
            self._unsorted.write(lines.pop())
        return sorted(lines)
