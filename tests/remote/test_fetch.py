import gzip
import hashlib
import io
import tarfile

import pytest

from redolent import RemoteError
from redolent.corpus.files import Messages
from redolent.remote import resources
from redolent.remote.resources import Item, fetch

BOOK = b"It smelt of roses."


@pytest.fixture
def get(kg, service, monkeypatch):
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("set/a.txt"))
    digest = hashlib.sha256(BOOK).hexdigest()
    items = {
        "book": [Item("book", "tales/a.txt", service.url + "a", digest, "yes")],
        "words": [Item("words", "lexica/w.gz", service.url + "a", digest, "yes")],
        "set": [Item("set", "sets/set/", service.url + "set.tar.gz", "", "no")],
    }
    monkeypatch.setattr(resources, "catalogue", lambda: items)
    service.answer = lambda path, _: tar.getvalue() if "tar" in path else BOOK
    return lambda name, source=None: fetch([name], kg.settings, Messages(), source)[0]


def test_it_comes_once_and_again_if_damaged(get, service):
    assert get("book").read_bytes() == get("book").read_bytes() == BOOK
    assert len(service.calls) == 1
    get("book").write_bytes(b"cut")
    assert get("book").read_bytes() == gzip.decompress(get("words").read_bytes()) == BOOK
    assert [path.name for path in get("set").iterdir()] == ["a.txt"]


@pytest.mark.parametrize(("answer", "cause"), [(b"other", "checksum"), ((404, {}, b""), "404")])
def test_nothing_wrong_is_kept(get, service, kg, answer, cause):
    service.answer = lambda *_: answer
    with pytest.raises(RemoteError, match=cause):
        get("book")
    assert not [path for path in kg.settings.data_folder.rglob("*") if path.is_file()]


def test_a_mirror(get, service):
    get("book", service.url + "mirror")
    assert [path for path, *_ in service.calls] == ["/mirror/tales/a.txt"]


def test_everything_comes_from_a_folder_with_its_checksum(public_data, cli):
    done = cli("fetch", *resources.catalogue(), "--from", public_data)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[0].endswith("5314-8.txt")


def test_a_wrong_copy_gives_way(public_data, cli, write):
    cli("fetch", "grimm", "--from", write("junk/5314-8.txt", "404: Not Found").parent)
    assert "checksum" in cli("fetch", "grimm").stderr
    assert not cli("fetch", "grimm", "--from", public_data).stderr
    assert not cli("fetch", "grimm").stderr
