"""Copy queries/blocks into the queries, between '# begin NAME' and '# end', and set prefixes.

Each query must run as it is on any endpoint, so what they share is written once and copied.
"""

import re
from textwrap import indent

from redolent import assets
from redolent.graph.terms import PREFIXES

_BLOCK = re.compile(r"^( *)# begin (\w+)\n.*?^ *# end\n", re.MULTILINE | re.DOTALL)


def synced(query: str) -> str:
    def filled(block: re.Match[str]) -> str:
        shared = (assets.QUERIES / "blocks" / f"{block[2]}.sparql").read_text(encoding="utf-8")
        return indent(f"# begin {block[2]}\n{shared}# end\n", block[1])

    head, body = re.split(r"^(?:PREFIX .*\n)*\n", query, maxsplit=1, flags=re.MULTILINE)
    body = _BLOCK.sub(filled, body)
    used = [name for name in PREFIXES if re.search(rf"(?<!\w){name}:\w", body)]
    return head + "".join(f"PREFIX {name}: <{PREFIXES[name]}>\n" for name in used) + "\n" + body


if __name__ == "__main__":
    for path in assets.QUERIES.glob("*.rq"):
        path.write_text(synced(path.read_text(encoding="utf-8")), encoding="utf-8")
