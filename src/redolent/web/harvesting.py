"""Dumps, and the list of what has changed since a version."""

import asyncio
import os
from typing import Annotated, Any

from fastapi import FastAPI, Query
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from redolent.errors import QueryError
from redolent.query.jobs import Job
from redolent.query.pool import Result
from redolent.settings import MEGABYTE
from redolent.store.catalogue import open_catalogue
from redolent.web.negotiation import JSON, documented
from redolent.web.service import Service, manifest_of

DUMPS = {"redolent.nq.gz": "application/n-quads", "redolent.nt.gz": "application/n-triples"}


def add_routes(app: FastAPI, service: Service) -> None:
    made: dict[str, Result] = {}
    making = asyncio.Lock()

    async def dump(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in DUMPS:
            raise QueryError(f"no such dump; there are {', '.join(DUMPS)}", 404)
        async with making:
            if name not in made or made[name].version != service.manifest().version:
                old, job = made.get(name), Job("dump", triples_type=DUMPS[name])
                made[name] = await service.run(request, job, uncancellable=True)
                if old:
                    old.discard()
            result = made[name]
            # The encoding keeps the middleware from compressing it again.
            headers = {"ETag": f'"{result.version}-{name}"', "Content-Encoding": "identity"}
            if headers["ETag"] in request.headers.get("if-none-match", ""):
                return Response(status_code=304, headers=headers)
            # Once open, the file can be read to its end even if a newer dump replaces it.
            file = result.open()
        headers["Content-Length"] = str(file.seek(0, os.SEEK_END))
        file.seek(0)
        chunks = iter(lambda: file.read(MEGABYTE), b"")
        return StreamingResponse(chunks, media_type=result.media_type, headers=headers)

    app.add_route("/dump/{name}", dump, ["GET"])

    @app.get("/api/changes", tags=["harvesting"], responses=documented(JSON))
    def changes(request: Request, since: Annotated[int, Query(ge=0)] = 0) -> dict[str, Any]:
        """The graphs changed or removed after a version. Next time, ask since this `version`."""
        manifest = manifest_of(request)
        if since > manifest.generation:
            raise QueryError(f"the store is only at version {manifest.generation}")
        with open_catalogue(service.store, manifest.generation) as records:
            found = records.changes_since(since)

        def entry(path: str, version: int, removed: bool) -> dict[str, Any]:
            graph = path if ":" in path.partition("/")[0] else manifest.base + path
            document = graph.removesuffix("/graph") if path.startswith("document/") else None
            return {"graph": graph, "document": document, "version": version, "removed": removed}

        return {
            "store": manifest.id,
            "base": manifest.base,
            "version": manifest.generation,
            "changes": [entry(*change) for change in found],
        }
