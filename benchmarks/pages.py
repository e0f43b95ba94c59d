"""The pages' times over loopback, given a store and the title of a document to read."""

import subprocess
import sys
import time
from html import unescape
from re import findall
from statistics import median

import requests
from measuring import REDOLENT

ROOT = "http://127.0.0.1:8799/"
FILTERS = (
    "object=garden concept=Death emotion=joy emotion=sadness keyword=wolf title=Frog mood=dark"
)


def timed(path: str) -> tuple[float, str]:
    start = time.perf_counter()
    answer = requests.get(ROOT + path, timeout=600)
    answer.raise_for_status()
    return 1000 * (time.perf_counter() - start), answer.text


if __name__ == "__main__":
    with subprocess.Popen([REDOLENT, "serve", "--store", sys.argv[1], "--port", "8799"]) as server:
        try:
            time.sleep(3)
            print(f"first page, with the index  {timed('')[0]:,.0f} ms")
            times = [timed(f"?{each}")[0] for each in FILTERS.split()]
            print(f"a new filter                {median(times):.0f} ms, at worst {max(times):.0f}")
            print(f"a search                    {timed('api/search?q=sweet+smell')[0]:.0f} ms")
            for link in findall(
                r'href="[^"]*/(read\?[^"]*)"', timed(f"documents?title={sys.argv[2]}")[1]
            )[:1]:
                print(f"the reader                  {timed(unescape(link))[0]:.0f} ms")
        finally:
            server.terminate()
