"""VAST's keywords, with our poles, cue words and links."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from pyoxigraph import parse

from redolent import assets
from redolent.corpus.lemmas import lemmas
from redolent.graph.terms import PREFIXES
from redolent.vocab.concepts import read_table
from redolent.vocab.skos import Described, skos_concepts

SCHEME = assets.ONTOLOGY / "values.ttl"
LINKS = assets.MAPPINGS / "values.sssom.tsv"
_KEYWORDS, _POLES = PREFIXES["rdl"] + "valueKeywords", PREFIXES["rdl"] + "valuePoles"
_NAMESPACES = {"vast": PREFIXES["vast"], "webprotege": "http://webprotege.stanford.edu/"}
_GAP = r"(?:\S+ ){0,7}"
_DENIALS = frozenset("not no never nor neither without nothing cannot don't".split())


def _name(text: str) -> str:
    """The same for a label, an IRI's end, and the names that VAST's annotation tool uses."""
    words = re.findall(r"[^\W_]+", text.rpartition("#")[2].removeprefix("vast:").lower())
    return "".join("vs" if word == "versus" else word for word in words if word not in _FILLERS)


_FILLERS = ("and", "of", "the")
_TOOLS_NAMES = {
    "exclusion_vs_respect_of_minorities": "Exclusion vs Respect of Minorities and Marginalised "
    "Communities",
    "imperialist_civil_war_peace": "Imperialist/Civil War vs Local and International Peace",
    "law_of_god": "Law of Gods/States",
    "Law of Gods/States vs Individual Law": "Law of Gods/States",
    "tolerance": "Universalism-Tolerance",
}


class Values:
    def __init__(self) -> None:
        self.concepts = skos_concepts(parse(path=SCHEME))
        self.links = [
            (_iri(row["subject_id"]), row["predicate_id"], _iri(row["object_id"]))
            for row in read_table(LINKS)
        ]
        self._heads = {a: b for a, kind, b in self.links if kind != "skos:broadMatch"}
        self.detected = [concept for concept in self.concepts.values() if concept["rdl:cue"]]
        """The keywords and poles that the layer looks for."""
        self._names = {
            _name(name): concept.iri
            for concept in self.concepts.values()
            if not self.is_pole_only(concept.iri)
            for name in (concept.label, concept.iri)
        }
        self._names |= {_name(name): self._names[_name(n)] for name, n in _TOOLS_NAMES.items()}

    def is_pole_only(self, iri: str) -> bool:
        return _POLES in self.concepts[iri]["skos:inScheme"]

    def head(self, keyword: str) -> str:
        """The keyword that it is counted under when overlapping ones are merged."""
        return self._heads.get(keyword, keyword)

    def named(self, name: str) -> Described | None:
        return self.concepts.get(self._names.get(_name(name), ""))

    def pole(self, keyword: str, name: str) -> Described | None:
        """By our label, or by the words on its side of the keyword's 'vs'."""
        concept = self.concepts[keyword]
        poles = [self.concepts[iri] for iri in concept["rdl:pole"]]
        for pole, side in zip(poles, concept.label.split(" vs "), strict=False):
            if _name(name) in map(_name, (pole.label, pole.iri, side)):
                return pole
        return None

    def tags_for(self, found: str) -> list[tuple[str, str | None]]:
        """The keywords, with their poles, that hold where that keyword or pole is found."""
        own = [found] * (_KEYWORDS in self.concepts[found]["skos:inScheme"])
        own += [a for a, kind, b in self.links if (kind, b) == ("skos:exactMatch", found)]
        opposed = [iri for iri, concept in self.concepts.items() if found in concept["rdl:pole"]]
        return [*((iri, None) for iri in own), *((iri, found) for iri in opposed)]


def _iri(curie: str) -> str:
    prefix, _, name = curie.partition(":")
    return _NAMESPACES[prefix] + name


@cache
def values() -> Values:
    return Values()


class Cues:
    """Finds cue words and phrases by their lemmas. '…' in a cue stands for a few other words."""

    def __init__(self, concepts: Sequence[Described]) -> None:
        self.names = [(row, cue) for row, own in enumerate(concepts) for cue in own["rdl:cue"]]
        self._by_word = defaultdict(list)
        for number, (_, cue) in enumerate(self.names):
            parts = [lemmas(part) for part in cue.split("…")]
            pattern = re.compile("(?<= )" + _GAP.join(" ".join(part) + " " for part in parts))
            needed = frozenset(word for part in parts for word in part)
            # Under the word that is likely to be rarest.
            self._by_word[max(sorted(needed), key=len)].append((needed, pattern, number))

    def find(self, words: list[str]) -> Iterator[tuple[int, bool]]:
        """Each cue's place among the names, and whether it is denied."""
        present, text = set(words), f" {' '.join(words)} "
        for word in sorted(present & self._by_word.keys()):
            for needed, pattern, number in self._by_word[word]:
                if needed <= present and (found := pattern.search(text)):
                    yield number, not _DENIALS.isdisjoint(text[: found.start()].split()[-3:])
