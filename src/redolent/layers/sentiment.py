"""The sentiment layer: each sentence's words that a lexicon has, and which of them are negated."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import simplemma

from redolent.corpus.document import Document
from redolent.corpus.lemmas import WORD, folded, lemma
from redolent.errors import InputError
from redolent.layers.base import Analysis, Layer
from redolent.sentiment.lexica import Entries, Lexicon, load_lexicon
from redolent.sentiment.negation import denied_spans

THRESHOLD = 1.0
_SAMPLE_CHARACTERS, _FEWEST_TO_JUDGE, _LEAST_KNOWN = 10_000, 30, 0.55

Hit = tuple[int, int, str, bool]
"""Start, end, the lexicon's entry, and whether it is negated."""


class _Lookup(dict[str, str | None]):
    """The entry for each written form, worked out once."""

    def __init__(self, entries: Entries, language: str) -> None:
        self._entries, self._language = entries, language

    def __missing__(self, word: str) -> str | None:
        key = folded(word)
        key = key if key in self._entries else lemma(word, self._language)
        self[word] = key if key in self._entries else None
        return self[word]


class Scorer:
    def __init__(self, lexicon: Lexicon, threshold: float, negation: bool) -> None:
        self.lexicon, self._threshold, self._negation = lexicon, threshold, negation
        self._lookups = {name: _Lookup(own, name) for name, own in lexicon.languages.items()}

    def hits(self, document: Document) -> list[list[Hit]]:
        text, lookup = document.text, self._lookups[document.language]
        denied = np.zeros(len(text), bool)
        for start, end in denied_spans(document) if self._negation else ():
            denied[start + 1 : end] = True
        return [
            [
                (*word.span(), entry, bool(denied[word.start()]))
                for word in WORD.finditer(text, start, end)
                if (entry := lookup[word[0]]) and not _is_a_name(text, start, word)
            ]
            for start, end in document.sentences
        ]

    def about(self, document: Document, hits: list[list[Hit]]) -> dict[str, Any]:
        """With the entries used, so that the graph can be remade without the lexicon."""
        entries = self.lexicon.languages[document.language]
        used = sorted({hit[2] for own in hits for hit in own})
        return {
            "lexicon": self.lexicon.name,
            "threshold": self._threshold,
            "entries": {word: list(entries[word]) for word in used},
        }

    def check(self, document: Document) -> None:
        """A lexicon in the wrong language would call any text neutral."""
        language, name = document.language, self.lexicon.name
        if language not in self.lexicon.languages:
            raise InputError(
                f"{document.name}: is in '{language}', and the lexicon {name} is for "
                f"{' and '.join(self.lexicon.languages)} only"
            )
        first = document.sentences[0][0] if document.sentences else 0
        words = WORD.findall(document.text, first, first + _SAMPLE_CHARACTERS)
        words = [folded(word) for word in words if len(word) > 2 and word.islower()][:200]
        if language in ("en", "es") and len(words) >= _FEWEST_TO_JUDGE:
            known = sum(simplemma.is_known(word, language) for word in words) / len(words)
            if known < _LEAST_KNOWN:
                raise InputError(
                    f"{document.name}: only {known:.0%} of its words are '{language}', so the "
                    f"lexicon {name} does not fit it; correct its language"
                )


def _is_a_name(text: str, sentence: int, word: Any) -> bool:
    """Dolores and Mr. Savage have no feeling in them: a capital after a word, in mid-sentence."""
    if not word[0].istitle():
        return False
    before = text[max(sentence, word.start() - 5) : word.start()]
    is_verse = "\n" in before or before.rstrip().endswith((".", ":", "?", "!"))
    return before.rstrip().endswith(("Mr.", "Mrs.", "D.")) or (
        not is_verse and before[-1:] == " " and (before[-2:-1].isalpha() or before[-2:-1] == ",")
    )


def sentiment_layer(
    lexicon: str | Path | Lexicon | None = None,
    threshold: float = THRESHOLD,
    negation: bool = True,
    is_asked_for: bool = False,
) -> Layer:
    """A lexicon that the user chose must fit every document; ours skips other languages."""

    @cache
    def scorer() -> Scorer:
        return Scorer(load_lexicon(lexicon), threshold, negation)

    def run(analysis: Analysis) -> list[list[Hit]]:
        return scorer().hits(analysis.document)

    return Layer(
        languages=None if lexicon else ("en", "es"),
        revision=1,
        model=None,
        run=run,
        resources=lambda: f"{scorer().lexicon.version}-{threshold:g}" + "-plain" * (not negation),
        about=lambda document, hits: scorer().about(document, hits),
        check=(lambda document: scorer().check(document)) if lexicon or is_asked_for else None,
    )


LAYER = sentiment_layer()
