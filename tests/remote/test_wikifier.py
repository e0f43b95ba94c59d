import re
import time

import pytest

from redolent import InputError, Options, RemoteError
from redolent.graph.terms import PROLOGUE

KEY = "k3y" * 10
WIKIFIER = Options(layers=["concepts"], linker="wikifier")


def annotation(title, words, text, **more):
    support = [
        {"chFrom": float(m.start()), "chTo": m.end() - 1, "pMentionGivenSurface": 0.5}
        for m in re.finditer(words, text)
    ]
    return {"title": title, "lang": "en", "pageRank": 0.1, "support": support, **more}


def wikifier(_, form):
    text = form["text"]
    return {
        "annotations": [
            annotation("York", "York", text, pageRank=0.01),
            annotation("New York City", "New York", text, wikiDataItemId="Q60"),
            annotation('Rosa "<x>"', "rose", text, lang="es"),
        ]
    }


@pytest.fixture(autouse=True)
def key(monkeypatch, service):
    monkeypatch.setenv("REDOLENT_WIKIFIER_KEY", KEY)
    service.answer = wikifier


def test_links_have_exact_spans_across_pieces_and_are_cached(kg, service, write, tmp_path):
    text = "😀 She saw a rose in New York, and was glad of it. " * 900 + "la " * 9000 + "New York"
    assert not kg.ingest(write("t/a.txt", text), WIKIFIER, collection="one").errors
    assert max(len(form["text"]) for _, form, _ in service.calls) <= 20_000 < len(text) / 3
    spans = "SELECT * { ?m itsrdf:taIdentRef ?c ; rdl:mentionIn/nif:beginIndex ?at }"
    rows = kg.select(PROLOGUE + spans).rows
    assert len(rows) == 1801
    for row in rows:
        row["a"], row["b"] = (row["at"] + int(n) for n in row["m"].rpartition("/")[2].split("-"))
    assert {(row["c"], text[row["a"] : row["b"]]) for row in rows} == {
        ("http://www.wikidata.org/entity/Q60", "New York"),
        ("https://es.wikipedia.org/wiki/Rosa_%22%3Cx%3E%22", "rose"),
    }
    calls = len(service.calls)
    kg.ingest(write("t/a.txt", text), WIKIFIER, collection="two")
    assert len(service.calls) == calls
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]


def test_nothing_is_sent_unless_asked_and_a_key_is_needed(kg, service, write, monkeypatch):
    kg.ingest(write("t/a.txt", "A rose."))
    monkeypatch.delenv("REDOLENT_WIKIFIER_KEY")
    with pytest.raises(InputError, match="REDOLENT_WIKIFIER_KEY"):
        kg.ingest(write("t/a.txt", "A rose."), WIKIFIER)
    assert not service.calls


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: (503, {}, b""), "failed 3 times: it answers 503"),
        (lambda: (429, {"Retry-After": 86400}, b""), "wait 86400 s"),
        (lambda: (307, {"Location": "/elsewhere"}, b""), "status 307"),
        (lambda: b"<html>", "specification"),
        (lambda: [], "specification"),
        (lambda: {"annotations": [annotation("A", "x", "a" * 99 + "x")]}, "specification"),
        (
            lambda: {"annotations": [annotation("A", "A", "A", wikiDataItemId="Q1> .")]},
            "specification",
        ),
        (lambda: {"error": f"bad key {KEY}"}, "bad key …"),
        (lambda: time.sleep(1.2), "remote_seconds"),
    ],
)
def test_a_failure_is_named_and_changes_nothing(kg, service, write, answer, cause):
    kg.ingest(write("t/a.txt", "A rose."), WIKIFIER)
    version = kg.status().version
    service.answer = lambda path, form: answer() if "lily" in form["text"] else wikifier(path, form)
    write("t/b.txt", "Another rose.")
    with pytest.raises(RemoteError, match=cause) as caught:
        kg.ingest(write("t/c.txt", "A lily.").parent, WIKIFIER)
    assert KEY not in str(caught.value)
    assert kg.status().version == version
