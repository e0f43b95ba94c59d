"""Everything kept about a document. Its graph can always be made again from this."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from redolent.corpus.document import Document, Metadata
from redolent.graph.rights import Rights
from redolent.graph.view import sentence_objects
from redolent.layers.base import Output
from redolent.layers.corrections import Correction
from redolent.layers.human import HumanAnnotation
from redolent.layers.registry import LayerResult
from redolent.vocab.vocabulary import BUILT_IN, Vocabulary


class Key(NamedTuple):
    """A document's identity."""

    collection: str
    id: str
    part: str = ""
    """The row or tale, where one file holds several documents."""

    @property
    def identifier(self) -> str:
        return f"{self.id}#{self.part}" if self.part else self.id


@dataclass(frozen=True)
class Record:
    key: Key
    source: str
    """The file's full path. It tells files of one name apart, and is never published."""
    document: Document
    layers: dict[str, LayerResult]
    modified: str
    human: tuple[HumanAnnotation, ...] = ()
    """In the order of their import."""
    corrections: tuple[Correction, ...] = ()

    def to_json(self) -> str:
        return json.dumps(self, default=vars, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> Record:
        fields: dict[str, Any] = json.loads(text)
        document = fields["document"]
        for name in ("metadata", "own_metadata"):
            document[name] = Metadata(**document.get(name, {}))
        if document.get("marked_speech"):
            document["marked_speech"] = list(map(tuple, document["marked_speech"]))
        for name in ("sentences", "times"):
            document[name] = list(map(tuple, document.get(name, ())))
        fields["key"], fields["document"] = Key(*fields["key"]), Document(**document)
        fields["layers"] = {name: LayerResult(**run) for name, run in fields["layers"].items()}
        fields["human"] = tuple(map(HumanAnnotation.from_fields, fields.get("human", ())))
        fields["corrections"] = tuple(Correction(**own) for own in fields.get("corrections", ()))
        return cls(**fields)

    def published(self, rights: Rights) -> Record:
        """Concepts' titles would give away most of the nouns of a withheld text."""
        if not rights.withhold_text:
            return self
        return replace(self, layers={n: run for n, run in self.layers.items() if n != "concepts"})

    def sentences(self, vocabulary: Vocabulary = BUILT_IN) -> Iterator[Output]:
        """One object a sentence, with a key for each layer that ran."""
        return sentence_objects(self, vocabulary)
