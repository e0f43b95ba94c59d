"""The moods layer: each line or sentence against mood markers, by either method."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from redolent.layers.base import Analysis, Layer
from redolent.moods.by_encoder import PROSE, Array, ByEncoder
from redolent.moods.markers import SCHEME, Marker, built_in, texts_of, with_own
from redolent.moods.scores import packed
from redolent.vocab.skos import Described


class Method(Protocol):
    name: str
    threshold: float
    markers: list[Marker]
    notes: list[str]

    def scores(self, analysis: Analysis) -> Iterator[Array]:
        """From 0 to 1, a row for each line and a column for each marker, some lines at a time."""


def moods_layer(
    markers: Path | None = None,
    space: Path | None = None,
    own: Mapping[Marker, Described] | None = None,
) -> Layer:
    """With a space, the method is LSA. `own` are the moods that a store's curators added."""

    def concepts() -> dict[Marker, Described]:
        return with_own(markers) | dict(own or {})

    @cache
    def method() -> Method:
        if space is None:
            return ByEncoder(concepts())
        from redolent.moods.by_lsa import ByLsa

        return ByLsa(concepts(), space)

    @cache
    def version() -> str:
        name, files = method().name, filter(None, (SCHEME, space or PROSE, markers))
        said = [[each.label, *texts_of(each)] for each in (own or {}).values()]
        content = b"".join(path.read_bytes() for path in files) + repr(said).encode()
        digest = hashlib.sha256(content).hexdigest()
        return f"{name}-{digest[:12]}"

    def about(*_: object) -> dict[str, Any]:
        listed = {} if method().markers == list(built_in()) else {"markers": method().markers}
        return {"method": method().name, "threshold": method().threshold, **listed}

    def run(analysis: Analysis) -> list[str]:
        return [row for scores in method().scores(analysis) for row in packed(scores)]

    model = None if space else "general"
    return Layer(("en",), 1, model, run, version, about, lambda: method().notes)


LAYER = moods_layer()
