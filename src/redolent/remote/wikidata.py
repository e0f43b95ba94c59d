"""What Wikidata says of our concepts: items for bare articles, and facts about items."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from urllib import error as urllib_error
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, parse
from SPARQLWrapper import JSON, POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import EndPointInternalError, SPARQLWrapperException

from redolent.concepts.links import article_iri
from redolent.errors import RemoteError
from redolent.graph.terms import PREFIXES, tidy
from redolent.progress import Progress
from redolent.remote.cache import Cache
from redolent.remote.calls import Busy, patiently, post_form, read_within, refusal, user_agent
from redolent.settings import Settings

_ITEM = re.compile(re.escape(PREFIXES["wd"]) + r"Q[1-9]\d*")
_ARTICLE = re.compile(r"https://([a-z-]+)\.wikipedia\.org/wiki/(.+)")
_TITLES_A_CALL = 50
_ITEMS_A_QUERY = 150
_PROPERTIES = {
    "label": PREFIXES["rdfs"] + "label",
    "description": PREFIXES["schema"] + "description",
    "instanceOf": PREFIXES["wdt"] + "P31",
    "subclassOf": PREFIXES["wdt"] + "P279",
    "coordinates": PREFIXES["wdt"] + "P625",
    "sameAs": PREFIXES["owl"] + "sameAs",
}
# Wikidata's own graph has schema.org under http.
_FACTS = """PREFIX owl: <http://www.w3.org/2002/07/owl#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX schema: <http://schema.org/>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
SELECT ?item ?fact ?value ?valueLabel WHERE {
  VALUES ?item { %s }
  { ?item rdfs:label ?value FILTER (LANG(?value) IN ("en", "es", "mul")) BIND ("label" AS ?fact) }
  UNION { ?item schema:description ?value FILTER (LANG(?value) IN ("en", "es"))
    BIND ("description" AS ?fact) }
  UNION { ?item wdt:P31 ?value BIND ("instanceOf" AS ?fact)
    OPTIONAL { ?value rdfs:label ?valueLabel FILTER (LANG(?valueLabel) = "en") } }
  UNION { ?item wdt:P279 ?value BIND ("subclassOf" AS ?fact)
    OPTIONAL { ?value rdfs:label ?valueLabel FILTER (LANG(?valueLabel) = "en") } }
  UNION { ?item wdt:P625 ?value BIND ("coordinates" AS ?fact) }
  UNION { ?item owl:sameAs ?value BIND ("sameAs" AS ?fact) }
  UNION { ?value schema:about ?item ; schema:isPartOf <https://en.wikipedia.org/> ;
    schema:name ?valueLabel BIND ("article" AS ?fact) }
}"""


class Wikidata:
    def __init__(self, settings: Settings, refresh: bool, progress: Progress) -> None:
        self._settings, self._refresh, self._progress = settings, refresh, progress

    def triples(self, concepts: Sequence[str]) -> list[Triple]:
        """For concepts that are Wikidata items or Wikipedia articles."""
        articles = sorted(iri for iri in concepts if _ARTICLE.fullmatch(iri))
        found = self._asked(self._settings.wikidata_api, articles, _TITLES_A_CALL, self._items)
        items = sorted({*filter(_ITEM.fullmatch, concepts), *filter(None, found.values())})
        facts = self._asked(self._settings.wikidata_sparql, items, _ITEMS_A_QUERY, self._facts)
        about = NamedNode(PREFIXES["schema"] + "about")
        return [
            *(
                Triple(NamedNode(iri), about, NamedNode(item))
                for iri, item in found.items()
                if item
            ),
            *(quad.triple for quad in parse("".join(facts.values()), RdfFormat.N_TRIPLES)),
        ]

    def _asked(
        self, url: str, keys: list[str], size: int, ask: Callable[[list[str]], dict[str, str]]
    ) -> dict[str, str]:
        """Each batch's answers are kept as they come, so a second run asks only for the rest."""
        cache = Cache(self._settings, url)
        answers = {} if self._refresh else cache.get(*keys)
        missing = [key for key in keys if key not in answers]
        for first in range(0, len(missing), size):
            batch = missing[first : first + size]
            fresh = patiently(f"Wikidata ({url})", self._settings, lambda b=batch: ask(b))  # type: ignore[misc]
            cache.put(fresh)
            answers |= fresh
            self._progress("Asking Wikidata", len(answers), len(keys))
        return answers

    def _items(self, articles: list[str]) -> dict[str, str]:
        found = dict.fromkeys(articles, "")
        names = [match.groups() for iri in articles if (match := _ARTICLE.fullmatch(iri))]
        for wiki in sorted({wiki for wiki, _ in names}):
            site = f"{wiki.replace('-', '_')}wiki"
            titles = (unquote(title).replace("_", " ") for own, title in names if own == wiki)
            form = {"action": "wbgetentities", "format": "json", "props": "sitelinks", "maxlag": 5}
            form |= {"sites": site, "sitefilter": site, "titles": "|".join(titles)}
            answer = post_form("Wikidata's API", self._settings.wikidata_api, form, self._settings)
            if "error" in answer:
                raise RemoteError(
                    f"Wikidata's API refused the request: {answer['error']['code']:.80}"
                )
            if not answer["entities"]:
                raise ValueError("neither found nor missing")
            for entity in answer["entities"].values():
                if "missing" not in entity:
                    iri = article_iri(entity["sitelinks"][site]["title"], wiki)
                    found[iri] = _item(PREFIXES["wd"] + entity["id"]).value
        return {iri: found[iri] for iri in articles}

    def _facts(self, items: list[str]) -> dict[str, str]:
        """N-Triples for each item."""
        found = dict.fromkeys(items, "")
        for row in self._select(_FACTS % " ".join(f"<{item}>" for item in items)):
            found[row["item"]["value"]] += "".join(f"{triple} .\n" for triple in _triples(row))
        # Now and then an item is deleted, but never a whole batch.
        if len(items) > 2 and not any(found.values()):
            raise ValueError("no facts at all")
        return found

    def _select(self, query: str) -> Any:
        url, seconds = self._settings.wikidata_sparql, self._settings.remote_seconds
        client = SPARQLWrapper(url, returnFormat=JSON, agent=user_agent(self._settings))
        client.setQuery(query)
        client.setMethod(POST)
        client.setOnlyConneg(True)
        client.setTimeout(max(1, round(seconds)))
        try:
            with client.query().response as response:
                return [] + json.loads(read_within(response.read1, seconds))["results"]["bindings"]
        except urllib_error.HTTPError as error:
            raise refusal(url, error.code, error.headers) from None
        except EndPointInternalError:
            raise Busy("it answers 500") from None
        except SPARQLWrapperException as error:
            raise RemoteError(f"{url} refused the request: {type(error).__name__}") from None


def _item(iri: str) -> NamedNode:
    if not _ITEM.fullmatch(iri):
        raise ValueError(iri)
    return NamedNode(iri)


def _literal(cell: dict[str, str]) -> Literal:
    datatype = NamedNode(cell["datatype"]) if "datatype" in cell else None
    return Literal(tidy(cell["value"]), language=cell.get("xml:lang"), datatype=datatype)


def _triples(row: dict[str, dict[str, str]]) -> Iterator[Triple]:
    item, fact, value = _item(row["item"]["value"]), row["fact"]["value"], row["value"]
    if fact == "article":
        article = NamedNode(value["value"])
        yield Triple(article, NamedNode(PREFIXES["schema"] + "about"), item)
        yield Triple(article, NamedNode(PREFIXES["schema"] + "name"), _literal(row["valueLabel"]))
    elif value["type"] in ("literal", "typed-literal"):
        yield Triple(item, NamedNode(_PROPERTIES[fact]), _literal(value))
    elif _ITEM.fullmatch(value["value"]):  # Not so where Wikidata says "unknown value".
        other = NamedNode(value["value"])
        yield Triple(item, NamedNode(_PROPERTIES[fact]), other)
        if "valueLabel" in row:
            yield Triple(other, NamedNode(_PROPERTIES["label"]), _literal(row["valueLabel"]))
