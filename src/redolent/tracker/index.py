"""A full-text and facet index of what a store publishes, kept up document by document."""

import sqlite3
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from redolent.concepts.links import concept_iri
from redolent.corpus.dates import year_range
from redolent.corpus.lemmas import WORD, is_function_word, lemma
from redolent.graph import iris, vocabularies
from redolent.graph.record import Record
from redolent.graph.rights import Rights
from redolent.graph.summaries import SECTIONS, dominant_emotion
from redolent.graph.terms import tidy
from redolent.graph.view import concept_links, emotions, smell_claims, value_tags
from redolent.moods.scores import Scores
from redolent.store import revisions
from redolent.store.catalogue import open_catalogue
from redolent.store.generations import Snapshot
from redolent.store.manifest import read_manifest
from redolent.tracker import saving, tallies
from redolent.vocab.vocabulary import BUILT_IN

PERIOD_YEARS = 50
_SCHEMA = """
CREATE TABLE documents (doc INTEGER PRIMARY KEY, path UNIQUE, collection, id, part, title, author,
    genre, period, emotion, mood, words, sentences, is_smelt);
CREATE TABLE sentences (row INTEGER PRIMARY KEY, doc, position, section, emotion, smells, text);
CREATE INDEX sentences_of ON sentences (doc);
CREATE VIRTUAL TABLE search USING fts5(
    text, content=sentences, content_rowid=row, tokenize='porter unicode61 remove_diacritics 2');
CREATE TABLE marks (doc, row, kind, value, label);
CREATE INDEX marks_of ON marks (doc);
CREATE INDEX marks_by ON marks (kind, value);
CREATE TABLE states (doc INTEGER PRIMARY KEY, state);
CREATE TABLE feelings (doc, section, emotion, n, share, smelling,
    PRIMARY KEY (doc, section, emotion)) WITHOUT ROWID;
"""
_WORTH_SAVING_SECONDS = 2.0

Row = dict[str, Any]


class Index:
    def __init__(self, store: Path) -> None:
        self.store, self.vocabulary, self.manifest = store, BUILT_IN, read_manifest(store)
        # With no name, SQLite keeps it in a temporary file.
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.row_factory = sqlite3.Row
        self._release = ""
        self._lock, self._version = threading.RLock(), ""
        self.memo: dict[str, Any] = {}
        """For what holds of the whole store, until it changes."""

    @contextmanager
    def current(self) -> Iterator[Index]:
        with self._lock:
            if not self._release:
                self._open()
            if read_manifest(self.store).version != self._version:
                start = time.monotonic()
                self._catch_up()
                if time.monotonic() - start > _WORTH_SAVING_SECONDS:
                    saving.save(self.store, self._db)
            yield self

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        return [dict(row) for row in self._db.execute(sql, values)]

    def record(self, document: Row) -> tuple[Record, Rights]:
        """As it is published."""
        with Snapshot(self.store) as snapshot:
            with open_catalogue(self.store, snapshot.manifest.generation) as records:
                record = records.get((document["collection"], document["id"], document["part"]))
            rights = snapshot.manifest.rights_of(record.key.collection)
        return record.published(rights), rights

    def _open(self) -> None:
        if not saving.load(self.store, self._db):
            self._db.executescript(_SCHEMA + tallies.SCHEMA)
        self.tallies, self._release = tallies.Tallies(self._db), vocabularies.fingerprint()

    def _catch_up(self) -> None:
        with Snapshot(self.store) as snapshot:
            held = self.manifest = snapshot.manifest
            with open_catalogue(self.store, held.generation) as records:
                self.vocabulary = revisions.load(records, held.vocabulary, held.base)
                common = (held.id, held.base, held.vocabulary, self._release)
                states = {
                    key: repr((*common, born, held.rights_of(key[0])))
                    for key, born in records.births().items()
                }
                for row in self.rows("SELECT * FROM documents LEFT JOIN states USING (doc)"):
                    key = row["collection"], row["id"], row["part"]
                    if key in states and states[key] == row["state"]:
                        del states[key]
                    else:
                        self._forget(row["doc"])
                for key, state in sorted(states.items()):
                    doc = self._add(records.get(key), held.rights_of(key[0]))
                    self._db.execute("INSERT INTO states VALUES (?, ?)", (doc, state))
        self._db.commit()
        self._version, self.memo = held.version, {}

    def _forget(self, doc: int) -> None:
        self._db.execute(
            "INSERT INTO search (search, rowid, text) SELECT 'delete', row, text FROM sentences"
            " WHERE doc = ?",
            (doc,),
        )
        for table in ("documents", "states", "sentences", "marks", "tallies", "feelings"):
            self._db.execute(f"DELETE FROM {table} WHERE doc = ?", (doc,))

    def _add(self, record: Record, rights: Rights) -> int:
        record, db = record.published(rights), self._db
        document, felt, claims = (
            record.document,
            emotions(record),
            smell_claims(record, self.vocabulary),
        )
        texts = [document.text[start:end] for start, end in document.sentences]
        years, metadata = year_range(document.metadata.date or ""), document.metadata
        doc = db.execute(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(iris.document_path(record.key), *record.key),
                *(tidy(metadata.title or record.key.identifier), metadata.author),
                *(
                    metadata.genre and tidy(metadata.genre),
                    years and str(years[0] // PERIOD_YEARS * PERIOD_YEARS),
                ),
                *(dominant_emotion(felt or ()), _mood(record)),
                *(sum(len(text.split()) for text in texts), len(texts), all(claims)),
            ),
        ).lastrowid
        assert doc
        (first,) = db.execute("SELECT COALESCE(MAX(row), 0) + 1 FROM sentences").fetchone()
        db.executemany(
            "INSERT INTO sentences VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                (
                    *(first + n, doc, n, n * SECTIONS // len(texts) + 1, felt and felt[n]["label"]),
                    claims[n][-1].frames.affirmed if claims[n] else 0,
                    None if rights.withhold_text else tidy(text),
                )
                for n, text in enumerate(texts)
            ),
        )
        marks = {(doc, first + n, *mark) for n, *mark in self._marks(record, claims)}
        db.executemany("INSERT INTO marks VALUES (?, ?, ?, ?, ?)", sorted(marks))
        for sql in (
            "INSERT INTO search (rowid, text) SELECT row, text FROM sentences WHERE doc = ?1",
            "INSERT INTO feelings SELECT doc, section, emotion, COUNT(*),"
            " 1.0 * COUNT(*) / SUM(COUNT(*)) OVER (PARTITION BY section), SUM(smells > 0)"
            " FROM sentences WHERE doc = ?1 AND emotion NOT NULL GROUP BY section, emotion",
        ):
            db.execute(sql, (doc,))
        counts: dict[str, dict[tallies.Name, int]] = defaultdict(dict)
        for kind, value, label, n in db.execute(
            "SELECT kind, value, MIN(label), COUNT(DISTINCT row) FROM marks WHERE doc = ?"
            " GROUP BY 1, 2",
            (doc,),
        ):
            counts[kind][value, label] = n
        counts["term"] = {} if rights.withhold_text else _terms(document.text, document.language)
        for kind, own in counts.items():
            self.tallies.add(doc, kind, own)
        return doc

    def _marks(self, record: Record, claims: list[Any]) -> Iterator[tuple[int, str, str, str]]:
        label = self.vocabulary.label
        for index, own in enumerate(claims):
            for found in (claim.frames for claim in own[-1:]):
                yield from ((index, "object", iri, label(iri)) for _, iri in found.mentions)
                for part in (p for smell in found.smells if not smell.negated for p in smell.parts):
                    if part.role == "quality" and part.concept and not part.doubtful:
                        yield index, "quality", part.concept, label(part.concept)
        for index, links in enumerate(concept_links(record) or ()):
            yield from ((index, "concept", concept_iri(link), link["title"]) for link in links)
        for tag in (tag for tag in value_tags(record, self.vocabulary) if not tag.superseded):
            yield from (
                (index, "value", tag.concept, label(tag.concept)) for index in tag.sentences
            )


def _terms(text: str, language: str) -> dict[tallies.Name, int]:
    terms: Counter[str] = Counter()
    for word, count in Counter(WORD.findall(text)).items():
        if word.islower() and not is_function_word(key := lemma(word, language), language):
            terms[key] += count
    return {(term, term): count for term, count in terms.items() if len(term) > 2}


def _mood(record: Record) -> str | None:
    """Its strongest tag, by the figures that the graph has."""
    if "moods" not in record.layers:
        return None
    scores = Scores.of(record.layers["moods"])
    means = scores.lines.mean(0).tolist()
    ranked = [(-round(means[c], 3), scores.markers[c].label) for c in scores.columns("moods")]
    return min(ranked)[1] if ranked else None
