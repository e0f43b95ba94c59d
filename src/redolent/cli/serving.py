"""The commands that answer questions."""

import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import redolent
from redolent import assets
from redolent.cli import console
from redolent.cli.options import DEFAULT_STORE, Set, Store, choice, pairs

if TYPE_CHECKING:
    from redolent.query.canned import CannedQuery

Host = Annotated[str, Option(help="The address to listen on.")]
Port = Annotated[int, Option(min=0, max=65535)]

_FINDINGS: dict[str, tuple[str, dict[str, object]]] = {
    "smell-sources": ("What smells?", {"limit": 8}),
    "smell-emotions": ("How do the sentences that have a smell feel?", {}),
    "top-documents": ("Which texts are the most fearful?", {"emotion": "fear", "limit": 3}),
    "smell-charge": ("Are smell sentences more often emotional than others?", {}),
}


def demo(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    serve: Annotated[bool, Option(help="Serve the graph after printing the findings.")] = True,
) -> None:
    """Annotate the sample texts, print some findings, and serve them."""
    from redolent.web.server import address_of, listen, serve_on

    listener = listen(host, port, or_any_port=True) if serve else None
    with tempfile.TemporaryDirectory() as folder, redolent.KnowledgeGraph(folder) as kg:
        report = kg.ingest(
            assets.SAMPLES / "texts",
            collection="samples",
            metadata=assets.SAMPLES / "samples.csv",
            base=address_of(listener) if listener else None,
        )
        print(f"Read {len(report.added)} model-written sample texts, {report.words:,} words.")
        for name, (question, parameters) in _FINDINGS.items():
            print(f"\n{question}  (redolent query {name})\n")
            console.print_table(kg.query(name, **parameters))
        print(flush=True)
        if listener:
            serve_on(kg.path, kg.settings, listener)


def query(
    name: Annotated[
        str | None,
        Argument(metavar="[NAME|FILE.rq|-]", help="Leave out to list the canned queries."),
    ] = None,
    store: Store = DEFAULT_STORE,
    endpoint: Annotated[
        str | None, Option(metavar="URL", help="Ask this SPARQL endpoint, not the store.")
    ] = None,
    param: Annotated[list[str] | None, Option(metavar="NAME=VALUE")] = None,
    format: Annotated[str, Option(metavar="table|csv|json")] = "table",
    set_: Set = None,
) -> None:
    """Run a canned query, a .rq file, or SPARQL from standard input."""
    from redolent.query.jobs import JSON_RESULTS
    from redolent.query.table import Table

    choice(format, console.TABLE_FORMATS)
    settings = redolent.Settings.load(pairs(set_, "--set"))
    if name is None:
        return _list_queries(settings.queries)
    sparql = _chosen_query(name, settings.queries).bind(pairs(param, "--param"))
    if endpoint:
        from redolent.query.remote import run_remote

        result = run_remote(endpoint, sparql, settings.query_seconds)
        content = result.read()
    else:
        with redolent.KnowledgeGraph(store, settings) as kg:
            result = kg.run(sparql)
            content = result.read()
    if result.media_type != JSON_RESULTS:
        sys.stdout.buffer.write(content)
    else:
        console.print_rows(Table.from_sparql_json(content), format)
    return None


def _chosen_query(name: str, own_folder: str) -> CannedQuery:
    from redolent.query.canned import CannedQuery, canned_query, read_query

    if name == "-":
        return CannedQuery.parse(
            "the query", sys.stdin.buffer.read().decode("utf-8-sig", "replace")
        )
    if name.lower().endswith((".rq", ".sparql")):
        return read_query(Path(name))
    return canned_query(name, own_folder)


def _list_queries(own_folder: str) -> None:
    from redolent.query.canned import query_files, read_query

    for canned in map(read_query, query_files(own_folder).values()):
        print(f"{canned.name}\n    {canned.description}")
        for name, parameter in canned.parameters.items():
            print(f"    --param {name}=<{parameter.type}>  {parameter.description}")


def serve(
    store: Store = DEFAULT_STORE, host: Host = "127.0.0.1", port: Port = 8000, set_: Set = None
) -> None:
    """Serve a store: SPARQL, canned queries, dumps and a page for every IRI."""
    redolent.KnowledgeGraph(store, redolent.Settings.load(pairs(set_, "--set"))).serve(host, port)
