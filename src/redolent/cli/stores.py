"""The commands that look after a store."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import redolent
from redolent.cli import console
from redolent.cli.options import DEFAULT_STORE, Metadata, Set, Store, pairs


def status(store: Store = DEFAULT_STORE) -> None:
    """Say what a store holds."""
    found = redolent.KnowledgeGraph(store).status()
    print(f"{store}: format {found.format}, version {found.version}, changed {found.modified}")
    print(f"base: {found.base}\n")
    console.print_table(found.collections)
    if found.own_graphs:
        print("\nimported and uploaded graphs:", *found.own_graphs, sep="\n  ")


def remove(
    documents: Annotated[list[str] | None, Argument(help="Documents, by id or IRI.")] = None,
    store: Store = DEFAULT_STORE,
    collection: Annotated[
        str | None, Option(help="Where to look; with no document named, all of it goes.")
    ] = None,
    graph: Annotated[str | None, Option(metavar="IRI", help="An imported graph.")] = None,
) -> None:
    """Remove documents, a collection or an imported graph."""
    with redolent.KnowledgeGraph(store) as kg:
        if documents or collection or not graph:
            print(f"{store}: {len(kg.remove(documents or [], collection)):,} removed")
        if graph:
            kg.remove_graph(graph)
            print(f"{store}: {graph} removed")


def export(
    store: Store = DEFAULT_STORE,
    format: Annotated[str, Option(metavar="nq|nt|ttl|jsonld|csv|parquet|tva")] = "nq",
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Fill a folder for a repository: the graph, VoID and tables."),
    ] = None,
) -> None:
    """Print the whole graph, a row for each sentence, or predicted atmosphere (tva)."""
    kg = redolent.KnowledgeGraph(store)
    if not out:
        kg.export(sys.stdout.buffer, format)
        return
    with console.progress() as progress:
        messages = kg.deposit(out, "csv" if format == "nq" else format, progress)
    console.report(messages, f"{store}: exported to {out}")


def import_(
    files: Annotated[
        list[Path],
        Argument(readable=False, help="RDF, WebAnno TSV, folders of them, or tables of values."),
    ],
    store: Store = DEFAULT_STORE,
    collection: Annotated[
        str | None,
        Option(help="Where an annotated text is, or goes; by default any, or its folder."),
    ] = None,
    annotator: Annotated[str | None, Option(help="Who made the annotations.")] = None,
    metadata: Metadata = None,
) -> None:
    """Add RDF files as named graphs, and people's annotations of smells and values."""
    with console.progress() as progress:
        messages = redolent.KnowledgeGraph(store).import_files(
            files, collection=collection, annotator=annotator, metadata=metadata, progress=progress
        )
    console.report(messages)


def enrich(
    store: Store = DEFAULT_STORE,
    refresh: Annotated[bool, Option("--refresh", help="Ask again for what is cached.")] = False,
    set_: Set = None,
) -> None:
    """Ask Wikidata for the labels, descriptions, classes and coordinates of the linked concepts."""
    settings = redolent.Settings.load(pairs(set_, "--set"))
    with console.progress() as progress, redolent.KnowledgeGraph(store, settings) as kg:
        messages = kg.enrich(refresh, progress)
    console.report(messages)


def fetch(
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="Leave out to list them.")
    ] = None,
    source: Annotated[
        str | None,
        Option("--from", metavar="DIR|URL", help="A folder or mirror, in place of upstream."),
    ] = None,
    set_: Set = None,
) -> None:
    """Get public texts, vocabularies and training sets into the cache, and print where they are."""
    from redolent.corpus.files import Messages
    from redolent.remote import resources

    settings, messages = redolent.Settings.load(pairs(set_, "--set")), Messages()
    with console.progress() as progress:
        places = resources.fetch(names or [], settings, messages, source, progress)
    print(*(places or resources.catalogue()), sep="\n")
    console.report(messages)


def rights(
    collection: str,
    store: Store = DEFAULT_STORE,
    licence: Annotated[str | None, Option("--licence", "--license", metavar="IRI")] = None,
    attribution: Annotated[str | None, Option(help="Whom users should credit.")] = None,
    withhold_text: Annotated[
        bool | None,
        Option("--withhold-text/--publish-text", help="Publish the annotations without the words."),
    ] = None,
) -> None:
    """Set the terms on which a collection is published."""
    kg = redolent.KnowledgeGraph(store)
    with console.progress() as progress:
        kg.set_rights(
            collection,
            licence=licence,
            attribution=attribution,
            withhold_text=withhold_text,
            progress=progress,
        )
    held = kg.status().collections
    console.print_table(held)
    if collection not in [row["collection"] for row in held]:
        console.say(f"note: there is no collection '{collection}' yet; these terms wait for it")


def rebase(base: str, store: Store = DEFAULT_STORE) -> None:
    """Move a store's IRIs under another base, without annotating again."""
    with console.progress() as progress:
        redolent.KnowledgeGraph(store).rebase(base, progress)


def publish(
    url: Annotated[str, Argument(help="The other store's Graph Store Protocol address.")],
    store: Store = DEFAULT_STORE,
    replace: Annotated[
        bool, Option("--replace", help="Send everything, even over another store's copy.")
    ] = False,
    set_: Set = None,
) -> None:
    """Copy the graph to an outside store, and later only what has changed."""
    kg = redolent.KnowledgeGraph(store, redolent.Settings.load(pairs(set_, "--set")))
    with console.progress() as progress:
        report = kg.publish(url, replace, progress)
    sent = f"{report.graphs:,} graphs sent, with {report.triples:,} triples"
    sent += f"; {report.removed:,} removed"
    print(f"{report.url}: {sent if report.graphs or report.removed else 'up to date'}")


def backup(file: Path, store: Store = DEFAULT_STORE) -> None:
    """Write a store to a zip file, even while it is served or written to."""
    redolent.KnowledgeGraph(store).backup(file)
    print(f"{store}: backed up to {file}")


def restore(
    file: Path,
    store: Store = DEFAULT_STORE,
    replace: Annotated[
        bool, Option("--replace", help="Move the store that is there aside.")
    ] = False,
) -> None:
    """Make a store from a backup."""
    aside = redolent.KnowledgeGraph(store).restore(file, replace)
    print(f"{store}: restored" + (f"; what was there is now in {aside}" if aside else ""))
