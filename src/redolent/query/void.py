"""VoID, with counts, terms and model versions taken from the graph itself."""

from collections.abc import Sequence

from redolent.graph.terms import PROLOGUE
from redolent.store.manifest import Manifest


def void_graph(base: str) -> str:
    return f"{base}.well-known/void"


def void_query(manifest: Manifest, access: Sequence[str] = ()) -> str:
    """`access` are the properties, with their values, that say where the dataset is served."""
    dataset = f"{void_graph(manifest.base)}#dataset"
    return f"""{PROLOGUE}
    CONSTRUCT {{
      <{dataset}> a void:Dataset ; dct:title "Redolent knowledge graph"@en ;
        dct:modified "{manifest.modified}"^^xsd:dateTime ; owl:versionInfo {manifest.generation} ;
        void:uriSpace "{manifest.base}" ; {"".join(f"{each} ; " for each in access)}
        void:vocabulary rdl:, od:, crm:, nif:, onyx:, prov:, skos: ;
        prov:wasAttributedTo ?model ;
        void:triples ?triples ; void:distinctSubjects ?subjects ; void:properties ?properties ;
        void:classes ?classes ; void:classPartition ?partition ; void:subset ?collection .
      ?model a prov:SoftwareAgent ; rdfs:label ?modelName ; schema:softwareVersion ?version .
      ?partition void:class ?class ; void:entities ?members .
      ?collection a void:Dataset ; dct:title ?name ; void:documents ?documents ;
        dct:license ?licence ; schema:creditText ?credit ; rdl:textWithheld ?withheld .
    }} WHERE {{
      {{ SELECT (COUNT(*) AS ?triples) (COUNT(DISTINCT ?s) AS ?subjects)
                (COUNT(DISTINCT ?p) AS ?properties) {{ ?s ?p ?o }} }}
      UNION {{ SELECT (COUNT(DISTINCT ?class) AS ?classes) {{ ?s a ?class }} }}
      UNION {{
        {{ SELECT ?class (COUNT(*) AS ?members) {{ ?s a ?class }} GROUP BY ?class }}
        BIND (IRI(CONCAT("{dataset}-class-", MD5(STR(?class)))) AS ?partition)
      }} UNION {{
        {{ SELECT ?collection (COUNT(*) AS ?documents)
           {{ ?collection a rdl:Collection . ?work dct:isPartOf ?collection }}
           GROUP BY ?collection }}
        ?collection rdfs:label ?name .
        OPTIONAL {{ ?collection dct:license ?licence }}
        OPTIONAL {{ ?collection schema:creditText ?credit }}
        OPTIONAL {{ ?collection rdl:textWithheld ?withheld }}
      }} UNION {{
        {{ SELECT DISTINCT ?model {{ ?reading rdl:layer ?layer ; prov:wasAssociatedWith ?model }} }}
        ?model rdfs:label ?modelName ; schema:softwareVersion ?version .
      }}
    }}"""
