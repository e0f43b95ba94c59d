"""Whether ingest grows in proportion: one unbroken text, and many tiny files, at two sizes each."""

import tempfile
from itertools import cycle, islice
from pathlib import Path

from measuring import whole_process

from redolent.datasets import prose, public_data


def unbroken_text(folder: Path, sentences: list[str], characters: int) -> None:
    text = " ".join(sentences)
    (folder / "a.txt").write_text((text * (characters // len(text) + 1))[:characters], "utf-8")


def tiny_files(folder: Path, sentences: list[str], files: int) -> None:
    lines = cycle(sentences)
    for number in range(files):
        (folder / f"{number}.txt").write_text("\n".join(islice(lines, 2)), "utf-8")


def main() -> None:
    tales = prose.tale_files(public_data())
    sentences = [
        " ".join(s.split()) for file in tales for s in prose.sentences_of(file.read_text("utf-8"))
    ]
    for make, size in ((unbroken_text, 2_000_000), (tiny_files, 2_000)):
        runs = []
        for times in (1, 10):
            with tempfile.TemporaryDirectory() as texts, tempfile.TemporaryDirectory() as store:
                make(Path(texts), sentences, size * times)
                runs.append(whole_process("ingest", texts, "--store", store))
        (seconds, memory), (more_seconds, more_memory) = runs
        print(
            f"{make.__name__}, {size:,} to {10 * size:,}: "
            f"time x{more_seconds / seconds:.1f} ({more_seconds:.0f} s), "
            f"memory x{more_memory / memory:.1f} ({more_memory:,.0f} MB)",
            flush=True,
        )


if __name__ == "__main__":
    main()
