"""The tales once and ten times over, with every layer. Given a folder, it keeps its stores."""

import shutil
import sys
import tempfile
from pathlib import Path

from measuring import whole_process
from pages import time_pages

from redolent.datasets import prose, public_data


def main(folder: Path) -> None:
    tales = prose.tale_files(public_data())
    shelves = [folder / f"shelf{number}" for number in range(10)]
    for shelf in shelves:
        shelf.mkdir(parents=True)
        for tale in tales:
            shutil.copy(tale, shelf)
    once, _ = whole_process("ingest", shelves[0], "--store", folder / "once")
    seconds, megabytes = whole_process("ingest", *shelves, "--store", folder / "ten")
    print(f"the tales                   {once:.0f} s")
    print(f"ten times                   {seconds:.0f} s, {10 * once / seconds:.0%} of the speed")
    print(f"peak memory                 {megabytes:,.0f} MB")
    more, _ = whole_process("ingest", tales[0], "--store", folder / "ten", "--collection", "more")
    print(f"one more document           {more:.1f} s")
    time_pages(folder / "ten", "khm001")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(*sys.argv[1:2] or [scratch]))
