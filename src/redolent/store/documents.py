"""Documents in a store: every change to a record, or to how it is published, remakes its graph."""

from collections.abc import Iterable
from dataclasses import replace

from pyoxigraph import NamedNode, Quad

from redolent.corpus.files import printable
from redolent.errors import InputError
from redolent.graph import iris, vocabularies
from redolent.graph.document import document_turtle
from redolent.graph.record import Key, Record
from redolent.graph.rights import Rights, collection_turtle
from redolent.graph.terms import tidy
from redolent.progress import Progress, silent
from redolent.store.catalogue import SAVED_INDEX, KeyTuple
from redolent.store.findings import drop_word_studies, mark_stale
from redolent.store.manifest import FORMAT
from redolent.store.mirror import add_quads, own_graph_names
from redolent.store.writer import Writer


def _graph_name(writer: Writer, key: KeyTuple) -> str:
    return iris.graph_of(writer.manifest.base + iris.document_path(key))


def publish(writer: Writer, record: Record, by_difference: bool = False) -> None:
    rights = writer.manifest.rights_of(record.key.collection)
    turtle = document_turtle(record, writer.vocabulary, writer.manifest.base, rights)
    write = writer.amend_graph if by_difference else writer.put_graph
    write(_graph_name(writer, record.key), turtle)


def publish_vocabulary(writer: Writer, afresh: bool = False) -> None:
    write = writer.put_graph if afresh else writer.amend_graph
    for path, turtle in vocabularies.standing_graphs(writer.vocabulary).items():
        if turtle or not afresh:
            write(writer.manifest.base + path, [turtle])


def put_document(writer: Writer, record: Record, by_difference: bool = False) -> None:
    mark_stale(writer, record.key.collection)
    writer.records.put(record)
    publish(writer, record, by_difference)


def remove_document(writer: Writer, key: KeyTuple) -> None:
    mark_stale(writer, key[0])
    (writer.path / SAVED_INDEX).unlink(missing_ok=True)  # It has the document's text.
    writer.records.end(key)
    writer.put_graph(_graph_name(writer, key), None)


def find_documents(writer: Writer, names: list[str], collection: str | None) -> list[KeyTuple]:
    """The documents with those ids or IRIs, or the whole collection if none is named."""
    if not names and not collection:
        raise InputError("name the documents to remove, or a whole --collection")
    keys = list(writer.records.sources(collection and tidy(collection)))
    if collection and not keys:
        raise InputError(f"{writer.path} has no collection '{collection}'")
    known: dict[str, list[KeyTuple]] = {}
    for key in keys:
        for name in (key[1], Key(*key).identifier, writer.manifest.base + iris.document_path(key)):
            known.setdefault(name, []).append(key)
    for name in names:
        homes = sorted({key[0] for key in known.get(printable(name), [])})
        if not homes:
            raise InputError(f"{writer.path} has no document '{name}'")
        if len(homes) > 1:
            raise InputError(f"'{name}' is in {' and '.join(homes)}; choose one with --collection")
    return sorted({key for name in names for key in known[printable(name)]}) if names else keys


def _republish(writer: Writer, keys: Iterable[KeyTuple], progress: Progress) -> None:
    keys = list(keys)
    for done, key in enumerate(keys, 1):
        publish(writer, writer.records.get(key))
        progress("Remaking graphs", done, len(keys))


def set_rights(writer: Writer, collection: str, rights: Rights, progress: Progress) -> None:
    before, base = writer.manifest.rights_of(collection), writer.manifest.base
    if rights == before:
        return
    all_rights = {**writer.manifest.rights, collection: rights}
    writer.manifest = replace(writer.manifest, rights=all_rights)
    if rights.withhold_text:
        drop_word_studies(writer, collection)
        mark_stale(writer, collection)
    keys = writer.records.sources(collection)
    if rights.withhold_text != before.withhold_text:
        _republish(writer, keys, progress)
        return
    terms = [collection_turtle(collection, base, rights)]
    about = NamedNode(base + iris.collection_path(collection))
    for key in keys:
        writer.amend_graph(_graph_name(writer, key), terms, about)


def bring_up_to_date(writer: Writer, base: str | None = None, progress: Progress = silent) -> None:
    """Remake all graphs from the records, if the base or this release's vocabularies are new."""
    before = writer.manifest
    after = replace(
        before, base=base or before.base, fingerprint=vocabularies.fingerprint(), format=FORMAT
    )
    if after == before:
        return
    own_graphs = own_graph_names(writer.graph, before.base)

    def moved[T](term: T) -> T | NamedNode:
        if isinstance(term, NamedNode) and term.value.startswith(before.base):
            return NamedNode(after.base + term.value.removeprefix(before.base))
        return term

    own_quads = [
        Quad(moved(quad.subject), moved(quad.predicate), moved(quad.object), moved(graph))
        for graph in own_graphs
        for quad in writer.graph.quads_for_pattern(None, None, None, graph)
    ]
    writer.start_afresh(after)
    add_quads(writer.graph, own_quads)
    for graph in own_graphs:
        writer.graph.add_graph(moved(graph))
        writer.note_change(moved(graph).value, removed=False)
    publish_vocabulary(writer, afresh=True)
    for key in writer.records.sources() if after.vocabulary and after.base != before.base else ():
        # Curators' concepts move with the base, in corrections and among mood markers too.
        text = writer.records.get(key).to_json()
        if (own := f'"{before.base}concept/') in text:
            writer.records.put(Record.from_json(text.replace(own, f'"{after.base}concept/')))
    _republish(writer, writer.records.sources(), progress)
