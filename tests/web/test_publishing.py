"""IRIs, VoID, dumps, changes and rights."""

import gzip
import io

import requests
from rdflib import DCTERMS, VOID, Graph, Literal, URIRef

from redolent import KnowledgeGraph
from redolent.graph.iris import DEFAULT_BASE

LICENCE = "https://creativecommons.org/licenses/by/4.0/"


def rdf(address, **headers):
    reply = requests.get(address, headers=headers)
    return Graph().parse(data=reply.text, format=reply.headers["Content-Type"].partition(";")[0])


def dump(url, name="nt"):
    return gzip.decompress(requests.get(f"{url}dump/redolent.{name}.gz").content).decode()


def test_every_kind_of_iri_resolves(url):
    terms = {part.strip("<>") for line in dump(url, "nq").splitlines() for part in line.split()}
    paths = sorted(
        term.removeprefix(DEFAULT_BASE) for term in terms if term.startswith(DEFAULT_BASE)
    )
    kinds = {"/".join(p for p in path.split("/") if p.isalpha()): path for path in paths}
    assert len(kinds) > 20
    for path in kinds.values():
        turtle = rdf(url + path)
        assert len(turtle) == len(rdf(url + path, Accept="application/ld+json")) > 0, path
        assert "<h1>" in requests.get(url + path, headers={"Accept": "text/html,*/*;q=0.8"}).text
    assert requests.get(url + "document/none> } #").status_code == 404
    assert len(rdf(url + "ns")) > 100


def test_a_page_shows_markup_as_text(serve, kg, write):
    table = write("m.csv", "file,title\na.txt,<script>x</script>")
    kg.ingest(write("t/a.txt", "He wrote <img src=x> there."), metadata=table, collection="<u>")
    url = serve(kg.path)
    work = kg.query("documents").rows[0]["work"].replace(DEFAULT_BASE, url)
    pages = "".join(requests.get(a, headers={"Accept": "text/html"}).text for a in (work, url))
    assert "&lt;img src=x&gt;" in pages
    assert not any(tag in pages for tag in ("<script", "<img src=x", "<u>"))


def test_behind_a_proxy_with_a_prefix(serve, store):
    base, kg = "https://museum.example/smells/", KnowledgeGraph(store)
    kg.rebase(base)
    url, work = serve(store), kg.query("documents").rows[0]["work"]
    for root in (url, url + "smells/"):
        assert (URIRef(work), None, None) in rdf(work.replace(base, root))
        proxied = rdf(root + "sparql", **{"X-Forwarded-For": "192.0.2.1"})
        assert (None, None, URIRef(base + "sparql")) in proxied


def test_a_malformed_host_falls_back_to_the_base(url):
    described = rdf(url + "sparql", **{"X-Forwarded-Host": "a:b"})
    assert (None, None, URIRef(DEFAULT_BASE + "sparql")) in described


def test_void_counts_are_those_of_the_dump(url):
    void, whole = rdf(url + ".well-known/void"), Graph().parse(data=dump(url), format="nt")
    (dataset,) = void.subjects(VOID.dataDump, URIRef(url + "dump/redolent.nt.gz"))
    assert void.value(dataset, VOID.triples) == Literal(len(whole))
    assert void.value(dataset, VOID.distinctSubjects) == Literal(len(set(whole.subjects())))
    assert void.value(void.value(dataset, VOID.subset), VOID.documents) == Literal(12)


def test_changes_appear_while_serving(serve, store, write):
    url, kg = serve(store), KnowledgeGraph(store)
    documents = url + "api/queries/documents"
    before, start = requests.get(documents), requests.get(url + "api/changes").json()["version"]
    work = before.json()[0]["work"]
    sentence = kg.query("smell-sentences", document=work).rows[0]["sentence"]
    assert work in dump(url)
    kg.remove([work])
    kg.ingest(write("new/a.txt", "It smelt of tar."))
    after = requests.get(documents, headers={"If-None-Match": before.headers["ETag"]}).json()
    changes = requests.get(url + "api/changes", {"since": start}).json()["changes"]
    assert [(c["document"], c["removed"]) for c in changes] == [
        (work, True),
        (after[0]["work"], False),
    ]
    assert work not in dump(url)
    for iri in (work, work + "/graph", sentence):
        assert requests.get(iri.replace(DEFAULT_BASE, url)).status_code == 410


def test_withheld_text_is_on_no_route(serve, kg, write):
    file = write("t/a.txt", "The zebrawood smelt of roses and of marmalade.")
    kg.ingest(file)
    url = serve(kg.path)
    assert "marmalade" in dump(url)
    kg.set_rights("t", licence=LICENCE, attribution="The Estate", withhold_text=True)
    kg.ingest(write("t/b.txt", "The zebrawood reeked of marmalade."))
    exports = io.BytesIO()
    for format in ("nq", "csv"):
        kg.export(exports, format)
    routes = [f"api/queries/{query['name']}" for query in requests.get(url + "api/queries").json()]
    seen = (
        dump(url)
        + exports.getvalue().decode()
        + "".join(requests.get(url + r).text for r in routes)
    )
    assert not any(word in seen for word in ("zebrawood", "marmalade", '"smelt"', "reeked"))
    assert kg.query("smell-sources").rows[0]["label"] == "Rose"
    assert (None, DCTERMS.license, URIRef(LICENCE)) in rdf(url + ".well-known/void")
    assert b"The Estate" in exports.getvalue()
    kg.set_rights("t", withhold_text=False)
    assert "marmalade" in dump(url)
