"""Other people's files: RDF, each file into a named graph of its own, and annotations."""

import gzip
import hashlib
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pyoxigraph import BlankNode, NamedNode, Quad, RdfFormat, Triple, parse

from redolent.corpus.files import Messages, listed, printable, source_name, walk
from redolent.corpus.webanno import is_webanno
from redolent.errors import InputError
from redolent.graph.iris import mint
from redolent.graph.terms import PREFIXES
from redolent.progress import Progress
from redolent.store.human_import import HumanImport
from redolent.store.own_graphs import OwnGraphs
from redolent.store.value_import import import_value_table
from redolent.store.writer import Writer

_TYPE, _REIFIES, _STATEMENT, *_PARTS = (
    NamedNode(PREFIXES["rdf"] + name)
    for name in ("type", "reifies", "Statement", "subject", "predicate", "object")
)
_SUFFIXES = ("ttl", "nt", "nq", "trig", "rdf", "owl", "jsonld", "tsv")
_BOM = b"\xef\xbb\xbf"


def import_files(
    writer: Writer,
    paths: list[Path],
    progress: Progress,
    *,
    collection: str | None = None,
    annotator: str | None = None,
    metadata: Path | None = None,
) -> Messages:
    """RDF, WebAnno TSV and tables of value annotations. The options are for annotations."""
    messages = Messages()
    files = [(file, given) for given in paths for file in _files_at(given, metadata, messages)]
    people = None
    for done, (path, given) in enumerate(files, 1):
        try:
            if _suffix(path) == "tsv" and is_webanno(path):
                people = people or HumanImport(writer, collection, annotator, metadata)
                people.add(path, given, messages)
            elif _suffix(path) in ("tsv", "csv", "xlsx"):
                import_value_table(writer, path, collection, annotator, messages)
            else:
                _import_rdf(writer, path, messages)
        except InputError as error:
            messages.errors.append(str(error))
        progress("Importing", done, len(files))
    return messages


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix.lstrip(".")


def _files_at(path: Path, metadata: Path | None, messages: Messages) -> list[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
        return [path]
    files = sorted(f for f in walk(path, messages) if not (metadata and f.samefile(metadata)))
    wanted = [file for file in files if _suffix(file) in _SUFFIXES]
    if others := [file.name for file in files if _suffix(file) not in _SUFFIXES]:
        messages.notes.append(f"{path}: passed over {listed(others)}")
    if not wanted:
        messages.errors.append(f"{path}: the folder has no RDF or WebAnno TSV files")
    return wanted


def _import_rdf(writer: Writer, path: Path, messages: Messages) -> None:
    base = writer.manifest.base
    graph = import_graph(path, base)
    triples = read_rdf(path, graph, base)
    OwnGraphs(writer).replace(graph, triples)
    writer.commit()
    messages.notes.append(f"{path}: {len(triples):,} triples in {graph.value}")


def import_graph(path: Path, base: str) -> NamedNode:
    """Named after the whole path, so files of one name in two folders do not replace each other."""
    return NamedNode(base + mint("import", printable(path.name), source_name(path)))


def read_rdf(path: Path, graph: NamedNode, base: str) -> list[Triple]:
    try:
        return parse_rdf(path, path.read_bytes(), graph, base)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error


def parse_rdf(path: Path, content: bytes, graph: NamedNode, base: str) -> list[Triple]:
    """The file's triples as plain RDF, with no blank nodes and no triple terms."""
    zipped = path.suffix.lower() == ".gz"
    suffix = _suffix(path)
    try:
        content = (gzip.decompress(content) if zipped else content).removeprefix(_BOM)
        if suffix == "owl":  # Protégé saves both syntaxes under this name.
            suffix = "rdf" if content.lstrip().startswith((b"<?xml", b"<rdf:")) else "ttl"
        if suffix == "ttl":  # Odeuropa's ontology uses this prefix without declaring it.
            content = b"@prefix dc: <http://purl.org/dc/elements/1.1/> . " + content
        syntax = RdfFormat.from_extension(suffix)
        if syntax is None:
            raise InputError(f"{path}: not named like RDF or WebAnno (.{' .'.join(_SUFFIXES)})")
        quads = list(parse(content, syntax, base_iri=f"{graph.value}/"))
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read: {reason}") from error
    except SyntaxError as error:
        raise InputError(f"{path}: {error.msg}") from error
    if not quads:
        raise InputError(f"{path}: the file has no triples")
    return list(dict.fromkeys(_plain(quads, graph, base)))


def _plain(quads: list[Quad], graph: NamedNode, base: str) -> Iterator[Triple]:
    reified = {q.subject: q.object for q in quads if q.predicate == _REIFIES}
    names: dict[BlankNode | Triple, NamedNode] = {}
    statements: list[Triple] = []

    def named(term: Any) -> Any:
        if not isinstance(term, BlankNode | Triple):
            return term
        if term not in names:
            if isinstance(term, Triple):
                # Named from the triple, a statement is one node in every file that makes it.
                parts = [named(part) for part in term]
                digest = hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()
                node = names[term] = NamedNode(f"{base}statement/{digest[:24]}")
                statements.append(Triple(node, _TYPE, _STATEMENT))
                statements.extend(Triple(node, *pair) for pair in zip(_PARTS, parts, strict=True))
            else:
                names[term] = NamedNode(f"{graph.value}/node/{len(names)}")
                if isinstance(reified.get(term), Triple):
                    names[term] = named(reified[term])
        return names[term]

    for quad in quads:
        subject, value = named(quad.subject), named(quad.object)
        if not (quad.predicate == _REIFIES and subject == value):
            yield Triple(subject, quad.predicate, value)
    yield from statements
