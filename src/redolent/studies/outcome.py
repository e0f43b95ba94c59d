"""What a study gives: figures for programs, a report for people, and findings for the graph."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from redolent.store.findings import Findings
from redolent.studies.corpus import Corpus


class Outcome:
    def __init__(
        self,
        name: str,
        corpus: Corpus,
        plan: Any,
        result: dict[str, Any],
        report: Callable[[dict[str, Any]], str],
        statements: Callable[[str], Iterable[list[str]]],
    ) -> None:
        settings = json.loads(json.dumps(asdict(plan), default=str))
        if files := settings.get("lexica"):  # The settings are published, and paths are not.
            settings["lexica"] = [
                Path(n).name for n in ([files] if isinstance(files, str) else files)
            ]
        self.result = {"study": name, "settings": settings, "notes": corpus.notes, **result}
        generation = corpus.manifest.generation
        self.findings = Findings(
            name,
            plan.by.lower(),
            settings,
            corpus.chosen,
            corpus.collections,
            generation,
            statements,
        )
        self._report = report

    @cached_property
    def html(self) -> str:
        return self._report(self.result)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        content = json.dumps(self.result, ensure_ascii=False, indent=1, allow_nan=False)
        (folder / "result.json").write_text(content + "\n", encoding="utf-8")
        (folder / "report.html").write_text(self.html, encoding="utf-8")
