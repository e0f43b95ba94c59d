"""Check a store's graph against our shapes. Usage: python scripts/validate_store.py STORE"""

import io
import sys

import pyshacl
from rdflib import Graph

from redolent import KnowledgeGraph
from redolent.graph.vocabularies import SHAPES


def main(store: str) -> None:
    file = io.BytesIO()
    KnowledgeGraph(store).export(file, "nt")
    graph = Graph().parse(data=file.getvalue(), format="nt")
    conforms, _, report = pyshacl.validate(graph, shacl_graph=Graph().parse(SHAPES), inplace=True)
    print(f"{len(graph):,} triples\n{report}")
    sys.exit(not conforms)


if __name__ == "__main__":
    main(sys.argv[1])
