"""The concepts layer by JSI's Wikifier, the paper's service. This sends the text away."""

import os
import re
import threading
from bisect import bisect
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, quote_plus

from redolent.concepts.links import Link
from redolent.corpus.document import Document
from redolent.corpus.sentences import Span
from redolent.errors import InputError, RemoteError
from redolent.graph.terms import tidy
from redolent.layers.base import Analysis, Layer
from redolent.remote.cache import Cache
from redolent.remote.calls import patiently, post_form
from redolent.settings import Settings

KEY_VARIABLE = "REDOLENT_WIKIFIER_KEY"
_MOST_CHARACTERS = 20_000
_FORM = {
    "secondaryAnnotLanguage": "en",
    "support": "true",
    "ranges": "false",
    "includeCosines": "false",
    "wikiDataClasses": "false",
    "wikiDataClassIds": "false",
    # Without these it links nearly every word.
    "pageRankSqThreshold": "0.8",
    "applyPageRankSqThreshold": "true",
    "nTopDfValuesToIgnore": "200",
}


class Wikifier:
    def __init__(self, settings: Settings) -> None:
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not self._key:
            raise InputError(f"--linker wikifier needs a key from wikifier.org in {KEY_VARIABLE}")
        self._settings, self._cache = settings, Cache(settings, f"{settings.wikifier_url} {_FORM}")
        self._echo = "|".join(re.escape(f(self._key)) for f in (str, quote, quote_plus))
        self._turn = threading.Lock()
        self._failure: RemoteError | None = None
        self.layer = Layer(
            None, revision=1, model=None, run=self._run, resources=lambda: "wikifier"
        )

    def _run(self, analysis: Analysis) -> list[list[Link]]:
        document = analysis.document
        starts = [start for start, _ in document.sentences]
        found: list[list[Link]] = [[] for _ in starts]
        ranks: dict[str, float] = {}
        for start, end in _pieces(document):
            links = self._links(document.text[start:end], document.language)
            for title, rank in {link["title"]: link["rank"] for link in links}.items():
                ranks[title] = ranks.get(title, 0) + rank * (end - start) / len(document.text)
            for link in links:
                placed = link | {"start": start + link["start"], "end": start + link["end"]}
                index = bisect(starts, placed["start"]) - 1
                if index >= 0 and placed["end"] <= document.sentences[index][1]:
                    found[index].append(placed)
        return [[link | {"rank": round(ranks[link["title"]], 8)} for link in own] for own in found]

    def _links(self, text: str, language: str) -> list[Link]:
        form = {
            **_FORM,
            "userKey": self._key,
            "text": text,
            "lang": language.replace("und", "auto"),
        }

        def call() -> list[Link]:
            answer = post_form("Wikifier", self._settings.wikifier_url, form, self._settings)
            if "error" in answer:
                reason = re.sub(self._echo, "…", str(answer["error"]))[:200]
                raise RemoteError(f"Wikifier refused the request: {reason}")
            has_key = re.search(self._echo, str(answer["annotations"])) and self._key not in text
            if has_key or not isinstance(answer["annotations"], list):
                raise ValueError("no list of annotations")
            return _best([link for each in answer["annotations"] for link in _parsed(each, text)])

        key = f"{language} {text}"
        # One request at a time; once one has failed for good, the others do not try.
        with self._turn:
            if self._failure:
                raise self._failure
            if not (known := self._cache.get(key)):
                try:
                    known = {key: patiently("Wikifier", self._settings, call)}
                except RemoteError as error:
                    self._failure = error
                    raise
                self._cache.put(known)
        return list(known[key])


def _pieces(document: Document) -> Iterator[Span]:
    """As many whole sentences as fit in a request; one that does not is cut between words."""
    start = reached = document.sentences[0][0]
    for first, end in document.sentences:
        if end - start > _MOST_CHARACTERS and reached > start:
            yield start, reached
            start = first
        while end - start > _MOST_CHARACTERS:
            limit = start + _MOST_CHARACTERS
            cut = document.text.rfind(" ", start + 1, limit) + 1 or limit
            yield start, cut
            start = cut
        reached = end
    yield start, reached


def _parsed(annotation: dict[str, Any], text: str) -> Iterator[tuple[float, Link]]:
    english = annotation.get("secTitle") if annotation.get("secLang") == "en" else None
    title, wiki = (
        tidy(english or annotation["title"]),
        "en" if english else annotation.get("lang", "en"),
    )
    qid, rank = annotation.get("wikiDataItemId") or None, float(annotation["pageRank"])
    is_sound = title and re.fullmatch(r"[a-z]{2,12}(-[a-z]+)*", wiki) and 0 <= rank <= 1
    if not is_sound or (qid and not re.fullmatch(r"Q[1-9]\d*", qid)):
        raise ValueError(annotation)
    for support in annotation["support"]:
        # Its end is the last character.
        start, end = int(support["chFrom"]), int(support["chTo"]) + 1
        score = float(support.get("pMentionGivenSurface", 1))
        if not (0 <= start < end <= len(text) and 0 <= score <= 1):
            raise ValueError(support)
        link = {"start": start, "end": end, "qid": qid, "title": title, "score": round(score, 2)}
        yield score * rank, link | {"rank": rank} | ({} if wiki == "en" else {"wiki": wiki})


def _best(candidates: list[tuple[float, Link]]) -> list[Link]:
    """Where links overlap, the one with the most weight."""
    taken: set[int] = set()
    links = []
    for _, link in sorted(
        candidates, key=lambda pair: (-pair[0], pair[1]["start"] - pair[1]["end"])
    ):
        if taken.isdisjoint(covered := range(link["start"], link["end"])):
            taken.update(covered)
            links.append(link)
    return sorted(links, key=lambda link: link["start"])
