import io
import itertools
import json
import shutil

import pytest
from pyoxigraph import DefaultGraph

from redolent import InputError, KnowledgeGraph, Options, StoreError, ingestion
from redolent.graph import vocabularies
from redolent.layers.encoder import Encoder
from redolent.store import writer
from redolent.store.catalogue import open_catalogue
from redolent.store.generations import Snapshot

ROSE, TAR = "The room smelt of roses. She sat down.", "The ship smelt of tar. He went below."


def ids(kg):
    return [(row["inCollection"], row["id"]) for row in kg.query("documents")]


def triples(kg):
    """All but timestamps, after checking that the default graph mirrors the named ones."""
    with Snapshot(kg.path) as snapshot:
        quads = list(snapshot.graph)
    default = {q.triple for q in quads if q.graph_name == DefaultGraph()}
    assert default == {q.triple for q in quads if q.graph_name != DefaultGraph()}
    return {str(t) for t in default if not t.predicate.value.endswith("modified")}


def forbid_the_model(monkeypatch):
    monkeypatch.setattr(Encoder, "read", lambda *_: pytest.fail("the model was run"))


def test_an_unchanged_file_is_skipped(kg, write, monkeypatch):
    folder = write("t/a.txt", ROSE).parent
    assert len(kg.ingest(folder).added) == 1
    version = kg.status().version
    forbid_the_model(monkeypatch)
    assert len(kg.ingest(folder).unchanged) == 1
    assert kg.status().version == version


def test_a_changed_file_leaves_nothing_stale(kg, write, tmp_path):
    write("t/b.txt", TAR)
    folder = write("t/a.txt", ROSE).parent
    kg.ingest(folder, metadata=write("m.csv", "file,author,year\na.txt,Ann,1800\nb.txt,Ann,1801"))
    write("t/a.txt", "It stank of fish. She sat down.")
    table = write("m.csv", "file,author,year\na.txt,Bea,1900\nb.txt,Ann,1801")
    report = kg.ingest(folder, metadata=table)
    fresh = KnowledgeGraph(tmp_path / "fresh")
    fresh.ingest(folder, metadata=table)
    assert (len(report.replaced), len(report.unchanged)) == (1, 1)
    assert triples(kg) == triples(fresh)


def test_a_sentence_keeps_its_iri_when_others_change(kg, write):
    query = "SELECT ?text ?s { ?s <http://www.w3.org/1999/02/22-rdf-syntax-ns#value> ?text }"
    kg.ingest(write("t/a.txt", "One day. Again. Again."))
    before = {tuple(row.values()) for row in kg.select(query)}
    kg.ingest(write("t/a.txt", "New words. One\nday. Again. Again."))
    assert len(before) == 3
    assert before < {tuple(row.values()) for row in kg.select(query)}


def test_new_metadata_needs_no_model_and_stays(kg, write, monkeypatch):
    file = write("t/a.txt", ROSE)
    kg.ingest(file)
    forbid_the_model(monkeypatch)
    assert kg.ingest(file, metadata=write("m.csv", "file,title\na.txt,Roses")).replaced
    assert kg.ingest(file).unchanged
    assert [(row["title"], row["smells"]) for row in kg.query("documents")] == [("Roses", 1)]


def test_layers_add_up_and_a_missing_one_is_not_a_zero(kg, write):
    file = write("t/a.txt", ROSE)
    kg.ingest(file, Options(layers=["emotion"]))
    assert kg.query("documents").rows[0]["smells"] is None
    kg.ingest(file, Options(layers=["smell"]))
    (row,) = kg.query("collections")
    assert (row["readForSmell"], row["readForEmotion"]) == (1, 1)


def test_another_language_is_stored_but_not_analysed(kg, write):
    report = kg.ingest(write("t/a.txt", ROSE), Options(language="de"))
    assert "'de', so skipped smell, emotion" in report.notes[0]
    assert kg.query("collections").rows[0]["readForSmell"] == 0


@pytest.mark.parametrize("together", [True, False])
def test_files_of_one_name_stay_apart(kg, write, together):
    files = [write("one/t/a.txt", ROSE), write("two/t/a.txt", TAR)]
    for run in [files] if together else [[file] for file in files]:
        kg.ingest(run)
    assert ids(kg) == [("t", "a.txt"), ("t", "t/a.txt")]
    assert len(kg.ingest(files[::-1]).unchanged) == 2


def test_a_new_file_does_not_replace_a_deleted_ones_document(kg, write):
    first = write("one/t/a.txt", ROSE)
    kg.ingest(first)
    first.unlink()
    assert kg.ingest(write("two/t/a.txt", TAR)).added
    assert len(ids(kg)) == 2


def test_a_moved_folder_is_the_same_documents(kg, write, tmp_path):
    kg.ingest(write("one/t/a.txt", ROSE).parent)
    shutil.move(tmp_path / "one", tmp_path / "two")
    assert kg.ingest(tmp_path / "two/t").unchanged
    assert kg.ingest(write("two/t/a.txt", TAR).parent).replaced
    assert len(ids(kg)) == 1


def test_ids_follow_a_renamed_file_and_are_not_shared(kg, write):
    file = write("t/a.txt", ROSE)
    kg.ingest(file)
    kg.ingest(file, metadata=write("m.csv", "file,id\na.txt,K1"))
    assert ids(kg) == [("t", "K1")]
    renamed = file.rename(file.with_name("b.txt"))
    assert kg.ingest(renamed, metadata=write("m.csv", "file,id\nb.txt,K1")).unchanged
    report = kg.ingest(write("t/c.txt", TAR), metadata=write("m.csv", "file,id\nc.txt,K1"))
    assert "already belongs to" in report.errors[0]


def test_a_deleted_file_is_reported_and_pruned_only_when_asked(kg, write):
    write("t/a.txt", ROSE)
    gone = write("t/b.txt", TAR)
    kg.ingest(gone.parent)
    gone.unlink()
    assert "no longer has b.txt" in kg.ingest(gone.parent).notes[0]
    assert len(ids(kg)) == 2
    kg.ingest(gone.parent, prune=True)
    assert ids(kg) == [("t", "a.txt")]


def test_removing_undoes_ingesting(kg, write):
    table = write("m.csv", "file,author,year\na.txt,Ann,1800")
    kg.ingest(write("t/a.txt", ROSE), metadata=table)
    before = triples(kg)
    kg.ingest(write("u/a.txt", TAR), metadata=table)
    with pytest.raises(InputError, match="in t and u"):
        kg.remove(["a.txt"])
    kg.remove(["a.txt"], collection="u")
    assert triples(kg) == before


@pytest.mark.parametrize("failing_commit", [1, 2, 3])
def test_a_failed_commit_loses_nothing_and_a_rerun_mends_it(
    kg, write, tmp_path, monkeypatch, failing_commit
):
    folder = write("t/a.txt", "It was night.").parent
    kg.ingest(folder)
    for name, text in (("a", ROSE), ("b", TAR), ("c", ROSE + TAR)):
        write(f"t/{name}.txt", text)
    commits, real = itertools.count(1), writer.write_manifest

    def full_disk(*arguments):
        if next(commits) == failing_commit:
            raise OSError(28, "No space left on device")
        real(*arguments)

    monkeypatch.setattr(ingestion, "_COMMIT_SECONDS", -1)
    monkeypatch.setattr(writer, "write_manifest", full_disk)
    with pytest.raises(StoreError, match="No space"):
        kg.ingest(folder)
    assert len(ids(kg)) == max(failing_commit - 1, 1)
    assert len(kg.ingest(folder).unchanged) == failing_commit - 1
    fresh = KnowledgeGraph(tmp_path / "fresh")
    fresh.ingest(folder)
    assert triples(kg) == triples(fresh)


def test_a_reader_keeps_its_generation_until_it_lets_go(kg, write):
    kg.ingest(write("t/a.txt", ROSE))
    with Snapshot(kg.path) as held:
        size = len(held.graph)
        kg.remove(collection="t")
        assert len(held.graph) == size
        assert len(list(kg.path.glob("generations/*"))) == 2
    kg.ingest(write("t/b.txt", TAR))
    assert len(list(kg.path.glob("generations/*"))) == 1


def test_one_writer_at_a_time(store):
    with writer.open_writer(store), pytest.raises(StoreError, match="another writer"):
        writer.open_writer(store, wait=0.1).__enter__()


def test_rebasing_equals_ingesting_there_and_needs_no_model(kg, write, tmp_path, monkeypatch):
    file, base = write("t/a.txt", ROSE), "https://example.org/kg/"
    there = KnowledgeGraph(tmp_path / "there")
    there.ingest(file, base=base)
    kg.ingest(file)
    forbid_the_model(monkeypatch)
    kg.rebase(base.rstrip("/"))
    assert triples(kg) == triples(there)


def test_new_vocabularies_remake_the_graph_and_keep_imports(kg, write, monkeypatch):
    file = write("t/a.txt", ROSE)
    kg.ingest(file)
    kg.import_rdf(write("mine.nt", "<urn:a> <urn:b> <urn:c> ."))
    before, version = triples(kg), kg.status().version
    monkeypatch.setattr(vocabularies, "GRAPH_VERSION", -1)
    forbid_the_model(monkeypatch)
    kg.ingest(file)
    assert kg.status().version > version
    assert triples(kg) == before


def test_a_newer_format_and_a_strangers_folder_are_refused(store, write):
    manifest = store / "store.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "format": 99}))
    with pytest.raises(StoreError, match="format 99"):
        KnowledgeGraph(store).status()
    file = write("t/a.txt", ROSE)
    with pytest.raises(StoreError, match="is not a store"):
        KnowledgeGraph(file.parent).ingest(file)


def test_exported_text_is_no_formula(kg, write):
    kg.ingest(write("t/a.txt", "=SUM(A1) was written on the wall."))
    file = io.BytesIO()
    kg.export(file, "csv")
    assert b",'=SUM(A1) was" in file.getvalue()


def test_a_copy_with_other_metadata_is_another_document(kg, write):
    for folder, title in (("a", "First"), ("b", "Second")):
        table = write("m.csv", f"file,title\nx.txt,{title}")
        kg.ingest(write(f"{folder}/x.txt", ROSE), collection="c", metadata=table)
    assert {row["title"] for row in kg.query("documents")} == {"First", "Second"}


def test_a_collection_has_one_name_however_its_folder_is_spaced(kg, write):
    with pytest.raises(StoreError, match="no store here"):
        kg.set_rights("new books", withhold_text=True)
    kg.ingest(write("new \xa0books/a.txt", ROSE).parent)
    kg.set_rights("new books", withhold_text=True)
    assert kg.query("smell-sentences").rows[0]["text"] is None
    assert kg.remove(collection="new  books")


def test_new_terms_and_metadata_give_the_graph_of_a_fresh_store(kg, write, tmp_path, quads_of):
    folder = write("t/a.txt", ROSE).parent
    write("t/b.txt", TAR)
    kg.ingest(folder, metadata=write("m.csv", "file,author,year\na,Old,1800\nb,Old,1800"))
    kg.set_rights("t", licence="urn:licence:old", attribution="Old")
    version = kg.status().version
    kg.set_rights("t", licence="urn:licence:new", attribution="")
    with open_catalogue(kg.path, kg.status().version) as records:
        assert len(records.changes_since(version)) == 2
    table = write("m.csv", "file,author,year\na,New,1900\nb,Old,1800")
    kg.ingest(folder, metadata=table)
    with KnowledgeGraph(tmp_path / "fresh") as fresh:
        fresh.ingest(write("other/c.txt", TAR))
        fresh.set_rights("t", licence="urn:licence:new")
        fresh.ingest(folder, metadata=table)
        fresh.remove(collection="other")
    assert quads_of(kg.path) == quads_of(fresh.path)
    assert triples(kg) == triples(fresh)
