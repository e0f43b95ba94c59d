"""The commands that read texts."""

import json
import sys
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from redolent.cli import console
from redolent.cli.options import DEFAULT_STORE, Metadata, Set, Store, choice, pairs
from redolent.settings import Settings

if TYPE_CHECKING:
    from redolent.annotation import Options

Paths = Annotated[
    list[Path],
    Argument(
        metavar="PATH...",
        readable=False,
        help="Texts, folders or zip files of them, or - for standard input.",
    ),
]
Layers = Annotated[str | None, Option(metavar="A,B", help="Any of the layers; by default all.")]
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
Markers = Annotated[
    Path | None, Option(metavar="SKOS", help="More concepts for the moods layer to score.")
]
Space = Annotated[
    Path | None,
    Option(metavar="FILE", help="Score moods by LSA, in a space from 'redolent space'."),
]
Lexicon = Annotated[
    str | None, Option(metavar="built-in|sentiwordnet|FILE", help="For sentiment; NRC's is a file.")
]
Threshold = Annotated[float, Option(help="The sentiment at which a sentence is emotional.")]
Negation = Annotated[bool, Option(help="Whether 'not' turns sentiment; in the paper it does not.")]
Workers = Annotated[int | None, Option(metavar="N", help="Annotate in this many processes.")]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Annotate on a Dask cluster, such as tcp://host:8786."),
]
Base = Annotated[str | None, Option(metavar="IRI", help="What the IRIs that we mint begin with.")]


def _options(given: dict[str, Any]) -> Options:
    """From a command's parameters."""
    from redolent.annotation import Options

    same = {each.name: given[each.name] for each in fields(Options) if each.name in given}
    same["layers"] = (given["layers"] or "").replace(",", " ").split() or None
    settings = Settings.load(pairs(given["set_"], "--set"))
    return Options(**same, language=given["lang"], settings=settings)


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
    markers: Markers = None,
    space: Space = None,
    lexicon: Lexicon = None,
    threshold: Threshold = 1.0,
    negation: Negation = True,
    workers: Workers = None,
    scheduler: Scheduler = None,
    set_: Set = None,
) -> None:
    """Print the annotations of texts, and store nothing."""
    from redolent import annotation
    from redolent.corpus.files import Messages
    from redolent.graph import iris
    from redolent.graph.standalone import write_rdf
    from redolent.graph.terms import RDF_FORMATS

    choice(format, ("jsonl", *RDF_FORMATS))
    options, messages = _options(locals()), Messages()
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
    markers: Markers = None,
    space: Space = None,
    lexicon: Lexicon = None,
    threshold: Threshold = 1.0,
    negation: Negation = True,
    workers: Workers = None,
    scheduler: Scheduler = None,
    set_: Set = None,
) -> None:
    """Annotate texts into a store, skipping those that have not changed."""
    from redolent.api import KnowledgeGraph

    with console.progress() as progress:
        report = KnowledgeGraph(store).ingest(
            paths,
            _options(locals()),
            collection=collection,
            metadata=metadata,
            base=base,
            prune=prune,
            progress=progress,
        )
    if report.words and (lexicon or "sentiment" in (layers or "")):
        report.notes.append(
            f"the lexicon has {report.lexicon_words / report.words:.1%} of the words"
        )
    kinds = ("added", "replaced", "unchanged", "removed")
    counts = [f"{len(keys):,} {kind}" for kind in kinds if (keys := getattr(report, kind))]
    console.report(report, f"{store}: {', '.join(counts)}" if counts else None)
