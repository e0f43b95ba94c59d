import json
import re
import subprocess
import sys
import zipfile
from dataclasses import fields

import pytest
import requests
from rdflib import Graph

from redolent import Settings, assets
from redolent.cli import app
from redolent.query.canned import query_files
from redolent.web.app import create_app


def test_bad_files_are_named_and_the_rest_go_in(cli, write):
    write("t/good.txt", "It smelt of tar.")
    write("t/empty.txt", "")
    write("t/binary.txt", b"\0\1\2\3")
    write("t/x.txt", "x").with_name("lost.txt").symlink_to("nowhere")
    done = cli("ingest", "t", "missing.txt")
    assert (done.returncode, done.stdout) == (1, "kg: 2 added\n")
    named = sorted(re.match(r"error: (\S+): ", line)[1] for line in done.stderr.splitlines())
    assert named == ["missing.txt", "t/binary.txt", "t/empty.txt", "t/lost.txt"]
    assert "Tar" in cli("query", "smell-sources").stdout
    assert cli("remove", "good.txt").stdout == "kg: 1 removed\n"
    assert re.search(r"\nt +1 +1 ", cli("status").stdout)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("query no-such", "no-such"),
        ("query smell-sources --param colour=red", "colour"),
        ("query smell-sources --param limit", "limit"),
        ("query missing.rq", "missing.rq"),
        ("query smell-sources --store elsewhere", "elsewhere"),
        ("query smell-sources --set query_seconds=soon", "soon"),
        ("annotate . --layers taste", "taste"),
        ("annotate . --format pdf", "pdf"),
        ("ingest . --metadata none.csv", "none.csv"),
        ("export --format pdf", "pdf"),
        ("evaluate --data nowhere", "nowhere"),
        ("serve", "kg"),
    ],
)
def test_a_mistake_is_one_line(cli, arguments, cause):
    done = cli(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_annotate_prints_lines_or_rdf(cli, write):
    write("t/in/a.txt", "\ufeffIt smelt\r\nof tar. So\u2028it did.")
    first, second = map(json.loads, cli("annotate", "t").stdout.splitlines())
    assert (first["doc"], first["text"], second["start"]) == ("in/a.txt", "It smelt\nof tar.", 17)
    assert len(cli("annotate", "t", "--unit", "line").stdout.splitlines()) == 2
    assert len(Graph().parse(data=cli("annotate", "t", "--format", "ttl").stdout)) > 40


def test_the_demo_prints_findings_and_serves_them():
    command = [sys.executable, "-m", "redolent", "demo", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as demo:
        try:
            address = re.search(r"http\S+", demo.stderr.readline())[0]
            work = requests.get(address + "api/queries/documents").json()[0]["work"]
            assert work.startswith(address)
            assert requests.get(work).ok
        finally:
            demo.terminate()
        assert "Lavender" in demo.stdout.read()
    assert demo.returncode == 0


def test_the_main_job_runs_from_a_wheel_without_torch(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=assets.ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    script = (
        "import sys, redolent, redolent.assets as assets; kg = redolent.KnowledgeGraph('kg');"
        "kg.ingest(assets.SAMPLES / 'texts');"
        "print(assets.ROOT, len(kg.query('documents')), 'torch' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == f"{tmp_path / 'redolent' / 'assets'} 12 False\n", done.stderr


def test_everything_is_documented(sample_store):
    docs = "".join(path.read_text("utf-8") for path in (assets.ROOT / "docs").glob("*.md"))
    routes = {
        route.path.partition("{")[0].rstrip("/")
        for route in create_app(sample_store, Settings()).routes
    }
    names = [
        *(f"`{setting.name}`" for setting in fields(Settings)),
        *(f"redolent {command.name}" for command in app.registered_commands),
        *(f"`{name}`" for name in query_files()),
        *(f"`{route}" for route in routes if not route.startswith("/api/queries/")),
    ]
    assert [name for name in names if name not in docs] == []


def test_the_python_page_runs(tmp_path, monkeypatch):
    (tmp_path / "texts").symlink_to(assets.SAMPLES / "texts")
    monkeypatch.chdir(tmp_path)
    page = (assets.ROOT / "docs/python.md").read_text("utf-8")
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert len(names["graph"]) > 1000
