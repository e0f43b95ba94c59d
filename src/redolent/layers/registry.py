"""The layers by name, and running them on a document."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from redolent.corpus.document import Document
from redolent.errors import InputError
from redolent.layers import emotion, smell
from redolent.layers.base import Analysis, Layer, Output
from redolent.layers.models import Models

LAYERS: dict[str, Layer] = {"smell": smell.LAYER, "emotion": emotion.LAYER}


@dataclass(frozen=True)
class LayerResult:
    version: str
    sentences: list[Output]
    model: str | None = None
    """What the model was trained from, if it is a user's own."""


def choose_layers(names: Iterable[str] | None) -> list[str]:
    """The layers asked for, in their usual order; all of them if none is named."""
    wanted = list(names or LAYERS)
    if unknown := [name for name in wanted if name not in LAYERS]:
        raise InputError(f"unknown layer '{unknown[0]}'; the layers are {', '.join(LAYERS)}")
    return [name for name in LAYERS if name in wanted]


def due_layers(
    names: Sequence[str], language: str, versions: Mapping[str, str], models: Models
) -> list[str]:
    """Those that have a model for the language, and have not run in their present version."""
    return [
        name
        for name in names
        if language in LAYERS[name].languages and versions.get(name) != LAYERS[name].version(models)
    ]


def skip_note(document: Document, names: Sequence[str]) -> str | None:
    skipped = [name for name in names if document.language not in LAYERS[name].languages]
    if not skipped:
        return None
    reason = f"no model for the language '{document.language}'"
    return f"{document.name}: {reason}, so skipped {', '.join(skipped)}"


def run_layers(document: Document, names: Sequence[str], models: Models) -> dict[str, LayerResult]:
    """A pure function of the document and the model."""
    analysis = Analysis(document, models)
    return {
        name: LayerResult(
            LAYERS[name].version(models),
            LAYERS[name].run(analysis),
            models[LAYERS[name].model].own_name,
        )
        for name in names
    }
