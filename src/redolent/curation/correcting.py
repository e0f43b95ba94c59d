"""Making corrections, listing them, and turning them into training data."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from redolent.concepts.index import LANGUAGES, load_index
from redolent.concepts.links import concept_iri
from redolent.corpus.sentences import Span
from redolent.curation.naming import Names
from redolent.errors import InputError
from redolent.graph import iris
from redolent.graph.record import Record
from redolent.graph.terms import tidy
from redolent.graph.view import concept_links, edits, emotions, smell_claims, value_tags
from redolent.layers.corrections import ACTIONS, LAYERS, Correction, find_words
from redolent.layers.labels import EMOTIONS, ROLES
from redolent.query.table import Value
from redolent.store.documents import find_documents, put_document
from redolent.store.writer import Writer, now
from redolent.vocab.values import values
from redolent.vocab.vocabulary import SCHEMES, VALUES, Vocabulary

COLUMNS = "collection id sentence layer action words role label was by when holds".split()
_SCHEMES_OF = dict.fromkeys(("source", "carrier", "evoked"), ("olf", "space")) | {
    "place": ("space",),
    "perceiver": ("nose",),
    "quality": ("hedonic", "intensity"),
}


def correct(writer: Writer, sentence: str, collection: str | None, asked: Correction) -> int:
    """`sentence` is an IRI, or 'document:index'. Returns how many corrections that made."""
    if asked.action not in ACTIONS or asked.layer not in LAYERS:
        raise InputError(f"one can {', '.join(ACTIONS)} in the layers {', '.join(LAYERS)}")
    if not asked.by:
        raise InputError("say who makes the correction")
    record, index = _located(writer, sentence, collection)
    if asked.layer not in record.layers and not (
        record.human and asked.layer in ("smell", "values")
    ):
        raise InputError(f"the {asked.layer} layer has not read '{record.key.identifier}'")
    texts = [tidy(record.document.text[a:b]) for a, b in record.document.sentences[: index + 1]]
    asked = replace(asked, sentence=texts[-1], occurrence=texts.count(texts[-1]), when=now())
    span = record.document.sentences[index]
    if asked.words:
        places = find_words(record.document.text, span, asked.words)
        if len(places) != 1:
            cure = "quote more of them" if places else f"it reads: {texts[-1][:200]}"
            raise InputError(f"the sentence has '{asked.words}' {len(places)} times; {cure}")
        span = places[0]
    complete: dict[str, Any] = {
        "smell": _smell,
        "emotion": _emotion,
        "concepts": _concept,
        "values": _value,
    }
    made = list(complete[asked.layer](asked, record, index, span, writer.vocabulary))
    record = replace(record, corrections=(*record.corrections, *made), modified=now())
    put_document(writer, record, by_difference=True)
    return len(made)


def _located(writer: Writer, sentence: str, collection: str | None) -> tuple[Record, int]:
    name, _, number = sentence.rpartition(":")
    work = name if number.isdecimal() else sentence.rpartition("/s/")[0]
    if not work:
        raise InputError(f"'{sentence}' is neither a sentence's IRI nor like 'tale.txt:12'")
    key, *others = find_documents(writer, [work], collection)
    if others:
        raise InputError(f"'{work}' has several parts; name one, as in '{work}#{others[0][2]}'")
    record = writer.records.get(key)
    texts = [record.document.text[a:b] for a, b in record.document.sentences]
    names = list(iris.sentence_iris(writer.manifest.base + iris.document_path(key), texts))
    if sentence in names:
        return record, names.index(sentence)
    if number.isdecimal() and int(number) < len(names):
        return record, int(number)
    raise InputError(f"'{record.key.identifier}' has no sentence '{sentence}'")


def _smell(
    asked: Correction, record: Record, index: int, span: Span, vocabulary: Vocabulary
) -> Iterator[Correction]:
    claims, text = smell_claims(record, vocabulary)[index], record.document.text
    smells = [smell for claim in claims[-1:] for smell in claim.frames.smells if smell.words]
    parts = [p for smell in smells for p in (*smell.words, *smell.parts) if not p.doubtful]
    here = [p for p in parts if p.start < span[1] and span[0] < p.end]
    if asked.role not in (None, *ROLES, "gesture"):
        raise InputError(f"unknown role '{asked.role}'; the roles are {', '.join(ROLES)}")
    if asked.action != "relabel":
        here = [part for part in here if asked.role in (None, part.role)]
    if asked.action != "add" and not here:
        raise InputError(f"no smell annotation is there to {asked.action}")
    was = "; ".join(f"{p.role} {p.concept or ''}".strip() for p in here) or None
    if asked.action == "accept":
        # Written out, so that it still holds when another model reads the sentence otherwise.
        for part in sorted(here, key=lambda part: part.role != "word"):
            words = tidy(text[part.start : part.end])
            if find_words(text, record.document.sentences[index], words)[:1] == [
                (part.start, part.end)
            ]:
                yield replace(asked, words=words, role=part.role, label=part.concept)
        return
    if asked.action == "reject":
        yield replace(asked, label=None, was=was)
        return
    role = asked.role or next((p.role for p in here if p.role != "word"), None)
    if not (asked.words and role and (asked.role or asked.label)):
        raise InputError("give the words, and their role or concept")
    if role != "word" and not smells:
        raise InputError(
            "the sentence has no smell; add its smell word first, with the role 'word'"
        )
    schemes = [SCHEMES[name] for name in _SCHEMES_OF.get(role, ("gesture",) * (role == "gesture"))]
    label = asked.label and Names(vocabulary).existing(asked.label, next(iter(schemes), None))
    if (label and vocabulary.scheme(label) not in schemes) or (role == "gesture" and not label):
        raise InputError(f"'{asked.label or ''}' is not a concept that a {role} can be")
    yield replace(asked, role=role, label=label, was=was)


def _emotion(asked: Correction, record: Record, index: int, *_: object) -> Iterator[Correction]:
    was = (emotions(record) or [])[index]["label"]
    label = {"accept": was, "reject": "neutral"}.get(asked.action, (asked.label or "").lower())
    if label not in EMOTIONS:
        raise InputError(f"the label must be one of {', '.join(EMOTIONS)}")
    yield replace(asked, words=None, role=None, label=label, was=was)


def _concept(
    asked: Correction, record: Record, index: int, span: Span, _: object
) -> Iterator[Correction]:
    links = (concept_links(record) or [])[index]
    here = [link for link in links if link["start"] < span[1] and span[0] < link["end"]]
    if not asked.words or (asked.action != "add" and len(here) != 1):
        raise InputError("give the words of one link")
    was = concept_iri(here[0]) if here else None
    link = here[0] if asked.action in ("accept", "reject") else _article(asked.label or "")
    label = None if asked.action == "reject" else concept_iri(link)
    yield replace(asked, role=label and link["title"], label=label, was=was)


def _article(label: str) -> dict[str, Any]:
    """From 'Q34687 Rose', or from either if our index has it."""
    item, _, title = label.removeprefix("wd:").partition(" ")
    item, title = (item, title) if item[1:].isdecimal() and item[0] == "Q" else ("", label)
    index = load_index(LANGUAGES[0])
    senses = (
        s
        for key, cell in index.entries.items()
        if (item or title) in cell
        for s in index.senses(key)
    )
    known = next(
        (s for s in senses if s.title and (s.qid == item if item else s.title == title)), None
    )
    if not (title or known):
        raise InputError(
            f"give a QID with its Wikipedia article, as in 'Q34687 Rose', not '{label}'"
        )
    return {"qid": item or (known and known.qid) or None, "title": title or (known and known.title)}


def _value(
    asked: Correction, record: Record, index: int, _: Span, vocabulary: Vocabulary
) -> Iterator[Correction]:
    def named(name: str | None) -> str:
        if not name:
            raise InputError("name the value")
        iri = (
            ours.iri if (ours := values().named(name)) else Names(vocabulary).existing(name, VALUES)
        )
        if vocabulary.scheme(iri) != VALUES:
            raise InputError(f"'{name}' is not a value")
        return iri

    here = {
        t.concept: t
        for t in value_tags(record, vocabulary)
        if index in t.sentences and not t.superseded
    }
    old = asked.was or (asked.label if asked.action in ("accept", "reject") else None)
    chosen = [named(old)] if old else list(here) * (asked.action != "add")
    if asked.action != "add" and not (chosen and here.keys() >= set(chosen)):
        raise InputError(f"the sentence has no such value to {asked.action}")
    if asked.action in ("accept", "reject"):
        for concept in chosen:
            kept = asked.action == "accept"
            yield replace(
                asked,
                role=here[concept].pole if kept else None,
                label=concept if kept else None,
                was=concept,
            )
        return
    label, pole = named(asked.label), None
    if asked.role and not (pole := label in values().concepts and values().pole(label, asked.role)):
        raise InputError(f"'{asked.role}' is not a pole of '{vocabulary.label(label)}'")
    for was in chosen or (None,):
        yield replace(asked, role=pole.iri if pole else None, label=label, was=was)


def listed(record: Record) -> Iterator[dict[str, Value]]:
    """`holds` is false where the passage has changed since."""
    holding = {edit.number for edit in edits(record)}
    for number, each in enumerate(record.corrections, len(record.human)):
        own = {"collection": record.key.collection, "id": record.key.identifier, **vars(each)}
        yield {name: own.get(name, number in holding) for name in COLUMNS}


def examples(record: Record, vocabulary: Vocabulary) -> Iterator[dict[str, Any]]:
    """Each corrected sentence with its labels as they now stand, for smell and emotion."""
    touched: dict[int, set[str]] = {}
    for edit in (edit for edit in edits(record) if edit.correction.layer in ("smell", "emotion")):
        touched.setdefault(edit.index, set()).add(edit.correction.layer)
    claims, felt = smell_claims(record, vocabulary) if touched else [], emotions(record) or []
    for index, layers in sorted(touched.items()):
        start, end = record.document.sentences[index]
        example: dict[str, Any] = {"text": record.document.text[start:end]}
        if "emotion" in layers:
            example["emotion"] = felt[index]["label"]
        if "smell" in layers:
            parts = [
                p for s in claims[index][-1].frames.smells if s.words for p in (*s.words, *s.parts)
            ]
            kept = (p for p in parts if not p.doubtful and p.role in ROLES)
            example["smell"] = bool(parts)
            example["roles"] = [[p.role, p.start - start, p.end - start] for p in kept]
        yield example
