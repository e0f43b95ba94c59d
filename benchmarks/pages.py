"""The pages' times over loopback, given a store and the title of a document to read."""

import sys
from html import unescape
from pathlib import Path
from re import findall
from statistics import median

import requests
from measuring import seconds_of, uncached_service

from redolent.store.catalogue import SAVED_INDEX

FILTERS = (
    "object=garden concept=Death emotion=joy emotion=sadness keyword=wolf title=Frog mood=dark"
)


def time_pages(store: str | Path, title: str) -> None:
    Path(store, SAVED_INDEX).unlink(missing_ok=True)
    with uncached_service(store) as root:
        print(f"first page, with the index  {seconds_of(requests.get, root):.1f} s")
    with uncached_service(store) as root:

        def get(path: str) -> str:
            answer = requests.get(root + path, timeout=600)
            answer.raise_for_status()
            return answer.text

        def timed(path: str) -> float:
            return 1000 * seconds_of(get, path)

        print(f"first page after a restart  {timed(''):,.0f} ms")
        print(f"every document              {timed('?period=none'):,.0f} ms")
        times = [timed(f"?{each}") for each in FILTERS.split()]
        print(f"a new filter                {median(times):.0f} ms, at worst {max(times):.0f}")
        print(f"a search                    {timed('api/search?q=sweet+smell'):.0f} ms")
        for link in findall(r'href="[^"]*/(read\?[^"]*)"', get(f"documents?title={title}"))[:1]:
            print(f"the reader                  {timed(unescape(link)):.0f} ms")


if __name__ == "__main__":
    time_pages(*sys.argv[1:])
