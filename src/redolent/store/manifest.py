"""store.json: the pointer to the current generation. Replacing this file is the only commit."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from redolent.errors import StoreError
from redolent.graph.rights import Rights

FORMAT = 2
FILE = "store.json"


@dataclass(frozen=True)
class Manifest:
    id: str
    """Tells this store from one that was deleted and made again in its place."""
    base: str
    generation: int = 0
    modified: str = ""
    fingerprint: str = ""
    """Of the vocabularies and code that made the graph."""
    rights: dict[str, Rights] = field(default_factory=dict)
    vocabulary: int = 0
    """The revision of what curators added."""
    format: int = FORMAT

    @property
    def version(self) -> str:
        return f"{self.id}-{self.generation}"

    def rights_of(self, collection: str) -> Rights:
        return self.rights.get(collection, Rights())


def read_manifest(store: Path) -> Manifest:
    try:
        fields = json.loads((store / FILE).read_bytes())
        if fields["format"] > FORMAT:
            raise StoreError(
                f"{store}: the store has format {fields['format']}, and this Redolent reads "
                f"up to format {FORMAT}; upgrade Redolent"
            )
        fields["rights"] = {name: Rights(**rights) for name, rights in fields["rights"].items()}
        return Manifest(**fields)
    except FileNotFoundError, NotADirectoryError:
        raise StoreError(f"{store}: no store here; make one with 'redolent ingest'") from None
    except OSError as error:
        raise StoreError(f"{store}: cannot be read: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise StoreError(f"{store / FILE}: damaged: {error}") from error


def write_manifest(store: Path, manifest: Manifest) -> None:
    draft = store / f"{FILE}.new"
    with draft.open("w", encoding="utf-8") as file:
        json.dump(asdict(manifest), file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(store / FILE)
    if os.name == "posix":
        folder = os.open(store, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
