"""Against a real SPARQL engine over a few made-up facts, in the shape of Wikidata's."""

import pytest
from pyoxigraph import QueryResultsFormat, RdfFormat, Store

from redolent import RemoteError
from redolent.graph.terms import PROLOGUE
from redolent.query.canned import canned_query
from redolent.remote import calls, wikidata

FACTS = """PREFIX schema: <http://schema.org/>
wd:Q34687 rdfs:label "rose"@en, "rosa"@es, "Rose"@de ; schema:description "a plant"@en ;
  wdt:P31 wd:Q900001, <http://www.wikidata.org/.well-known/genid/1> .
<https://en.wikipedia.org/wiki/Rose> schema:about wd:Q34687 ; schema:name "Rose"@en ;
  schema:isPartOf <https://en.wikipedia.org/> .
wd:Q900001 rdfs:label "kind of plant"@en ; wdt:P279 wd:Q900003 .
wd:Q900002 rdfs:label "king"@en ;
  wdt:P625 "Point(1 2)"^^<http://www.opengis.net/ont/geosparql#wktLiteral> .
"""


@pytest.fixture(autouse=True)
def ready(service, kg, write):
    store = Store()
    store.load(PROLOGUE + FACTS, RdfFormat.TURTLE)

    def answer(path, form):
        if path == "/sparql":
            return store.query(form["query"]).serialize(format=QueryResultsFormat.JSON)
        assert (form["action"], form["sites"], form["titles"]) == (
            "wbgetentities",
            "enwiki",
            "King|Toad",
        )
        king = {"id": "Q900002", "sitelinks": {"enwiki": {"site": "enwiki", "title": "King"}}}
        return {"entities": {"Q900002": king, "-1": {"title": "Toad", "missing": ""}}, "success": 1}

    service.answer = answer
    kg.ingest(write("t/a.txt", "The king gave a rose to the toad."))


def test_facts_arrive_in_a_graph_of_their_own(kg, service):
    kg.enrich()
    asked = """ASK { GRAPH <http://127.0.0.1:8000/enrichment/wikidata> {
      wd:Q34687 rdfs:label "rose"@en, "rosa"@es ; schema:description "a plant"@en ;
        wdt:P31/rdfs:label "kind of plant"@en ; ^schema:about/schema:name "Rose"@en .
      <https://en.wikipedia.org/wiki/King> schema:about/wdt:P625 ?point } }"""
    assert kg.select(PROLOGUE + asked).rows == [{"answer": True}]
    assert all(
        "Redolent/" in h["User-Agent"] and "tests@" in h["User-Agent"] for *_, h in service.calls
    )
    version, count = kg.status().version, len(service.calls)
    kg.enrich()
    assert (kg.status().version, len(service.calls)) == (version, count)


def test_it_waits_as_told_changes_nothing_on_failure_and_resumes(kg, service, monkeypatch):
    waits, good, version = [], service.answer, kg.status().version
    monkeypatch.setattr(calls, "sleep", waits.append)
    monkeypatch.setattr(wikidata, "_ITEMS_A_QUERY", 1)
    busy = (429, {"Retry-After": 7}, b"")
    service.answer = lambda path, form: (
        busy if "Q900002" in form.get("query", "") else good(path, form)
    )
    with pytest.raises(RemoteError, match="answers 429"):
        kg.enrich()
    assert (waits, kg.status().version) == ([7, 7], version)
    service.answer = good
    service.calls.clear()
    kg.enrich()
    assert len(service.calls) == 1


@pytest.mark.parametrize("path", ["/api", "/sparql"])
@pytest.mark.parametrize(
    "nonsense",
    [
        b"<html>",
        {"entities": {}, "results": {"bindings": {}}},
        {"results": {"bindings": [{}]}},
        (404, {}, b""),
        (500, {}, b""),
    ],
)
def test_nonsense_is_an_error(kg, service, path, nonsense):
    good, version = service.answer, kg.status().version
    service.answer = lambda called, form: nonsense if called == path else good(called, form)
    with pytest.raises(RemoteError):
        kg.enrich()
    assert kg.status().version == version


def test_the_recorded_replies_are_understood(kg, service, public_data):
    replies = public_data / "linking/wikidata-api"
    client = wikidata.Wikidata(kg.settings, True, lambda *_: None)
    adams, good = "https://en.wikipedia.org/wiki/Douglas_Adams", service.answer
    for name, found in (("Douglas-Adams", 1), ("1234567890-missing", 0), ("bogus", None)):
        reply = (replies / f"wbgetentities-{name}.json").read_bytes()
        service.answer = lambda path, form, reply=reply: (
            reply if path == "/api" else good(path, form)
        )
        if found is None:
            with pytest.raises(RemoteError, match="no-such-entity"):
                client.triples([adams])
        else:
            assert len(client.triples([adams])) == found


def test_the_canned_join(kg, service):
    query = canned_query("concepts-in-wikidata").bind({"class": "wd:Q900003"})
    rows = kg.select(query.replace("https://query.wikidata.org/", service.url)).rows
    assert [(row["label"], row["mentions"]) for row in rows] == [("Rose", 1)]


def test_withholding_a_text_takes_its_facts_away(kg, write):
    kg.enrich()
    kg.ingest(write("open/a.txt", "They saw the king."))
    kg.set_rights("t", withhold_text=True)
    labels = "SELECT ?label { GRAPH <http://127.0.0.1:8000/enrichment/wikidata> { ?s rdfs:label ?label } }"
    assert kg.select(PROLOGUE + labels).rows == [{"label": "king"}]
