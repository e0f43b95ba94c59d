"""Smells and emotions in texts, as a knowledge graph. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from redolent.errors import InputError, QueryError, RedolentError, RemoteError, StoreError

if TYPE_CHECKING:
    from redolent.annotation import Options, annotate, annotate_text
    from redolent.api import KnowledgeGraph
    from redolent.settings import Settings

# Loaded on first use, so that `redolent --help` and the query workers start at once.
_HOMES = {
    "KnowledgeGraph": "api",
    "Options": "annotation",
    "Settings": "settings",
    "annotate": "annotation",
    "annotate_text": "annotation",
}
__all__ = [
    "InputError",
    "KnowledgeGraph",
    "Options",
    "QueryError",
    "RedolentError",
    "RemoteError",
    "Settings",
    "StoreError",
    "annotate",
    "annotate_text",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'redolent' has no attribute '{name}'")
    return getattr(import_module(f"redolent.{_HOMES[name]}"), name)
