"""The dashboard's panels: their rows from the index, and SPARQL that gives the same numbers."""

import math
import re
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from redolent.graph.terms import PREFIXES
from redolent.tracker.index import Row
from redolent.tracker.selection import Selection

CLOUD, TOP, FEWEST_SENTENCES = 40, 3, 5
_NAME = 'BIND (REPLACE(STR(?category), ".*[/#]", "") AS ?emotion)'


class Panel(NamedTuple):
    columns: str
    rows: Callable[[Selection], list[Row]]
    query: str
    """With SELECTION where the selected ?work is bound."""

    def sparql(self, selection: Selection) -> str:
        query = self.query.replace("SELECTION", selection.sparql())
        used = [name for name in PREFIXES if re.search(rf"\b{name}:\w", query)]
        prologue = "".join(f"PREFIX {name}: <{PREFIXES[name]}>\n" for name in used)
        return f"{prologue}\n{query}"


def _sql(template: str) -> Callable[[Selection], list[Row]]:
    return lambda selection: selection.index.rows(template.replace("SELECTION", selection.docs))


def _cloud(kind: str, pattern: str, label: str) -> Panel:
    columns = "value label sentences documents"
    return Panel(
        columns,
        lambda selection: [
            dict(zip(columns.split(), total, strict=True))
            for total in selection.index.tallies.commonest(kind, selection.docs, CLOUD)
        ],
        "SELECT ?value (MIN(STR(?name)) AS ?label) (COUNT(DISTINCT ?sentence) AS ?sentences)\n"
        "  (COUNT(DISTINCT ?work) AS ?documents) {\n  SELECTION\n"
        f"  ?work crm:P165_incorporates ?sentence .\n  {pattern} .\n  ?value {label} ?name\n"
        f"}} GROUP BY ?value ORDER BY DESC(?sentences) ?value LIMIT {CLOUD}",
    )


def _significant_terms(selection: Selection) -> list[Row]:
    """By log-likelihood over documents, so that one long tale's words do not stand for all."""
    index = selection.index
    (total,) = index.rows("SELECT COUNT(*) AS n FROM documents")
    if len(selection.documents) in (0, total["n"]):
        return []
    if "terms" not in index.memo:
        index.memo["terms"] = index.tallies.totals("term")
    everywhere, here = index.memo["terms"], index.tallies.totals("term", selection.docs)
    size = attrgetter("documents" if len(selection.documents) >= 5 else "n")
    share = sum(map(size, here.values())) / max(sum(map(size, everywhere.values())), 1)
    scores = {}
    for term, own in here.items():
        inside, whole = size(own), size(everywhere[term])
        if inside >= 2 and inside > share * whole:
            parts = (inside, share * whole), (whole - inside, (1 - share) * whole)
            scores[term] = round(2 * sum(n * math.log(n / usual) for n, usual in parts if n))
    return [
        {"label": term, "score": scores[term], "uses": here[term].n}
        for term in sorted(scores, key=lambda term: (-scores[term], term))[:CLOUD]
        if scores[term] >= 4
    ]


PANELS = {
    "documents": Panel(
        "documents words sentences",
        _sql(
            "SELECT COUNT(*) AS documents, COALESCE(SUM(words), 0) AS words,"
            " COALESCE(SUM(sentences), 0) AS sentences FROM documents WHERE SELECTION"
        ),
        "SELECT (COUNT(?work) AS ?documents) (SUM(?w) AS ?words) (SUM(?s) AS ?sentences) {\n"
        "  SELECTION\n  ?work rdl:wordCount ?w ; rdl:sentenceCount ?s\n}",
    ),
    "dominant": Panel(
        "emotion documents",
        _sql(
            "SELECT emotion, COUNT(*) AS documents FROM documents WHERE SELECTION"
            " AND emotion NOT NULL"
            " GROUP BY 1 ORDER BY 2 DESC, 1"
        ),
        "SELECT ?emotion (COUNT(?work) AS ?documents) {\n  SELECTION\n"
        f"  ?work rdl:dominantEmotion ?category {_NAME}\n}} GROUP BY ?emotion"
        f" ORDER BY DESC(?documents) ?emotion",
    ),
    "top": Panel(
        "emotion title share path",
        _sql(
            "SELECT emotion, title, share, path"
            " FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY emotion"
            " ORDER BY share DESC, title) AS place FROM (SELECT f.emotion, title, path,"
            " 1.0 * SUM(n) / sentences AS share FROM feelings f JOIN documents USING (doc)"
            f" WHERE SELECTION AND f.emotion != 'neutral' AND sentences >= {FEWEST_SENTENCES}"
            f" GROUP BY doc, f.emotion)) WHERE place <= {TOP} ORDER BY emotion, place"
        ),
        f"# The panel shows the first {TOP} for each emotion.\n"
        "SELECT ?emotion ?title (1e0 * ?count / ?all AS ?share) {\n  SELECTION\n"
        "  ?work rdfs:label ?title ; rdl:sentenceCount ?all ; rdl:tally ?tally .\n"
        f"  ?tally rdl:tallyOf ?category ; rdl:count ?count {_NAME}\n"
        f"  FILTER (?category != rdl:neutral && ?all >= {FEWEST_SENTENCES})\n}}"
        f" ORDER BY ?emotion DESC(?share) ?title",
    ),
    "concepts": _cloud(
        "concept", "?mention rdl:mentionIn ?sentence ; itsrdf:taIdentRef ?value", "rdl:title"
    ),
    "objects": _cloud("object", "?sentence schema:mentions ?value", "skos:prefLabel"),
    "terms": Panel(
        "label score uses",
        _significant_terms,
        "# SPARQL has no lemmas. These sentences' words are compared with the rest's.\n"
        "SELECT ?work ?text {\n  SELECTION\n  ?work crm:P165_incorporates/rdf:value ?text\n}",
    ),
    "timeline": Panel(
        "section emotion share sentences",
        _sql(
            "SELECT section, emotion, SUM(share) / documents AS share, SUM(n) AS sentences"
            " FROM feelings"
            " JOIN (SELECT section, COUNT(DISTINCT doc) AS documents FROM feelings WHERE"
            " SELECTION GROUP BY 1)"
            " USING (section) WHERE SELECTION GROUP BY 1, 2 ORDER BY 1, 2"
        ),
        "SELECT ?section ?emotion (SUM(1e0 * ?count / ?all) / ?documents AS ?share)"
        " (SUM(?count) AS ?sentences) {\n"
        "  { SELECT ?section (COUNT(?work) AS ?documents) {\n  SELECTION\n"
        "    ?work rdl:analysedFor rdl:emotionLayer ; rdl:section/rdl:sectionNumber"
        " ?section\n  } GROUP BY ?section }\n"
        "  { SELECT ?section ?category ?count ?all {\n  SELECTION\n    ?work rdl:section ?part .\n"
        "    ?part rdl:sectionNumber ?section ; rdl:sentenceCount ?all ; rdl:tally ?tally .\n"
        f"    ?tally rdl:tallyOf ?category ; rdl:count ?count\n  }} }}\n  {_NAME}\n"
        "} GROUP BY ?section ?emotion ?documents ORDER BY ?section ?emotion",
    ),
    "smells": Panel(
        "emotion smelling sentences",
        _sql(
            "SELECT emotion, SUM(smelling) AS smelling, SUM(n) AS sentences FROM feelings"
            " WHERE SELECTION AND doc IN (SELECT doc FROM documents WHERE is_smelt) GROUP BY 1"
            " ORDER BY 1"
        ),
        "SELECT ?emotion (SUM(?some) AS ?smelling) (SUM(?count) AS ?sentences) {\n  SELECTION\n"
        "  ?work rdl:tally ?tally .\n"
        f"  ?tally rdl:tallyOf ?category ; rdl:count ?count ; rdl:countWithSmell ?some {_NAME}\n"
        "} GROUP BY ?emotion ORDER BY ?emotion",
    ),
}
