import csv
import html
import io
import re

import pytest
import requests

from redolent import KnowledgeGraph, Options
from redolent.tracker.index import Index
from redolent.tracker.panels import PANELS
from redolent.tracker.selection import Selection

HOSTILE = "<script>alert(1)</script>\"'><b id=x>"


def panel(url, name, filters):
    text = requests.get(url + "panel", {"panel": name, "format": "csv", **filters}).text
    page = requests.get(url + "panel", {"panel": name, **filters}).text
    return list(csv.DictReader(io.StringIO(text))), html.unescape(
        re.search(r"(?s)Query\">(.*)</textarea>", page)[1]
    )


@pytest.mark.parametrize("name", [name for name in PANELS if name != "terms"])
@pytest.mark.parametrize(
    "filters",
    [{}, {"object": "Flora"}, {"concept": "Wolf"}, {"emotion": "joy", "collection": "samples"}, {"keyword": "smelling", "period": "1850"}],
    ids=str,
)  # fmt: skip
def test_a_panel_has_the_numbers_of_its_sparql(url, sample_store, name, filters):
    shown, query = panel(url, name, filters)
    with KnowledgeGraph(sample_store) as kg:
        rows = kg.select(query).rows
    if name == "top":
        rows = [r for r in rows if r in [o for o in rows if o["emotion"] == r["emotion"]][:3]]
    assert len(shown) == len(rows) and (rows or filters)
    for ours, theirs in zip(shown, rows, strict=True):
        for column, value in theirs.items():
            assert ours[column] == value or float(ours[column]) == pytest.approx(value)


def test_search_stems_and_keeps_phrases(kg, write, serve):
    kg.ingest(
        write("t/a.txt", "😀 The wolves were running home. Home she ran, running."),
        Options(language="en"),
    )
    address = serve(kg.path) + "api/search"

    def found(words):
        results = requests.get(address, {"q": words}).json()["results"]
        return sorted(r["text"][m["start"] : m["end"]] for r in results for m in r["matches"])

    assert found("runs") == ["running", "running"]
    assert found('"run home"') == ["running home"]
    assert found('NEAR( * OR "') == []
    kg.ingest(write("t/a.txt", "She runs."), Options(language="en"))
    assert found("running") == ["runs"]
    kg.set_rights("t", withhold_text=True)
    assert found("running") == []


def test_markup_stays_text_and_withheld_text_stays_hidden(kg, write, serve):
    table = write("m.tsv", f"file\ttitle\tgenre\tlanguage\na.txt\t{HOSTILE}\t{HOSTILE}\ten\n")
    kg.ingest(write("t/a.txt", f"The parlour smelt of roses {HOSTILE}."), metadata=table)
    url = serve(kg.path)
    path = "document/" + kg.query("documents").rows[0]["work"].partition("document/")[2]
    pages = ["", "documents", "search?offset=0", f"read?path={path}", f"sentence?path={path}", path]
    pages += ["concept?iri=http://data.odeuropa.eu/vocabulary/olfactory-objects/138"]

    def read(page, **more):
        answer = requests.get(url + page, more, headers={"Accept": "text/html"})
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        return answer.text

    texts = [read(page) for page in pages]
    assert all("&lt;script" in text for text in texts)
    texts += [
        read(p, q=HOSTILE, keyword=HOSTILE, genre=HOSTILE, iri=HOSTILE)
        for p in ("", "search", "vocabulary", "concept")
    ]
    texts.append(requests.post(url + "annotate", {"text": HOSTILE}).text)
    assert not any("<script" in text or "<b id" in text for text in texts)
    kg.set_rights("t", withhold_text=True)
    assert not any("parlour" in read(page).lower() for page in pages)


def test_a_restart_reads_only_what_changed(store, write, monkeypatch):
    def start():
        with Index(store).current() as index:
            chosen = Selection(index, {"keyword": "wolf"})
            return {name: panel.rows(chosen) for name, panel in PANELS.items()}

    monkeypatch.setattr("redolent.tracker.index._WORTH_SAVING_SECONDS", 0)
    kg, read, add = KnowledgeGraph(store), [], Index._add
    start()
    kg.ingest(write("more/a.txt", "The wolf smelt the roses, and he was glad of them."))
    monkeypatch.setattr(Index, "_add", lambda *given: read.append(given[1].key.id) or add(*given))
    resumed = start()
    assert read == ["a.txt"]
    (store / "index.sqlite").write_text("damaged")
    assert start() == resumed and len(read) == 1 + 13
    kg.remove("a.txt")
    assert not (store / "index.sqlite").exists()


def test_forms_need_the_token(store, serve):
    url = serve(store, token="secret")
    concept = {"label": "birch tar", "parent": "Tar", "by": "A", "add": 1}
    assert requests.post(url + "vocabulary", concept | {"token": "wrong"}).status_code == 403
    assert "is added" in requests.post(url + "vocabulary", concept | {"token": "secret"}).text
    kg = KnowledgeGraph(store)
    path = kg.vocab.search("birch tar").rows[0]["concept"].partition(":8000/")[2]
    assert "Under:" in requests.get(url + path, headers={"Accept": "text/html"}).text


def test_a_report_is_shown_until_its_texts_change(store, serve):
    kg, url = KnowledgeGraph(store), serve(store)
    kg.study("moods")
    link = re.search(r'href="([^"]*report=[^"]*)"', requests.get(url + "studies").text)[1]
    assert "<h1>Moods" in requests.get(link).text
    kg.set_rights("samples", withhold_text=True)
    assert requests.get(link).status_code == 404
