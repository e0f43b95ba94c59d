"""Every limit and switch of the service. Each is also an environment variable: REDOLENT_<NAME>."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import platformdirs

from redolent.errors import InputError, QueryError

MEGABYTE = 2**20


@dataclass(frozen=True)
class Settings:
    query_seconds: float = 30.0
    query_memory_mb: float = 2048.0
    result_mb: float = 512.0
    request_mb: float = 16.0
    workers: int = 4
    queue_length: int = 64
    cache_mb: float = 64.0
    annotate_characters: int = 200_000
    allow_service: tuple[str, ...] = (
        "https://query.wikidata.org/sparql",
        "https://data.odeuropa.eu/repositories/odeuropa",
    )
    cors_origins: tuple[str, ...] = ("*",)
    log_requests: bool = False
    queries: str = ""
    yasgui: str = ""
    public_url: str = ""
    remote_seconds: float = 60.0
    retry_seconds: float = 2.0
    contact: str = ""
    cache: str = ""
    wikifier_url: str = "https://www.wikifier.org/annotate-article"
    wikidata_sparql: str = "https://query.wikidata.org/sparql"
    wikidata_api: str = "https://www.wikidata.org/w/api.php"
    token: str = field(default="", repr=False)
    publish_user: str = ""
    publish_password: str = field(default="", repr=False)
    publish_token: str = field(default="", repr=False)

    @classmethod
    def load(cls, overrides: Mapping[str, str] | None = None) -> Settings:
        """The defaults, changed by the environment and then by the overrides."""
        defaults = {setting.name: setting.default for setting in fields(cls)}
        given = {name: os.environ.get(f"REDOLENT_{name.upper()}") for name in defaults}
        given |= overrides or {}
        if unknown := given.keys() - defaults.keys():
            raise InputError(f"unknown setting '{min(unknown)}'; they are {', '.join(defaults)}")
        return cls(**{n: _parsed(n, v, defaults[n]) for n, v in given.items() if v is not None})

    @property
    def cache_folder(self) -> Path:
        return Path(self.cache) if self.cache else platformdirs.user_cache_path("redolent")

    @property
    def data_folder(self) -> Path:
        """Where `fetch` puts public data."""
        return self.cache_folder / "data"

    def exceeded(self, name: str, what: str, status: int) -> QueryError:
        return QueryError(f"{what} (setting {name} = {getattr(self, name):g})", status)


def _parsed(name: str, text: str, default: Any) -> Any:
    if isinstance(default, tuple):
        return tuple(text.replace(",", " ").split())
    if isinstance(default, bool):
        if text.lower() not in ("true", "false"):
            raise InputError(f"the setting {name} must be true or false, not '{text}'")
        return text.lower() == "true"
    if isinstance(default, str):
        if default.startswith("https://") and not re.match(r"https?://[^/\s]", text):
            raise InputError(f"the setting {name} must be an http or https address, not '{text}'")
        return text
    try:
        number = type(default)(text)
    except ValueError:
        number = math.nan
    if not (0 < number < math.inf or (number == 0 and name in ("cache_mb", "queue_length"))):
        kind = "whole number" if isinstance(default, int) else "number"
        raise InputError(f"the setting {name} must be a positive {kind}, not '{text}'")
    return number
