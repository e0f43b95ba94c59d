"""A store written in each released format must open, whole, in every later release."""

import tarfile
from pathlib import Path

import pytest

from redolent import KnowledgeGraph


@pytest.mark.parametrize(
    "archive", sorted(Path(__file__).parent.glob("format-*.tar.xz")), ids=lambda p: p.name
)
def test_it_opens_whole_and_can_be_written_to(archive, tmp_path, write):
    with tarfile.open(archive) as files:
        files.extractall(tmp_path, filter="data")
    with KnowledgeGraph(tmp_path / "kg") as kg:
        for rebuilt_from_records in (False, True):
            if rebuilt_from_records:
                kg.rebase("https://example.org/")
            (row,) = kg.query("smell-sentences")
            assert (row["text"], row["sources"]) == ("The room smelt of roses.", "Rose")
            assert kg.query("collections").rows[0]["attribution"] == "Nobody"
            assert kg.select("ASK { <urn:x:a> <urn:x:b> <urn:x:c> }").rows == [{"answer": True}]
        assert kg.ingest(write("new/a.txt", "It was night.")).added
