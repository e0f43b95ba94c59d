"""Concepts as a spreadsheet, in and out. What no other column can hold goes in 'rdf'."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, parse

from redolent.corpus.tables import Row, clean, table_rows
from redolent.curation.naming import Names, as_iri, scheme_named
from redolent.errors import InputError
from redolent.graph import iris
from redolent.graph.terms import PREFIXES, shortened
from redolent.query.table import Value, csv_text
from redolent.vocab.vocabulary import SMELL_SCHEMES, Vocabulary, term, upstream_concepts

# Each column's other names, and its property.
_TEXTS = {
    "label": (("label en", "preflabel", "name"), "skos:prefLabel"),
    "synonyms": (("synonym", "altlabel", "altlabels", "alt labels"), "skos:altLabel"),
    "definition": ((), "skos:definition"),
    "cues": ((), "rdl:cue"),
    "examples": ((), "skos:example"),
    "suppress labels": ((), "rdl:suppressedLabel"),
}
_LINKS = {
    "parent": (("parents", "broader"), "skos:broader"),
    "scheme": ((), "skos:inScheme"),
    "qid": (("wikidata", "interlinks"), "owl:sameAs"),
    "suppress qids": ((), "rdl:suppressedMatch"),
}
_COLUMN_OF = {
    other: column
    for column, (others, _) in (_TEXTS | _LINKS).items()
    for other in (column, *others)
} | {"iri": "id", "uri": "id"}
_WHOLE = ("label", "definition")
_KEYS = ("label", "label en", "preflabel", "name", "id", "iri", "uri")
_QID = re.compile(r"(?:wd:|https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/)?(Q\d+)", re.I)
_OTHER_LANGUAGE = re.compile(r"(label|synonyms) ([a-z]{2})")
COLUMNS = ["id", *_TEXTS, *_LINKS, "rdf"]


def _cells(row: dict[str, str]) -> dict[str, str]:
    """Without the apostrophe that keeps a spreadsheet from taking text for a formula."""
    named = ((re.sub(r"[_ @-]+", " ", column), cell) for column, cell in row.items())
    return {_COLUMN_OF.get(c, c): re.sub(r"^'(?=[=+@-])", "", cell) for c, cell in named}


def _several(column: str, cell: str) -> list[str]:
    # Commas part words only where nothing else does, and never sentences.
    marks = r"[|;\n]" if re.search(r"[|;\n]", cell) or column == "examples" else ","
    pieces = [cell] if column in _WHOLE else re.split(r"\|" if "|" in cell else marks, cell)
    return list(filter(None, map(clean, pieces)))


def _numbered_scheme(rows: Sequence[Row]) -> str | None:
    """Odeuropa's own sheets give only a number, which their labels tie to a scheme."""
    known = upstream_concepts()
    fits = Counter(
        scheme
        for _, row in rows
        for scheme in SMELL_SCHEMES.values()
        if (found := known.get(f"{scheme}/{row.get('id')}"))
        and found.label.casefold() == row.get("label", "").casefold()
    )
    return next((s for s, count in fits.most_common(1) if 2 * count > len(rows)), None)


def read_sheet(
    name: str, content: bytes, format: str, vocabulary: Vocabulary, namespace: str
) -> tuple[list[Triple], dict[str, str]]:
    """The triples, and the line on which each concept stands."""
    rows = [(line, _cells(row)) for line, row in table_rows(name, content, format, _KEYS)]
    rows = [(line, row) for line, row in rows if row.keys() != {"id"}]
    numbered = _numbered_scheme(rows)
    subjects: dict[int, str] = {}
    lines: dict[str, str] = {}
    faults: list[str] = []
    for line, row in rows:
        own = row.get("id") or row.get("label", "")
        iri = as_iri(row.get("id", "")) or f"{numbered}/{own}"
        if not as_iri(row.get("id", "")) and iri not in upstream_concepts():
            # A bare number says nothing outside its sheet, so the label makes the name.
            label = clean(row.get("label", own) if own.isdecimal() else own).casefold()
            iri = namespace + iris.mint("", label)[1:]
        is_named = any(map(str.isalnum, own))
        if not is_named or iri in lines:
            cause = f"repeats {lines[iri]}; join the two rows" if is_named else "has no label or id"
            faults.append(f"line {line}: {cause}")
        subjects[line], lines[iri] = iri, f"line {line}"
    here = {
        clean(row[column]).casefold(): subjects[line]
        for line, row in rows
        for column in ("label", "id")
        if column in row and not numbered
    }
    names, triples = Names(vocabulary), list[Triple]()
    for line, row in rows:
        try:
            triples += _row(NamedNode(subjects[line]), row, names, here, numbered)
        except (InputError, SyntaxError) as error:
            if not (numbered and subjects[line] in upstream_concepts()):
                faults.append(f"line {line}: {error}")
    if faults or not triples:
        raise InputError(f"{name}: {'; '.join(faults[:10]) or 'no row says anything'}")
    return triples, lines


def _row(
    node: NamedNode, row: dict[str, str], names: Names, here: dict[str, str], numbered: str | None
) -> list[Triple]:
    found: list[tuple[str, NamedNode | Literal]] = []
    is_upstream = node.value in upstream_concepts()
    schemes = [scheme_named(each) for each in _several("scheme", row.get("scheme", ""))]
    schemes = schemes or ([numbered] if numbered else [])
    found += [("skos:inScheme", NamedNode(scheme)) for scheme in schemes]
    for column, cell in row.items():
        other = _OTHER_LANGUAGE.fullmatch(column)
        column, language = (other[1], other[2]) if other else (column, "en")
        for text in _several(column, cell) if column in _TEXTS else ():
            # Beside an id, an upstream concept's label only tells the reader which it is.
            if not (is_upstream and (column, language) == ("label", "en")):
                found.append((_TEXTS[column][1], Literal(text, language=language)))
    parents = row.get("parent", "")
    for parent in _several("parent", parents if re.search(r"[|;\n:]", parents) else parents + "|"):
        own = here.get(parent.casefold())
        iri = own if own and own != node.value else names.find(parent, next(iter(schemes), None))
        found.append(("skos:broader", NamedNode(iri)))
    for column in ("qid", "suppress qids"):
        for link in re.findall(r"[^\s|;,]+", row.get(column, "")):
            if item := _QID.fullmatch(link):
                found.append((_LINKS[column][1], term(f"wd:{item[1].upper()}")))
            elif column == "qid" and (address := as_iri(link)):
                found.append(("skos:closeMatch", NamedNode(address)))
            else:
                raise InputError(f"'{link}' is no QID; write it like Q34687")
    rest = parse(row.get("rdf", ""), RdfFormat.N_TRIPLES)
    return [*(Triple(node, term(name), value) for name, value in found), *(q.triple for q in rest)]


def sheet_rows(triples: Iterable[Triple], vocabulary: Vocabulary) -> Iterator[list[Value]]:
    by_subject = defaultdict(list)
    for triple in sorted(triples, key=str):
        by_subject[str(triple.subject)[1:-1]].append(triple)
    columns = {term(each): column for column, (_, each) in (_TEXTS | _LINKS).items()}
    for subject, own in by_subject.items():
        cells: dict[str, list[str]] = defaultdict(list)
        is_upstream = subject in upstream_concepts()
        for triple in own:
            column = columns.get(triple.predicate, "") if subject in vocabulary.concepts else ""
            text = _cell_text(triple, column)
            if text and not (
                column in _WHOLE and (cells[column] or (is_upstream and column == "label"))
            ):
                cells[column].append(text)
            elif not (is_upstream and column == "label" and text == vocabulary.label(subject)):
                is_implied = triple.object == term("skos:Concept") and bool(
                    vocabulary.label(subject)
                )
                cells["rdf"] += [] if is_implied else [f"{triple} ."]
        if is_upstream:
            cells["label"] = [vocabulary.label(subject)]
        cells["id"] = [shortened(subject) if is_upstream else subject]
        yield [_joined(column, cells[column]) for column in COLUMNS]


def _joined(column: str, texts: list[str]) -> str:
    if column == "rdf":
        return "\n".join(texts)
    # A closing bar says that the commas and semicolons before it part nothing.
    is_unclear = len(texts) == 1 and column not in _WHOLE and re.search("[,;]", texts[0])
    return " | ".join(texts) + " |" * bool(is_unclear and column != "id")


def _cell_text(triple: Triple, column: str) -> str | None:
    """None where reading the cell would not give the same term back."""
    value = triple.object
    if column in _TEXTS and isinstance(value, Literal) and value.language == "en":
        is_plain = value.value == clean(value.value) and value.value.isprintable()
        return value.value if is_plain and not re.search(r"\||^'", value.value) else None
    if column in _LINKS and isinstance(value, NamedNode):
        if "qid" in column:
            item = _QID.fullmatch(value.value)
            return item[1] if item and value.value == PREFIXES["wd"] + item[1].upper() else None
        return shortened(value.value) if as_iri(value.value) else None
    return None


def write_sheet(rows: Iterable[Sequence[Value]], format: str) -> bytes:
    if format == "csv":
        return csv_text(rows).encode("utf-8-sig")
    import openpyxl

    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet in book.worksheets:
        for row in rows:
            sheet.append(list(row))
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    book.save(file)
    return file.getvalue()
