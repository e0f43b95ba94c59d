"""What a worker can be asked to do. Jobs cross a pipe as JSON."""

from dataclasses import dataclass
from typing import Literal

JSON_RESULTS = "application/sparql-results+json"
TURTLE = "text/turtle"


@dataclass(frozen=True)
class Job:
    kind: Literal["query", "graph", "dump", "update", "put", "post", "delete"]
    text: str = ""
    """The SPARQL, or the name of the graph (empty for the default one)."""
    solutions_type: str = JSON_RESULTS
    triples_type: str = TURTLE
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()
    uploads: tuple[tuple[str, str], ...] = ()
    """The media type and text of each RDF document sent."""

    @property
    def writes(self) -> bool:
        return self.kind not in ("query", "graph", "dump")
