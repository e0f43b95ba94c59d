"""Analyses of a whole corpus. Each reads a store, and gives a report and findings for the graph."""

import inspect
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from redolent.errors import InputError
from redolent.progress import Progress

if TYPE_CHECKING:
    from redolent.studies.outcome import Outcome

STUDIES = ("values", "shift", "moods", "genre")


def run_study(name: str, store: Path, options: dict[str, Any], progress: Progress) -> Outcome:
    from redolent.studies.corpus import Corpus

    if name not in STUDIES:
        raise InputError(f"unknown study '{name}'; the studies are {', '.join(STUDIES)}")
    module, given = import_module(f"redolent.studies.{name}"), dict(options)
    collections = given.pop("collections", None) or ()
    known = ["collections", *inspect.signature(module.Plan).parameters]
    if unknown := given.keys() - known:
        raise InputError(f"the study has no option '{min(unknown)}'; it has {', '.join(known)}")
    plan = module.Plan(**given)
    outcome: Outcome = module.run(Corpus(store, collections), plan, progress)
    return outcome
