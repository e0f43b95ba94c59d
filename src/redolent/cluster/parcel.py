"""The options as they travel to a worker, which has none of the user's files, and its task."""

import hashlib
import pickle
import threading
from dataclasses import dataclass, replace
from pathlib import Path

from distributed import get_worker

from redolent.annotation import Options, as_paths
from redolent.errors import RemoteError
from redolent.layers.encoder import limit_threads
from redolent.layers.registry import Annotator
from redolent.sentiment.lexica import load_lexicon
from redolent.vocab.vocabulary import Vocabulary

_unpacked: dict[str, Annotator] = {}
_unpacking = threading.Lock()


@dataclass(frozen=True)
class Parcel:
    options: Options
    """Its paths are names among the files."""
    files: dict[Path, bytes]
    versions: dict[str, str]
    """Of the layers that the worker is to run."""

    def unpack(self, folder: Path) -> Annotator:
        for path, content in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        given = self.options
        whole = replace(
            given,
            model=[folder / name for name in as_paths(given.model or ())],
            markers=given.markers and folder / given.markers,
            space=given.space and folder / given.space,
        ).annotator
        for name, ours in self.versions.items():
            if (theirs := whole.versions().get(name)) != ours:
                raise RemoteError(
                    f"a worker has version {theirs} of the {name} layer, and we have {ours}; "
                    "install the same Redolent on every machine"
                )
        return replace(whole, layers={name: whole.layers[name] for name in self.versions})


def pack(options: Options) -> bytes:
    """Wikifier is left to the client, so that no key or setting leaves this machine."""
    files: dict[Path, bytes] = {}

    def taken(path: str | Path) -> Path:
        path = Path(path)
        name = Path(str(len(files)), path.name)
        inside = sorted(filter(Path.is_file, path.iterdir())) if path.is_dir() else [path]
        files.update({name / file.relative_to(path): file.read_bytes() for file in inside})
        return name

    versions = options.annotator.versions()
    if options.linker != "local":
        del versions["concepts"]
    portable = replace(
        options,
        model=[taken(folder) for folder in as_paths(options.model or ())],
        markers=options.markers and taken(options.markers),
        space=options.space and taken(options.space),
        lexicon=options.lexicon and load_lexicon(options.lexicon),
        vocabulary=Vocabulary(options.vocabulary.extension),
        linker="local",
        settings=None,
        workers=None,
        scheduler=None,
    )
    return pickle.dumps(Parcel(portable, files, versions))


def labelled(packed: bytes) -> tuple[str, bytes]:
    """A task, since Dask can run that again for a worker that is lost."""
    return hashlib.sha256(packed).hexdigest()[:16], packed


def annotate_batch(parcel: tuple[str, bytes], batch: bytes) -> bytes:
    """From documents, each with the layers that it has, to their layers; both are pickled."""
    (label, packed), worker = parcel, get_worker()
    with _unpacking:
        if label not in _unpacked:
            limit_threads(worker.state.nthreads)
            folder = Path(worker.local_directory, f"redolent-{label}")
            _unpacked[label] = pickle.loads(packed).unpack(folder)
    return pickle.dumps([_unpacked[label].run(*each) for each in pickle.loads(batch)])
