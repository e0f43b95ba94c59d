import io
import zipfile

import pytest
import requests

from redolent import KnowledgeGraph, Options
from redolent.errors import InputError, StoreError
from redolent.store.writer import open_writer

ENGLISH = Options(["smell"], language="en")


def quads(kg):
    kg.export(out := io.BytesIO(), "nq")
    return sorted(out.getvalue().splitlines())


def test_a_backup_has_the_last_commit_and_nothing_of_a_running_write(store, tmp_path):
    with KnowledgeGraph(store) as kg, KnowledgeGraph(tmp_path / "new/kg") as restored:
        with open_writer(store) as writer:
            writer.records.end(next(iter(writer.records.sources())))
            writer.records.save()
            kg.backup(tmp_path / "kg.zip")
        assert restored.restore(tmp_path / "kg.zip") is None
        assert quads(restored) == quads(kg)
        restored.rebase("http://example.org/")  # This makes the graph again from the records.
        assert len(restored.query("documents")) == len(kg.query("documents")) > 0


def test_a_running_service_follows_a_restore(kg, write, serve, cli, tmp_path):
    kg.ingest(write("t/a.txt", "It smelt of roses."), ENGLISH)
    url = serve(kg.path)

    def served():
        rows = requests.get(url + "api/queries/documents", {"format": "csv"}).text
        found = requests.get(url + "api/search", {"q": "smelt"}).json()["total"]
        return [name for name in "abc" if f"{name}.txt" in rows], found

    assert cli("backup", "kg.zip").returncode == 0
    kg.ingest(write("t/b.txt", "It smelt of tar."), ENGLISH)
    assert served() == (["a", "b"], 2)
    assert "--replace" in cli("restore", "kg.zip").stderr
    assert cli("restore", "kg.zip", "--replace").returncode == 0
    kg.ingest(write("t/c.txt", "It was dark."), ENGLISH)
    assert served() == (["a", "c"], 1)
    with KnowledgeGraph(next(tmp_path.glob("kg-replaced-*"))) as aside:
        assert [row["id"] for row in aside.query("documents")] == ["a.txt", "b.txt"]


def test_a_bad_backup_changes_nothing(store, tmp_path, write):
    with KnowledgeGraph(store) as kg:
        kg.backup(tmp_path / "kg.zip")
        whole, version = (tmp_path / "kg.zip").read_bytes(), kg.status().version
        with pytest.raises(InputError, match="exists"):
            kg.backup(tmp_path / "kg.zip")
        with zipfile.ZipFile(tmp_path / "other.zip", "w") as other:
            other.writestr("a.txt", "a")
        middle = len(whole) // 2
        flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
        for bad in (write("cut.zip", whole[:middle]), write("bit.zip", flipped), other.filename):
            with pytest.raises(InputError, match="not a backup"):
                kg.restore(bad, replace=True)
        assert kg.status().version == version
    with pytest.raises(StoreError, match="other files"):
        KnowledgeGraph(write("mine/a.txt", "a").parent).restore(tmp_path / "kg.zip", replace=True)
