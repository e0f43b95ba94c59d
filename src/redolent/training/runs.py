"""A training run's folder, which a later run with the same settings goes on in."""

import json
from collections.abc import Mapping
from pathlib import Path

from redolent.errors import InputError


def claim_folder(out: Path, settings: Mapping[str, object]) -> Path:
    """The folder for checkpoints. Nothing that another run or the user left is overwritten."""
    work = out / "checkpoints"
    begun, written = work / "recipe.json", json.dumps(settings)
    if begun.exists() and begun.read_text(encoding="utf-8") != written:
        raise InputError(f"{out}: holds a run with other settings; choose another folder")
    if not begun.exists() and any((out / name).exists() for name in ("model.json", "config.json")):
        raise InputError(f"{out}: holds a model already; choose another folder")
    work.mkdir(parents=True, exist_ok=True)
    begun.write_text(written, encoding="utf-8")
    return work
