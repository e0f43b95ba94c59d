"""The commands that read texts."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

from redolent.cli import console
from redolent.cli.options import DEFAULT_STORE, Metadata, Set, Store, choice, pairs
from redolent.settings import Settings

if TYPE_CHECKING:
    from redolent.annotation import Options
    from redolent.corpus import sentences

Paths = Annotated[
    list[Path],
    Argument(
        metavar="PATH...",
        readable=False,
        help="Texts, folders or zip files of them, or - for standard input.",
    ),
]
Layers = Annotated[
    str | None, Option(metavar="A,B", help="smell, emotion, concepts; by default all.")
]
Lang = Annotated[
    str | None, Option(metavar="XX", help="The language; by default the metadata's, or detected.")
]
Unit = Annotated[str | None, Option(metavar="sentence|line", help="What is annotated as one.")]
Model = Annotated[
    list[Path] | None,
    Option(metavar="DIR", help="Your own model in place of ours; twice for smell and for emotion."),
]
Linker = Annotated[
    str,
    Option(
        metavar="local|wikifier", help="For concepts. Wikifier is sent the text, and needs a key."
    ),
]
Split = Annotated[
    bool | None, Option("--split/--no-split", help="A document for each tale or chapter of a book.")
]
Input = Annotated[
    str | None, Option(metavar="FORMAT", help="The format of standard input, such as tei or csv.")
]
Base = Annotated[str | None, Option(metavar="IRI", help="What the IRIs that we mint begin with.")]


def _options(
    layers: str | None,
    lang: str | None,
    unit: str | None,
    model: list[Path] | None,
    linker: str,
    set_: list[str] | None,
    split: bool | None,
    input: str | None,
) -> "Options":
    from redolent.annotation import Options

    settings = Settings.load(pairs(set_, "--set"))
    names = layers.replace(",", " ").split() if layers else None
    return Options(
        names, lang, cast("sentences.Unit | None", unit), model, linker, settings, split, input
    )


def annotate(
    paths: Paths,
    layers: Layers = None,
    lang: Lang = None,
    unit: Unit = None,
    format: Annotated[str, Option(metavar="jsonl|ttl|nt|nq|jsonld")] = "jsonl",
    metadata: Metadata = None,
    base: Base = None,
    model: Model = None,
    linker: Linker = "local",
    split: Split = None,
    input: Input = None,
    set_: Set = None,
) -> None:
    """Print the annotations of texts, and store nothing."""
    from redolent import annotation
    from redolent.corpus.files import Messages
    from redolent.graph import iris
    from redolent.graph.standalone import write_rdf
    from redolent.graph.terms import RDF_FORMATS

    choice(format, ("jsonl", *RDF_FORMATS))
    options, messages = _options(layers, lang, unit, model, linker, set_, split, input), Messages()
    with console.progress(bar=not sys.stdout.isatty()) as progress:
        records = annotation.annotate(
            paths, options, metadata=metadata, messages=messages, progress=progress
        )
        if format == "jsonl":
            for record in records:
                for sentence in record.sentences():
                    print(json.dumps(sentence, ensure_ascii=False).translate(_LINE_BREAKS))
        else:
            root = iris.checked_base(base or iris.DEFAULT_BASE)
            write_rdf(records, root, RDF_FORMATS[format], sys.stdout.buffer)
    console.report(messages)


# JSON lets these stand, but many readers of JSON Lines break a line at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def ingest(
    paths: Paths,
    store: Store = DEFAULT_STORE,
    collection: Annotated[str | None, Option(help="By default, the folder's name.")] = None,
    metadata: Metadata = None,
    layers: Layers = None,
    lang: Lang = None,
    unit: Unit = None,
    base: Base = None,
    prune: Annotated[
        bool, Option("--prune", help="Remove documents whose files have gone from the folders.")
    ] = False,
    model: Model = None,
    linker: Linker = "local",
    split: Split = None,
    input: Input = None,
    set_: Set = None,
) -> None:
    """Annotate texts into a store, skipping those that have not changed."""
    from redolent.api import KnowledgeGraph

    with console.progress() as progress:
        report = KnowledgeGraph(store).ingest(
            paths,
            _options(layers, lang, unit, model, linker, set_, split, input),
            collection=collection,
            metadata=metadata,
            base=base,
            prune=prune,
            progress=progress,
        )
    kinds = ("added", "replaced", "unchanged", "removed")
    counts = [f"{len(keys):,} {kind}" for kind in kinds if (keys := getattr(report, kind))]
    console.report(report, f"{store}: {', '.join(counts)}" if counts else None)
