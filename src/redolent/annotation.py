"""Annotating documents, with or without a store."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from redolent.corpus.document import Document, Metadata
from redolent.corpus.files import File, Messages, find_files
from redolent.corpus.language import language_code
from redolent.corpus.readers import FORMATS
from redolent.corpus.readers.work import Work
from redolent.corpus.sentences import Unit
from redolent.corpus.sources import Source, make_document, sources_in
from redolent.errors import InputError
from redolent.graph.record import Key, Record
from redolent.layers.encoder import usable_cores
from redolent.layers.models import load_models
from redolent.layers.moods import moods_layer
from redolent.layers.registry import LAYERS, Annotator, choose_layers
from redolent.layers.sentiment import THRESHOLD, sentiment_layer
from redolent.lookahead import Batch, ahead
from redolent.progress import Progress, silent
from redolent.sentiment.lexica import Lexicon
from redolent.settings import Settings
from redolent.store.writer import now
from redolent.vocab.vocabulary import BUILT_IN, Vocabulary

PathLike = str | Path

_MOST_WORKERS = 256


@dataclass(frozen=True)
class Options:
    """How to read and annotate. None means the default, or for a stored document, as before."""

    layers: Sequence[str] | None = None
    language: str | None = None
    unit: Unit | None = None
    model: PathLike | Sequence[PathLike] | None = None
    """A model of the user's, or one for smell and one for emotion."""
    linker: str = "local"
    """'wikifier' sends the text to that service for its concepts."""
    settings: Settings | None = None
    split: bool | None = None
    """A document for each tale or chapter."""
    input: str | None = None
    """The format of standard input, or of files whose suffix does not say it."""
    markers: PathLike | None = None
    """A SKOS file whose concepts the moods layer scores too."""
    space: PathLike | None = None
    """A latent semantic space, which makes LSA the moods layer's method."""
    lexicon: PathLike | Lexicon | None = None
    """For sentiment: 'built-in', 'sentiwordnet', or a file of NRC's or the user's."""
    threshold: float = THRESHOLD
    """The sum of its words' values at which a sentence is emotional."""
    negation: bool = True
    vocabulary: Vocabulary = BUILT_IN
    """Ingest gives its store's."""
    workers: int | None = None
    """Processes that annotate, on this machine. One is this process."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers then annotate."""

    def __post_init__(self) -> None:
        if self.input not in (None, *FORMATS, "zip"):
            raise InputError(
                f"unknown input format '{self.input}'; they are {', '.join(FORMATS)}, zip"
            )
        if self.linker not in ("local", "wikifier"):
            raise InputError(f"unknown linker '{self.linker}'; the linkers are local and wikifier")
        if "concepts" not in choose_layers(self.layers) and self.linker != "local":
            raise InputError("the linker is for the concepts layer, which is not among the layers")
        if (self.markers or self.space) and "moods" not in choose_layers(self.layers):
            raise InputError("markers and a space are for the moods layer, which is not chosen")
        if self.lexicon and "sentiment" not in choose_layers(self.layers):
            raise InputError("the lexicon is for the sentiment layer, which is not chosen")
        if not 0 <= self.threshold < 1000:
            raise InputError(f"the threshold must be from 0 to 1000, not {self.threshold}")
        if self.workers is not None and not 1 <= self.workers <= _MOST_WORKERS:
            raise InputError(f"workers must be from 1 to {_MOST_WORKERS}, not {self.workers}")
        if self.workers and self.scheduler:
            raise InputError("give workers or a scheduler, not both")
        if self.language:
            language_code(self.language)
        if self.unit not in (None, "sentence", "line"):
            raise InputError(f"unknown unit '{self.unit}'; the units are sentence and line")

    @cached_property
    def annotator(self) -> Annotator:
        layers = {name: LAYERS[name] for name in choose_layers(self.layers)}
        if self.linker == "wikifier":
            from redolent.remote.wikifier import Wikifier

            layers["concepts"] = Wikifier(self.settings or Settings.load()).layer
        if "moods" in layers and (self.markers or self.space or self.vocabulary.markers):
            markers, space = (Path(p) if p else None for p in (self.markers, self.space))
            layers["moods"] = moods_layer(markers, space, self.vocabulary.markers)
        if "sentiment" in layers:
            chosen = self.lexicon, self.threshold, self.negation, bool(self.layers)
            layers["sentiment"] = sentiment_layer(*chosen)
        return Annotator(layers, load_models(tuple(as_paths(self.model or ()))))

    def document(
        self,
        name: str,
        work: Work,
        metadata: Metadata,
        messages: Messages,
        unit: Unit | None = None,
    ) -> Document:
        if self.language:
            metadata = replace(metadata, language=self.language)
            work = replace(work, metadata=replace(work.metadata, language=None))
        document = make_document(name, work, metadata, self.unit or unit or work.unit, messages)
        self.annotator.check(document)
        return document

    def note_skipped(self, document: Document, messages: Messages) -> None:
        if note := self.annotator.skip_note(document):
            messages.notes.append(note)


def unannotated(key: Key, source: str, document: Document) -> Record:
    return Record(key, source, document, {}, now())


def annotate_records(records: Iterable[Record], options: Options) -> Iterator[Record]:
    """Run the layers that each record lacks, in order, here or on the options' cluster."""
    rest = iter(records)
    for first in rest:  # With nothing to do, no cluster is started.
        if options.scheduler or (options.workers or 1) > 1:
            from redolent.cluster.client import annotate_on_cluster

            yield from annotate_on_cluster(chain([first], rest), options)
        else:
            yield from _annotate_here(chain([first], rest), options.annotator)


def _annotate_here(records: Iterable[Record], annotator: Annotator) -> Iterator[Record]:
    def work(batch: Batch) -> Batch:
        return [replace(r, layers=annotator.run(r.document, r.layers)) for r in batch]

    pool = ThreadPoolExecutor(usable_cores() + 1, "document")
    try:
        batches = ([record] for record in records)
        for batch in ahead(lambda batch: pool.submit(work, batch).result, batches, lambda: 1):
            yield from batch
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def readable[T](
    files: Sequence[File],
    read: Callable[[File], list[Source]],
    prepare: Callable[[Source], T],
    messages: Messages,
) -> Iterator[T]:
    """Prepare each file's works. One that cannot be used is reported, and the rest go on."""

    def attempt[U](step: Callable[[Any], U], given: object) -> list[U]:
        try:
            return [step(given)]
        except InputError as error:
            messages.errors.append(str(error))
            return []

    for file in files:
        for source in chain.from_iterable(attempt(read, file)):
            yield from attempt(prepare, source)


def as_paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | Path) else [Path(path) for path in paths]


def read_documents(
    paths: PathLike | Iterable[PathLike],
    options: Options | None = None,
    *,
    metadata: PathLike | None = None,
    messages: Messages,
    progress: Progress = silent,
) -> Iterator[Record]:
    """Records with no layers yet."""
    chosen = options or Options()
    files = find_files(
        as_paths(paths), Path(metadata) if metadata else None, chosen.input, messages
    )
    keys: set[Key] = set()
    begun = 0

    def read(file: File) -> list[Source]:
        nonlocal begun
        progress("Reading", begun := begun + 1, len(files))
        return sources_in(file, bool(chosen.split), messages)

    def prepare(source: Source) -> Record:
        document = chosen.document(source.file.name, source.work, source.metadata(), messages)
        name, part = source.identity
        key = Key(source.file.folder, name or source.file.name, part)
        key = key._replace(part=f"{part} {len(keys)}".strip()) if key in keys else key
        keys.add(key)
        return unannotated(key, source.origin, document)

    return readable(files, read, prepare, messages)


def annotate(
    paths: PathLike | Iterable[PathLike],
    options: Options | None = None,
    *,
    metadata: PathLike | None = None,
    messages: Messages | None = None,
    progress: Progress = silent,
) -> Iterator[Record]:
    """Annotate files and folders, and store nothing.

    A file that cannot be read is reported in `messages`; with none given, it raises InputError
    once the other files are done.
    """
    chosen, told = options or Options(), messages or Messages()
    told.notes += chosen.annotator.notes()
    records = read_documents(paths, chosen, metadata=metadata, messages=told, progress=progress)
    for record in annotate_records(records, chosen):
        chosen.note_skipped(record.document, told)
        yield record
    if messages is None and told.errors:
        raise InputError("; ".join(told.errors))


def annotate_text(text: str, options: Options | None = None) -> Record:
    """Annotate a string. Offsets count its code points."""
    chosen = options or Options()
    if not text.strip():
        raise InputError("the text is empty")
    if any("\ud800" <= character <= "\udfff" for character in set(text)):
        raise InputError("the text has half a surrogate pair, so it is not Unicode")
    document = chosen.document("text", Work(text), Metadata(), Messages())
    (record,) = annotate_records([unannotated(Key("text", "text"), "", document)], chosen)
    return record
