"""`KnowledgeGraph.vocab`: looking at a store's vocabulary, and changing it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, NamedNode, Triple, serialize

from redolent.corpus.text import read_bytes
from redolent.curation import relinking, sheets
from redolent.curation.checks import Problem, check
from redolent.curation.naming import Names, as_iri, scheme_named
from redolent.curation.reading import Proposal, merged, read_proposal
from redolent.errors import InputError
from redolent.graph.iris import DEFAULT_BASE
from redolent.graph.terms import RDF_FORMATS, prefixes_for, shortened, tidy
from redolent.progress import Progress, silent
from redolent.query.table import Table, Value
from redolent.store import manifest, revisions
from redolent.store.catalogue import Catalogue, open_catalogue
from redolent.store.generations import Snapshot
from redolent.store.writer import Writer
from redolent.vocab.vocabulary import BUILT_IN, MOODS, SCHEMES, Vocabulary, term, upstream_concepts

Source = str | Path | tuple[str, bytes]
"""A file, or a file's name and content."""
SHEET_FORMATS = ("csv", "xlsx")


@dataclass(frozen=True)
class Change:
    revision: int | None
    """None if nothing was written."""
    passages: Table
    notes: list[str] = field(default_factory=list)


def _table(columns: str, rows: Any) -> Table:
    return Table(columns.split(), [dict(zip(columns.split(), row, strict=True)) for row in rows])


class Curator:
    def __init__(self, store: Path, writing: Callable[..., AbstractContextManager[Writer]]) -> None:
        self._store, self._writing = store, writing

    @contextmanager
    def _reading(self) -> Iterator[tuple[Catalogue, str, Vocabulary]]:
        with Snapshot(self._store) as snapshot:
            held = snapshot.manifest
            with open_catalogue(self._store, held.generation) as records:
                yield records, held.base, revisions.load(records, held.vocabulary, held.base)

    def current(self) -> tuple[str, Vocabulary]:
        """The base and the vocabulary; where there is no store yet, the built-in ones."""
        if not (self._store / manifest.FILE).exists():
            return DEFAULT_BASE, BUILT_IN
        with self._reading() as (_, base, vocabulary):
            return base, vocabulary

    def concepts(self, scheme: str | None = None, own: bool = False) -> Table:
        """The concepts; with `own`, only those that curators added or changed."""
        known = self.current()[1]
        changed = {str(triple.subject)[1:-1] for triple in known.extension}
        iris = [iri for iri in _in_scheme(known, scheme) if not own or iri in changed]
        return _table("concept label scheme parents", (_listed(known, iri) for iri in iris))

    def search(self, text: str) -> Table:
        """Concepts with those letters in any label of any language, whole labels first."""
        known, wanted = self.current()[1], tidy(text).casefold()
        found = [
            (iri, label)
            for iri, label, _ in Names(known).labels
            if wanted in label.value.casefold()
        ]
        found.sort(key=lambda each: (len(each[1].value), each[0]))
        rows = ([*_listed(known, iri), label.value, label.language] for iri, label in found)
        return _table("concept label scheme parents matched language", rows)

    def show(self, concept: str) -> Table:
        """All that is said of a concept, and by whom."""
        known = self.current()[1]
        node = NamedNode(Names(known).existing(concept))
        rows = [_stated(t, known) for t in known.triples if t.subject == node]
        below = (
            t for t in known.triples if (t.predicate, t.object) == (term("skos:broader"), node)
        )
        rows += [_stated(Triple(node, term("skos:narrower"), t.subject), known, t) for t in below]
        return _table("concept property value label from", rows)

    def check(self, source: Source, namespace: str | None = None) -> Table:
        """What is wrong with a file. An error would make `add` refuse it."""
        base, known = self.current()
        proposal = _proposal(source, known, base, namespace)
        problems = check(known, merged(known, proposal), proposal)
        return _table("severity where message", (vars(each).values() for each in problems))

    def diff(self, source: Source | int | None = None, namespace: str | None = None) -> Table:
        """The triples that a file would change, or that a revision did; by default the last."""
        base, before = self.current()
        if isinstance(source, int | None):
            with self._reading() as (records, _, _):
                number = len(revisions.history(records)) if source is None else source
                before, after = (
                    revisions.load(records, n, base) for n in (max(number - 1, 0), number)
                )
        else:
            after = merged(before, _proposal(source, before, base, namespace))
        rows = [
            ["-", *_stated(t, before)[:4]]
            for t in sorted(before.extension - after.extension, key=str)
        ]
        rows += [
            ["+", *_stated(t, after)[:4]]
            for t in sorted(after.extension - before.extension, key=str)
        ]
        return _table("change concept property value label", rows)

    def history(self) -> Table:
        with self._reading() as (records, _, _):
            return _table("revision when who what", revisions.history(records))

    def export(self, format: str = "csv", scheme: str | None = None) -> bytes:
        """What curators added, or a whole scheme, in a form that `add` takes back."""
        known = self.current()[1]
        inside = set(map(NamedNode, _in_scheme(known, scheme)))
        triples = {*known.triples, *known.extension} if scheme else known.extension
        chosen = sorted((t for t in triples if not scheme or t.subject in inside), key=str)
        if format in SHEET_FORMATS:
            return sheets.write_sheet([sheets.COLUMNS, *sheets.sheet_rows(chosen, known)], format)
        if format not in RDF_FORMATS:
            formats = ", ".join((*SHEET_FORMATS, *RDF_FORMATS))
            raise InputError(f"unknown format '{format}'; the formats are {formats}")
        syntax = RDF_FORMATS[format]
        return serialize(chosen, format=syntax, prefixes=prefixes_for(syntax)) or b""

    def suggest(self, least: int = 2, limit: int = 100) -> Table:
        """Sources, qualities and places with no concept yet, as rows to edit and add."""
        from redolent.curation.suggesting import suggestions

        with self._reading() as (records, _, known):
            return suggestions(map(records.get, records.sources()), known, least, limit)

    def add(
        self,
        source: Source,
        namespace: str | None = None,
        by: str | None = None,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> Change:
        """Check a file, add it, and relink the stored texts: all of that or nothing."""
        if dry_run:
            with self._reading() as (records, base, known):
                after, notes = _checked(known, _proposal(source, known, base, namespace))
                return Change(None, relinking.preview(records, base, known, after), notes)
        if not isinstance(source, tuple):
            source = str(source), read_bytes(Path(source))
        with self._writing(progress, create=True) as writer:
            proposal = _proposal(source, writer.vocabulary, writer.manifest.base, namespace)
            after, notes = _checked(writer.vocabulary, proposal)
            return _revise(writer, after, f"add {Path(proposal.name).name}", by, progress, notes)

    def deprecate(
        self,
        concept: str,
        replacement: str | None = None,
        by: str | None = None,
        progress: Progress = silent,
    ) -> Change:
        """Its labels link to the replacement from now on, or to nothing."""
        with self._writing(progress) as writer:
            known, names = writer.vocabulary, Names(writer.vocabulary)
            iri = names.existing(concept)
            if iri in upstream_concepts() and known.scheme(iri) in (None, MOODS):
                raise InputError(
                    f"{shortened(iri)} is built into a model, and cannot be deprecated"
                )
            node, successor = NamedNode(iri), term("dct:isReplacedBy")
            triples = [Triple(node, term("owl:deprecated"), Literal(True))]
            if replacement:
                triples.append(
                    Triple(
                        node, successor, NamedNode(names.existing(replacement, known.scheme(iri)))
                    )
                )
            kept = {t for t in known.extension if (t.subject, t.predicate) != (node, successor)}
            after = Vocabulary({*kept, *triples})
            notes = _passed(check(known, after, Proposal(concept, triples)), concept)
            return _revise(writer, after, f"deprecate {known.label(iri)}", by, progress, notes)

    def revert(
        self, revision: int | None = None, by: str | None = None, progress: Progress = silent
    ) -> Change:
        """Go back to a revision, by default the one before the last. That is a new revision."""
        with self._writing(progress) as writer:
            if not writer.manifest.vocabulary:
                raise InputError(
                    "the vocabulary has not been changed, so there is nothing to revert"
                )
            number = writer.manifest.vocabulary - 1 if revision is None else revision
            after = revisions.load(writer.records, number, writer.manifest.base)
            return _revise(writer, after, f"revert to {number}", by, progress, [])


def _proposal(source: Source, known: Vocabulary, base: str, namespace: str | None) -> Proposal:
    name, content = source if isinstance(source, tuple) else (str(source), read_bytes(Path(source)))
    if namespace and not (as_iri(namespace) and namespace.endswith(("/", "#", ":"))):
        raise InputError(f"the namespace must be an IRI that ends in / or #, not '{namespace}'")
    return read_proposal(name, content, known, namespace or f"{base}concept/")


def _checked(known: Vocabulary, proposal: Proposal) -> tuple[Vocabulary, list[str]]:
    after = merged(known, proposal)
    return after, _passed(check(known, after, proposal), proposal.name)


def _passed(problems: list[Problem], name: str) -> list[str]:
    """The warnings, if there is no error."""
    if errors := [str(problem) for problem in problems if problem.severity == "error"]:
        more = f" (and {len(errors) - 10} more)" * (len(errors) > 10)
        raise InputError(
            f"{name} is refused, and nothing has changed. {'. '.join(errors[:10])}{more}"
        )
    return list(map(str, problems))


def _revise(
    writer: Writer,
    after: Vocabulary,
    what: str,
    by: str | None,
    progress: Progress,
    notes: list[str],
) -> Change:
    before = writer.vocabulary
    if after.extension == before.extension:
        return Change(None, Table(relinking.COLUMNS, []), [*notes, "this changes nothing"])
    revisions.save(writer, after, tidy(what), by and tidy(by))
    return Change(
        writer.manifest.vocabulary, relinking.relink(writer, before, progress, notes), notes
    )


def _in_scheme(known: Vocabulary, name: str | None) -> list[str]:
    scheme = name and scheme_named(name)
    return [
        iri
        for iri, concept in known.concepts.items()
        if not scheme or scheme in (*known.schemes(iri), *concept["skos:inScheme"])
    ]


def _listed(known: Vocabulary, iri: str) -> list[Value]:
    concept = known.concepts[iri]
    short = next((name for name, scheme in SCHEMES.items() if scheme == known.scheme(iri)), None)
    label = concept.label + " (deprecated)" * (known.current(iri) != iri)
    parents = "; ".join(map(known.label, concept["skos:broader"]))
    return [iri, label, short or next(iter(concept["skos:inScheme"]), None), parents]


def _stated(triple: Triple, known: Vocabulary, source: Triple | None = None) -> list[Value]:
    value = triple.object
    text = value.value if isinstance(value, NamedNode) else str(value)
    whose = "curators" if (source or triple) in known.extension else "built in"
    label = known.label(text) if text in known.concepts else None
    return [str(triple.subject)[1:-1], triple.predicate.value, text, label, whose]
