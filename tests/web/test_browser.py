"""The paper's scenarios in headless Chromium, which may reach loopback only."""

import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from redolent import KnowledgeGraph, Options
from redolent.graph.terms import PROLOGUE

AXE, YASGUI = Path(sys.prefix, "node_modules/axe-core/axe.min.js"), Path(sys.prefix, "yasgui")
TALES = "grimm/khm001 grimm/khm044 grimm/khm109 grimm/khm026 andersen/the-snowdrop andersen/the-daisy andersen/the-elf-of-the-rose andersen/the-story-of-a-mother"
QUIET = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(20_000)
        yield context.new_page()


@pytest.fixture(scope="module")
def tales(public_data, tmp_path_factory):
    with KnowledgeGraph(tmp_path_factory.mktemp("tales") / "kg") as kg:
        for name in ("grimm", "andersen"):
            files = [
                public_data / f"tales/{tale}.txt" for tale in TALES.split() if tale.startswith(name)
            ]
            options = Options(["smell", "emotion", "concepts"])
            assert not kg.ingest(files, options, metadata=public_data / f"tales/{name}.csv").errors
        yield kg


def show(page, url, label, value):
    page.goto(url)
    page.get_by_label(label).fill(value)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_tales_with_the_object_garden(page, serve, tales):
    show(page, serve(tales.path), "Olfactory object", "garden")
    query = 'SELECT DISTINCT ?w { ?c skos:prefLabel "Garden"@en . ?s schema:mentions/skos:broader* ?c . ?w crm:P165_incorporates ?s }'
    assert 0 < int(page.inner_text("#documents .big")) == len(tales.select(PROLOGUE + query)) < 8
    assert "object=garden" in page.url


def test_emotions_of_tales_with_the_concept_death(page, serve, tales):
    show(page, serve(tales.path), "Concept", "Death")
    query = 'SELECT ?e (COUNT(?w) AS ?n) { ?c rdl:title "Death" . ?t rdl:concept ?c ; rdl:topicOf ?w . ?w rdl:dominantEmotion/skos:prefLabel ?e } GROUP BY ?e'
    shown = dict(row.split() for row in page.locator("#dominant tr").all_inner_texts())
    assert shown and shown == {row["e"]: str(row["n"]) for row in tales.select(PROLOGUE + query)}


def test_terms_of_happy_against_sad_tales(page, serve, tales):
    page.goto(serve(tales.path) + "?compare=1&emotion=joy&b-emotion=sadness")
    happy, sad = (set(page.locator(f"#{side}terms li").all_inner_texts()) for side in ("", "b-"))
    assert happy and "child" in sad and not happy & sad


def test_the_frog_kings_timeline_leads_to_its_sentences(page, serve, tales):
    show(page, serve(tales.path), "Title", "Frog-King")
    page.get_by_text("The figures").click()
    expected = tales.query("emotion-timeline", document="khm001.txt").rows
    shown = [row.split() for row in page.locator("#timeline tbody tr").all_inner_texts()]
    assert [row[5] for row in shown] == [f"{row['sadness']:.0%}" for row in expected]
    page.locator("#timeline tbody tr").first.get_by_role("link").last.click()
    assert (
        page.inner_text("#total")
        == f"{round(expected[0]['neutral'] * expected[0]['sentences'])} found."
    )


def test_a_curator_corrects_in_the_reader(page, serve, store):
    page.goto(serve(store, token="secret") + "documents")
    page.locator("td a").first.click()
    page.get_by_label("Emotions").uncheck()
    assert not page.locator(".tag.emotion").first.is_visible()
    page.locator("a.about").first.click()
    page.get_by_label("Action").select_option("relabel")
    page.locator("select[name=layer]").select_option("emotion")
    for label, value in (("emotion or value", "disgust"), ("Your name", "A"), ("Token", "secret")):
        page.get_by_label(label).fill(value)
    with page.expect_navigation():
        page.get_by_role("button", name="Correct").click()
    assert "people" in page.locator("tr", has_text="disgust").inner_text()


def test_the_editor_and_its_plain_form(page, serve, sample_store, tmp_path):
    page.goto(serve(sample_store, yasgui=str(tmp_path)) + "sparql?example=collections")
    assert "rdl:Collection" in page.input_value("#plain textarea") and page.is_visible("#plain")
    if not YASGUI.is_dir():
        pytest.skip("needs YASGUI, as .ci/run installs it")
    page.goto(serve(sample_store, yasgui=str(YASGUI)) + "sparql?example=collections")
    page.click(".yasqe_queryButton")
    assert "samples" in page.locator(".yasr_results", has_text="samples").inner_text()


@pytest.mark.skipif(not AXE.is_file(), reason="needs axe-core, as .ci/run installs it")
def test_nothing_serious_for_axe_and_nothing_wider_than_a_phone(
    page, serve, sample_store, tmp_path
):
    url = serve(sample_store, token="secret", yasgui=str(tmp_path))
    work = KnowledgeGraph(sample_store).query("documents").rows[0]["work"].partition(":8000/")[2]
    page.set_viewport_size({"width": 375, "height": 700})
    for path in (
        *("", "?compare=1&emotion=joy", "documents", "search?q=smell", "vocabulary?scheme=nose"),
        *(
            f"read?path={work}",
            f"sentence?path={work}",
            "studies",
            "annotate",
            "sparql",
            "data",
            work,
        ),
        "concept?iri=http://data.odeuropa.eu/vocabulary/olfactory-objects/72",
    ):
        page.goto(url + path)
        page.evaluate(AXE.read_text())
        faults = page.evaluate("axe.run()")["violations"]
        assert [
            (f["id"], f["nodes"][0]["html"])
            for f in faults
            if f["impact"] in ("serious", "critical")
        ] == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
