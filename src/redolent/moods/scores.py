"""The moods layer's output: for each line a byte for each marker, in hexadecimal."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from redolent.moods.markers import Marker, built_in

if TYPE_CHECKING:
    from redolent.layers.registry import LayerResult

_STEPS = 250


def packed(scores: NDArray[Any]) -> list[str]:
    return [row.tobytes().hex() for row in np.round(scores * _STEPS).astype(np.uint8)]


def unpacked(rows: list[str]) -> NDArray[Any]:
    return np.frombuffer(bytes.fromhex("".join(rows)), np.uint8).reshape(len(rows), -1) / _STEPS


def markers_of(run: LayerResult) -> list[Marker]:
    own = (run.about or {}).get("markers")
    return [Marker(*marker) for marker in own] if own else list(built_in())


@dataclass(frozen=True)
class Scores:
    markers: list[Marker]
    lines: NDArray[Any]
    threshold: float
    """From here up, a line counts as having the mood."""

    @classmethod
    def of(cls, run: LayerResult) -> Scores:
        return cls(markers_of(run), unpacked(run.sentences), (run.about or {})["threshold"])

    def columns(self, kind: str) -> list[int]:
        return [column for column, marker in enumerate(self.markers) if marker.kind == kind]

    def objects(self) -> list[dict[str, dict[str, float]]]:
        """For JSON Lines: each line's scores by kind and label."""
        kinds = {kind: self.columns(kind) for kind in dict.fromkeys(m.kind for m in self.markers)}
        labels = [marker.label.lower() for marker in self.markers]
        return [
            {"moods": {}} | {k: {labels[c]: row[c] for c in own} for k, own in kinds.items()}
            for row in self.lines.tolist()
        ]
