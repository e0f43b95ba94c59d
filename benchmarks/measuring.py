"""Timing a command from outside."""

import subprocess
import sys
import time
from pathlib import Path

import psutil

REDOLENT = str(Path(sys.executable).with_name("redolent"))


def whole_process(*arguments: object) -> tuple[float, float]:
    """Seconds, and peak resident megabytes."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([REDOLENT, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        sys.exit(f"redolent {arguments[0]} failed")
    return time.perf_counter() - start, peak / 2**20
