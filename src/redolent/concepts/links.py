"""A link as the concepts layer records it, and the IRIs that stand for it."""

from typing import Any
from urllib.parse import quote

from redolent.graph.terms import PREFIXES

Link = dict[str, Any]
"""start, end, qid, title and score; from Wikifier also rank, and wiki if not English."""


def article_iri(title: str, wiki: str = "en") -> str:
    """Escaped as Wikidata's own sitelinks are, so that the two join."""
    path = quote(title.replace(" ", "_"), safe=";@$!*(),/:~")
    return f"https://{wiki}.wikipedia.org/wiki/{path}"


def concept_iri(link: Link) -> str:
    """The Wikidata item, or the article where no item is confirmed."""
    if link["qid"]:
        return PREFIXES["wd"] + str(link["qid"])
    return article_iri(link["title"], link.get("wiki", "en"))
