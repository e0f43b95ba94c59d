"""Which model each layer reads with: ours, or one that the user names."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from redolent.errors import InputError
from redolent.layers.encoder import Reading, load_encoder


class Model(Protocol):
    version: str
    own_name: str | None
    """What a user's model was trained from; None for ours."""

    def read(self, sentences: Sequence[str], general: bool = False) -> list[Reading]: ...


Models = Mapping[str, Model]


@cache
def load_models(folders: tuple[Path, ...] = ()) -> Models:
    """A whole Redolent model replaces ours; a Hugging Face classifier replaces one layer's."""
    classifiers = [folder for folder in folders if (folder / "config.json").is_file()]
    whole = [folder for folder in folders if folder not in classifiers]
    encoder, *others = [load_encoder(folder) for folder in whole] or [load_encoder()]
    if others:
        raise InputError(f"{whole[0]} and {whole[1]} are both whole models; give one")
    # The concept index has vectors in our model's space, so that task stays with it.
    models: dict[str, Model] = {"smell": encoder, "emotion": encoder, "general": load_encoder()}
    for folder in classifiers:
        try:
            from redolent.layers.checkpoint import Checkpoint
        except ModuleNotFoundError as error:
            raise InputError(f"{folder} needs {error.name}: install the 'train' extra") from None
        checkpoint = Checkpoint(folder, encoder)
        if models[checkpoint.layer] is not encoder:
            raise InputError(f"{folder}: a second model for {checkpoint.layer}; give one")
        models[checkpoint.layer] = checkpoint
    return models
