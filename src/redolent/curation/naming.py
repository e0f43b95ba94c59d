"""Finding concepts by what people call them."""

import re
from collections import defaultdict

from pyoxigraph import Literal, NamedNode

from redolent.corpus.files import listed
from redolent.errors import InputError
from redolent.graph.terms import PREFIXES, shortened, tidy
from redolent.vocab.vocabulary import LABELS, SCHEMES, Vocabulary, term


def as_iri(name: str) -> str | None:
    """For a whole IRI or a prefixed name."""
    prefix, _, rest = name.strip("<>").partition(":")
    try:
        if prefix in ("http", "https", "urn") or (prefix in PREFIXES and rest):
            return NamedNode(PREFIXES.get(prefix, prefix + ":") + rest).value
    except ValueError as error:
        raise InputError(f"'{name}' is not an IRI: {error}") from error
    return None


def scheme_named(name: str) -> str:
    """By short name, IRI, or the end of its IRI."""
    for short, iri in SCHEMES.items():
        if name.lower().replace(" ", "-") in (short, iri.lower(), iri.rpartition("/")[2].lower()):
            return iri
    if found := as_iri(name):
        return found
    raise InputError(f"unknown scheme '{name}'; give an IRI, or one of {', '.join(SCHEMES)}")


class Names:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.labels: list[tuple[str, Literal, bool]] = []
        """Each concept's labels in every language, and whether it is a preferred one."""
        self._by_label: dict[tuple[str, bool], set[str]] = defaultdict(set)
        kinds = list(map(term, LABELS))
        for t in vocabulary.triples:
            named = isinstance(t.subject, NamedNode) and t.subject.value in vocabulary.concepts
            if named and t.predicate in kinds and isinstance(t.object, Literal):
                self.labels.append((str(t.subject)[1:-1], t.object, t.predicate == kinds[0]))
                if (t.object.language or "en").startswith("en"):
                    key = t.object.value.casefold(), t.predicate == kinds[0]
                    self._by_label[key].add(self.labels[-1][0])

    def find(self, name: str, scheme: str | None = None) -> str:
        """By IRI, prefixed name or English label; in a scheme also as '136 Laboratory'."""
        name, known = tidy(name), self._vocabulary
        numbered = re.match(r"(\d+\w?)\b", name)
        if found := as_iri(name):
            return found
        if numbered and scheme and f"{scheme}/{numbered[1]}" in known.concepts:
            return f"{scheme}/{numbered[1]}"
        for is_preferred in (True, False):
            iris = self._by_label.get((name.casefold(), is_preferred), set())
            iris = {i for i in iris if not scheme or scheme in known.schemes(i)} or iris
            iris = {i for i in iris if known.schemes(i) and known.current(i) == i} or iris
            if len(iris) > 1:
                raise InputError(
                    f"'{name}' could be {listed(sorted(map(shortened, iris)), 5)}; say which"
                )
            if iris:
                return min(iris)
        raise InputError(f"no concept is called '{name}'; 'redolent vocab search' finds labels")

    def existing(self, name: str, scheme: str | None = None) -> str:
        if (iri := self.find(name, scheme)) not in self._vocabulary.concepts:
            raise InputError(f"the vocabulary has no concept {shortened(iri)}")
        return iri
