"""What a store holds."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyoxigraph import QueryResultsFormat

from redolent.query.canned import canned_query
from redolent.query.table import Table
from redolent.store.generations import Snapshot
from redolent.store.mirror import own_graph_names


@dataclass(frozen=True)
class Status:
    format: int
    version: int
    modified: str
    base: str
    collections: Table
    own_graphs: list[str]
    """Those that were imported or uploaded."""


def read_status(store: Path) -> Status:
    with Snapshot(store) as snapshot:
        manifest = snapshot.manifest
        rows: Any = snapshot.graph.query(canned_query("collections").text)
        collections = Table.from_sparql_json(rows.serialize(format=QueryResultsFormat.JSON))
        own = sorted(graph.value for graph in own_graph_names(snapshot.graph, manifest.base))
    return Status(
        manifest.format, manifest.generation, manifest.modified, manifest.base, collections, own
    )
