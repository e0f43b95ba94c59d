"""A smell's quality on Odeuropa's hedonic and intensity scales."""

import re
from collections.abc import Callable, Iterable

from redolent.vocab import spelling
from redolent.vocab.concepts import HEDONIC, INTENSITY, Concept, concepts, expand

_VERY = frozenset("very most exceedingly remarkably".split())
_EXTREMELY = frozenset("extremely excessively intensely overpoweringly".split())
# These leave an adjective's sense as it is. After any other word it may be the opposite.
_DEGREES = (_VERY | _EXTREMELY) | frozenset(
    "a an the of with its so such how as more rather quite somewhat highly equally particularly "
    "peculiarly sufficiently wonderfully deliciously delightfully truly really much far still "
    "and but yet".split()
)
_STEPS = {("2", False): "1", ("2", True): "1", ("4", False): "5", ("4", True): "6"}
"""From weak or strong, and whether it is extremely so, to the step that 'very' leads to."""


def _forms(adjective: str) -> set[str]:
    stem = re.sub("y$", "i", adjective)
    short = stem.removesuffix("e")
    adverb = f"{adjective[:-1]}y" if adjective.endswith("ble") else f"{stem}ly"
    return {f"{short}er", f"{short}est", adverb, f"{stem}ness"} - {"hardly", "fully", "finely"}


class Scales:
    def __init__(
        self,
        vocabulary: Iterable[Concept],
        cues: Iterable[dict[str, str]],
        current: Callable[[str], str | None],
    ) -> None:
        scaled = [concept for concept in vocabulary if concept.scheme in (HEDONIC, INTENSITY)]
        # 'Strong' and 'weak' are on both scales, and Odeuropa's dumps take them for intensities.
        scaled.sort(key=lambda concept: concept.scheme == INTENSITY)
        ours = {concept.iri: concept.other_labels for concept in concepts()}
        named = {
            label.lower(): concept.iri
            for concept in scaled
            for label in (concept.label, *concept.other_labels)
            if label not in ours.get(concept.iri, ())
        }
        iris = {concept.iri for concept in scaled}
        for cue in cues:
            if (iri := expand(cue["object_id"])) in iris:
                named[cue["subject_label"]] = "" if cue["predicate_modifier"] else iri
        named = {word: (iri and current(iri)) or "" for word, iri in named.items()}
        self._concepts = {form: iri for word, iri in named.items() for form in _forms(word)} | named
        self._modernised = spelling.moderniser(self._concepts)

    def concept(self, quality: str) -> str | None:
        """The concept for words such as 'very strong'; none for 'not pleasant' or 'too sweet'."""
        words = re.findall(r"[^\W\d_]+", quality.casefold())
        words = [word for word in words if word not in ("smelling", "scented")]
        if not words or not _DEGREES.issuperset(words[:-1]):
            return self._concepts.get(" ".join(words)) or None
        iri = self._concepts.get(self._modernised(words[-1]))
        if iri and iri.startswith(INTENSITY) and not (_VERY | _EXTREMELY).isdisjoint(words):
            step = iri.rpartition("/")[2]
            return f"{INTENSITY}/{_STEPS.get((step, not _EXTREMELY.isdisjoint(words)), step)}"
        return iri or None
