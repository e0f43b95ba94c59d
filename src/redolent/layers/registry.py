"""The layers by name, and running them on a document."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from redolent.corpus.document import Document
from redolent.errors import InputError
from redolent.layers import concepts, emotion, moods, sentiment, smell, values
from redolent.layers.base import Analysis, Layer
from redolent.layers.models import Models

LAYERS: dict[str, Layer] = {
    "smell": smell.LAYER,
    "emotion": emotion.LAYER,
    "concepts": concepts.LAYER,
    "values": values.LAYER,
    "moods": moods.LAYER,
    "sentiment": sentiment.LAYER,
}


@dataclass(frozen=True)
class LayerResult:
    version: str
    sentences: list[Any]
    model: str | None = None
    """What the model was trained from, if it is a user's own."""
    about: dict[str, Any] | None = None


def choose_layers(names: Iterable[str] | None) -> list[str]:
    """The layers asked for, in their usual order; all of them if none is named."""
    wanted = list(names or LAYERS)
    if unknown := [name for name in wanted if name not in LAYERS]:
        raise InputError(f"unknown layer '{unknown[0]}'; the layers are {', '.join(LAYERS)}")
    return [name for name in LAYERS if name in wanted]


@dataclass(frozen=True)
class Annotator:
    """The layers that the user chose, with the models that they read with."""

    layers: Mapping[str, Layer]
    models: Models

    def due(self, language: str, done: Mapping[str, LayerResult]) -> list[str]:
        """Those that have a model for the language, and have not run in their present version."""
        return [
            name
            for name, layer in self.layers.items()
            if layer.reads(language)
            and (name not in done or done[name].version != layer.version(self.models))
        ]

    def versions(self) -> dict[str, str]:
        return {name: layer.version(self.models) for name, layer in self.layers.items()}

    def notes(self) -> list[str]:
        """It loads what the layers need, so that a bad file is refused before any work."""
        self.versions()
        return [note for layer in self.layers.values() for note in layer.notes()]

    def check(self, document: Document) -> None:
        for layer in self.layers.values():
            if layer.check and layer.reads(document.language):
                layer.check(document)

    def skip_note(self, document: Document) -> str | None:
        skipped = [
            name for name, layer in self.layers.items() if not layer.reads(document.language)
        ]
        if not skipped:
            return None
        reason = f"no model for the language '{document.language}'"
        return f"{document.name}: {reason}, so skipped {', '.join(skipped)}"

    def run(self, document: Document, done: Mapping[str, LayerResult]) -> dict[str, LayerResult]:
        """The results so far, and those due: a pure function of the document and the models."""
        due = {name: self.layers[name] for name in self.due(document.language, done)}
        general = any(layer.model == "general" for layer in due.values())
        analysis, results = Analysis(document, self.models, general), dict(done)
        for name, layer in due.items():
            own = self.models[layer.model].own_name if layer.model else None
            found = layer.run(analysis)
            about = layer.about(document, found) if layer.about else None
            results[name] = LayerResult(layer.version(self.models), found, own, about)
        # In the registry's order, whichever ran first.
        return {name: results[name] for name in (*LAYERS, *results) if name in results}
