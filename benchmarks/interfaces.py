"""Each feature's time through each interface, on some texts. Usage: interfaces.py TEXTS STORE

The store is made anew, and kept.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

import requests
from measuring import seconds_of, uncached_service, whole_process
from pages import time_pages

import redolent

PARAGRAPH = (
    "The kitchen smelt of new bread, and the child laughed for joy. Outside, the wolf waited by"
    " the mill. Nobody had been kind to him, and the bitter smoke of the village made him sad."
)
QUERIES = ("documents", "top-documents", "emotion-timeline", "smell-sources", "top-concepts")


def show(name: str, seconds: float, megabytes: float = 0) -> None:
    print(f"{name:<36}{seconds:9.3f} s" + f"{megabytes:7,.0f} MB" * bool(megabytes), flush=True)


def main(texts: str, store: str, scratch: Path) -> None:
    def command(name: str, *arguments: object) -> None:
        show(f"command: {name}", *whole_process(*arguments))

    def warm(name: str, *call: object) -> None:
        show(name, median(seconds_of(*call) for _ in range(3)))

    (paragraph := scratch / "paragraph.txt").write_text(PARAGRAPH, "utf-8")
    (sheet := scratch / "sheet.csv").write_text("label,parent\nBirch tar,Tar\n", "utf-8")
    at = ("--store", store)
    command("ingest", "ingest", texts, *at)
    command("ingest, unchanged", "ingest", texts, *at)
    command("ingest a paragraph", "ingest", paragraph, *at)
    command("remove it", "remove", paragraph.name, *at)
    command("annotate a paragraph", "annotate", paragraph)
    command("status", "status", *at)
    command("query documents", "query", "documents", *at)
    command("vocab add", "vocab", "add", sheet, *at)
    command("export --out", "export", "--out", scratch / "deposit", *at)
    command("backup", "backup", scratch / "backup.zip", *at)
    warm("Python: annotate a paragraph", redolent.annotate_text, PARAGRAPH)
    with redolent.KnowledgeGraph(store) as kg, uncached_service(store) as root:

        def ask(path: str, body: str | None = None) -> None:
            requests.request("POST" if body else "GET", root + path, data=body).raise_for_status()

        warm("HTTP: annotate a paragraph", ask, "api/annotate", PARAGRAPH)
        warm("Python: recommend", lambda: kg.recommend(moods="sad"))
        for name in QUERIES:
            warm(f"Python: {name}", kg.query, name)
            warm(f"HTTP: {name}", ask, f"api/queries/{name}")
    time_pages(store, "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(*sys.argv[1:], Path(folder))
