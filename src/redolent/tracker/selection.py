"""The dashboard's filters, as SQL for the index and as the SPARQL that selects the same."""

import json
import re
from collections.abc import Mapping

from redolent.errors import InputError
from redolent.graph.terms import emotion_term, literal, tidy
from redolent.layers.labels import EMOTIONS
from redolent.tracker.index import PERIOD_YEARS, Index

FILTERS = {
    "keyword": "Keyword",
    "object": "Olfactory object or place",
    "concept": "Concept",
    "title": "Title",
    "emotion": "Dominant emotion",
    "collection": "Collection",
    "period": "Period",
    "genre": "Genre",
    "value": "Value",
    "mood": "Strongest mood",
}
MARKS = ("object", "concept", "value", "quality")
_MOST_SEARCH_TERMS = 20
_PATTERNS = {
    "object": "?work crm:P165_incorporates ?passage . ?passage schema:mentions ?wanted",
    "concept": "?topic rdl:concept ?wanted ; rdl:topicOf ?work",
    "value": "?tag oa:hasBody ?wanted ; oa:hasTarget ?passage . ?work crm:P165_incorporates"
    " ?passage",
}


def search_expression(text: str) -> str:
    """Every word and "quoted phrase" must occur. Nothing in it is FTS5's own syntax."""
    pieces = re.findall(r'["“”]([^"“”]*)["“”]|([^\s"“”]+)', tidy(text))
    terms = [term for pair in pieces if any(map(str.isalnum, term := "".join(pair)))]
    if len(terms) > _MOST_SEARCH_TERMS:
        raise InputError(f"a search takes at most {_MOST_SEARCH_TERMS} words and phrases")
    return " ".join(f'"{term}"' for term in terms) or '""'


def marked(index: Index, kind: str, name: str) -> list[str]:
    """The concepts with that label or IRI, and those under them."""
    known, wanted = index.vocabulary, name.casefold()
    if kind not in index.memo:
        index.memo[kind] = index.tallies.by_name(kind)
    return sorted(
        {
            value
            for value, label, *_ in index.memo[kind]
            for iri in (value, *(known.ancestors(value) if kind != "concept" else ()))
            if name == iri or wanted == (label if iri == value else known.label(iri)).casefold()
        }
    )


class Selection:
    def __init__(self, index: Index, given: Mapping[str, str], prefix: str = "") -> None:
        self.index = index
        self.filters = {n: v for n in FILTERS if (v := tidy(given.get(prefix + n, "")))}
        conditions, values = ["1"], []
        for name, value in self.filters.items():
            if name == "keyword":
                conditions.append(
                    "doc IN (SELECT doc FROM sentences WHERE row IN (SELECT rowid FROM search(?)))"
                )
                values.append(search_expression(value))
            elif name in MARKS:
                conditions.append(
                    f"doc IN (SELECT doc FROM marks WHERE kind = '{name}'"
                    f" AND value IN (SELECT value FROM json_each(?)))"
                )
                values.append(json.dumps(marked(index, name, value)))
            elif name == "title":
                titles = {row["title"] for row in index.rows("SELECT title FROM documents")}
                fitting = [t for t in titles if value.casefold() in t.casefold()]
                conditions.append("title IN (SELECT value FROM json_each(?))")
                values.append(json.dumps([value] if value in titles else fitting))
            else:
                conditions.append(f"COALESCE({name}, 'none') = ?")
                values.append(value)
        self.documents = index.rows(
            f"SELECT * FROM documents WHERE {' AND '.join(conditions)} ORDER BY title", values
        )
        self.docs = f"doc IN ({','.join(str(row['doc']) for row in self.documents)})"
        """An SQL condition."""

    def sparql(self) -> str:
        """A group that binds ?work. What SPARQL has no short way to say is a list of documents."""
        patterns, listed = ["?work a rdl:Document ."], False
        for name, value in self.filters.items():
            if name in _PATTERNS:
                wanted = " ".join(f"<{iri}>" for iri in marked(self.index, name, value))
                patterns.append(
                    f"{{ SELECT DISTINCT ?work {{ VALUES"
                    f" ?wanted {{ {wanted} }} {_PATTERNS[name]} }} }}"
                )
            elif name == "collection":
                patterns.append(f"?work dct:isPartOf/rdfs:label {literal(value)} .")
            elif name == "genre" and value != "none":
                patterns.append(f"?work schema:genre {literal(value)} .")
            elif name == "emotion" and value in EMOTIONS:
                patterns.append(f"?work rdl:dominantEmotion {emotion_term(value)} .")
            elif (
                name == "period"
                and re.fullmatch(r"-?[0-9]{1,5}", value)
                and int(value) % PERIOD_YEARS == 0
            ):
                years = f"?year >= {value} && ?year < {int(value) + PERIOD_YEARS}"
                patterns.append(f"?work schema:dateCreated/rdl:firstYear ?year FILTER ({years})")
            else:
                listed = True
        if listed:
            works = " ".join(f"<{self.index.manifest.base}{row['path']}>" for row in self.documents)
            patterns.insert(0, f"VALUES ?work {{ {works} }}")
        return "{ SELECT DISTINCT ?work {\n    " + "\n    ".join(patterns) + "\n  } }"
