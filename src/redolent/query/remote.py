"""Running a query on somebody else's endpoint."""

from http.client import HTTPException
from urllib.error import URLError

from SPARQLWrapper import JSON, POST, TURTLE, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

from redolent.errors import QueryError
from redolent.query import jobs
from redolent.query.pool import Result
from redolent.query.table import Table


def run_remote(endpoint: str, sparql: str, seconds: float) -> Result:
    if not endpoint.startswith(("http://", "https://")):
        raise QueryError(f"{endpoint}: an endpoint's address starts with http:// or https://")
    client = SPARQLWrapper(endpoint, agent="Redolent")
    client.setQuery(sparql)
    if client.isSparqlUpdateRequest():
        raise QueryError("this is an update, and only queries can be run")
    gives_triples = client.queryType in ("CONSTRUCT", "DESCRIBE")
    client.setReturnFormat(TURTLE if gives_triples else JSON)
    client.setOnlyConneg(True)
    client.setMethod(POST)
    client.setTimeout(max(1, round(seconds)))
    try:
        with client.query().response as response:
            content = response.read()
    except (SPARQLWrapperException, URLError, HTTPException, OSError, ValueError) as error:
        raise QueryError(f"{endpoint}: {str(error)[:400]}") from error
    if not gives_triples:
        try:
            Table.from_sparql_json(content)
        except ValueError, LookupError, TypeError, AttributeError:
            raise QueryError(
                f"{endpoint}: its answer is not whole SPARQL results in JSON"
            ) from None
    return Result(jobs.TURTLE if gives_triples else jobs.JSON_RESULTS, content=content)
