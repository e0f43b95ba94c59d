"""Everything kept about a document. Its graph can always be made again from this."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from redolent.corpus.document import Document, Metadata
from redolent.layers.base import Output
from redolent.layers.registry import LayerResult
from redolent.layers.smell_frames import frames
from redolent.vocab.linker import default_linker


class Key(NamedTuple):
    """A document's identity."""

    collection: str
    id: str
    part: str = ""
    """The row or tale, where one file holds several documents."""


@dataclass(frozen=True)
class Record:
    key: Key
    source: str
    """The file's full path. It tells files of one name apart, and is never published."""
    document: Document
    layers: dict[str, LayerResult]
    modified: str

    def to_json(self) -> str:
        return json.dumps(self, default=vars, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Record":
        fields: dict[str, Any] = json.loads(text)
        document = fields["document"]
        document["metadata"] = Metadata(**document["metadata"])
        document["sentences"] = list(map(tuple, document["sentences"]))
        fields["key"], fields["document"] = Key(*fields["key"]), Document(**document)
        fields["layers"] = {name: LayerResult(**run) for name, run in fields["layers"].items()}
        return cls(**fields)

    def sentences(self) -> Iterator[Output]:
        """One object a sentence, with a key for each layer that ran."""
        text = self.document.text
        for index, (start, end) in enumerate(self.document.sentences):
            sentence = {"doc": self.document.name, "index": index, "start": start, "end": end}
            outputs = {name: run.sentences[index] for name, run in self.layers.items()}
            if "smell" in outputs:
                outputs["smell"] = _linked_smell(text, start, end, outputs["smell"])
            yield {**sentence, "text": text[start:end], **outputs}


def _linked_smell(text: str, start: int, end: int, raw: Output) -> Output:
    found = frames(text, (start, end), raw, default_linker())
    spans = [
        {name: value for name, value in vars(part).items() if value is not None}
        | {"smell": number}
        | ({"negated": True} if smell.negated else {})
        for number, smell in enumerate(found.smells)
        for part in (*smell.words, *smell.parts)
    ]
    return {
        "present": raw["present"],
        "score": raw["score"],
        "count": found.affirmed,
        "spans": sorted(spans, key=lambda span: span["start"]),
        "mentions": [{"start": a, "end": b, "concept": iri} for (a, b), iri in found.mentions],
    }
