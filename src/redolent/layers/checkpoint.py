"""A user's own Hugging Face classifier, in place of our smell or emotion scores. Needs torch."""

import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors import SafetensorError

from redolent.errors import InputError
from redolent.layers.encoder import SMELL_THRESHOLD, Encoder, Floats, Reading
from redolent.layers.labels import EMOTIONS, WINDOW, plain

_EMOTION_NAMES = {name: name for name in EMOTIONS} | {
    "angry": "anger",
    "angry-disgusted": "anger",
    "disgusted": "disgust",
    "fearful": "fear",
    "happy": "joy",
    "sad": "sadness",
    "surprised": "surprise",
}
_BATCH = 32
_OVERLAP = 32


class Checkpoint:
    """Its labels say which layer it is for. `tagger` finds the roles in its smell sentences."""

    def __init__(self, folder: Path, tagger: Encoder) -> None:
        transformers.utils.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            classifier: Any = transformers.AutoModelForSequenceClassification
            network, found = classifier.from_pretrained(folder, output_loading_info=True)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise InputError(f"{folder}: cannot load this classifier: {error}") from error
        labels = [name.lower() for _, name in sorted(network.config.id2label.items())]
        if len(labels) == 2 and "smell" in labels:
            self.layer = "smell"
        elif len(labels) > 1 and all(label in _EMOTION_NAMES for label in labels):
            self.layer = "emotion"
        else:
            raise InputError(
                f"{folder}: its labels are {', '.join(labels)}; in config.json, id2label must have "
                f"two, one of them 'smell', or some of {', '.join(EMOTIONS)}"
            )
        if found["missing_keys"]:
            raise InputError(f"{folder}: not a trained classifier, since some weights are missing")
        if 2 * len(self._tokenizer) < network.config.vocab_size:
            raise InputError(f"{folder}: the tokenizer's files are missing")
        self._labels, self._tagger, self._lock = labels, tagger, threading.Lock()
        self._network = network.to("cuda" if torch.cuda.is_available() else "cpu").eval()
        digest = hashlib.sha256(repr(labels).encode())
        for weights in network.state_dict().values():
            digest.update(weights.float().cpu().numpy().tobytes())
        self.version = digest.hexdigest()[:12] + (self.layer == "smell") * f"-{tagger.version}"
        self.own_name: str | None = getattr(
            network.config, "encoder_name", network.config.model_type
        )

    def read(self, sentences: Sequence[str], general: bool = False) -> list[Reading]:
        order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
        readings = {}
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            scores, owners = self._windows([plain(sentences[index]) for index in batch])
            for place, index in enumerate(batch):
                readings[index] = self._reading(sentences[index], scores[owners == place])
        return [readings[index] for index in range(len(sentences))]

    def _windows(self, texts: list[str]) -> tuple[Floats, Floats]:
        """Each window's probabilities, and which text it is from."""
        with self._lock, torch.inference_mode():
            inputs = self._tokenizer(
                texts,
                padding=True,
                truncation=True,
                max_length=WINDOW,
                stride=_OVERLAP,
                return_overflowing_tokens=True,
                return_tensors="pt",
            )
            owners = inputs.pop("overflow_to_sample_mapping")
            parts = zip(
                *(t.to(self._network.device).split(_BATCH) for t in inputs.values()), strict=True
            )
            logits = [
                self._network(**dict(zip(inputs, part, strict=True))).logits for part in parts
            ]
            return torch.cat(logits).float().softmax(1).cpu().numpy(), owners.numpy()

    def _reading(self, sentence: str, windows: Floats) -> Reading:
        emotions = np.zeros(len(EMOTIONS), np.float32)
        if self.layer == "smell":
            score = float(windows[:, self._labels.index("smell")].max())
            words = self._tagger.tag(sentence) if score >= SMELL_THRESHOLD else ()
            return Reading(emotions, score, words)
        for label, share in zip(self._labels, windows.mean(0), strict=True):
            emotions[EMOTIONS.index(_EMOTION_NAMES[label])] += share
        return Reading(emotions, 0.0)
