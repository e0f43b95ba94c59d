"""What an operator watches: Prometheus metrics, and a line of JSON for each request."""

import json
import sys
import time

from fastapi import FastAPI
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redolent.store.writer import now


def add_metrics(app: FastAPI) -> Histogram:
    registry = CollectorRegistry()
    seconds = Histogram(
        "redolent_request_seconds", "Time to answer", ("route", "status"), registry=registry
    )

    async def metrics(_: Request) -> Response:
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    app.add_route("/metrics", metrics, ["GET"])
    return seconds


class Timer:
    def __init__(self, app: ASGIApp, seconds: Histogram, logs: bool) -> None:
        self._app, self._seconds, self._logs = app, seconds, logs

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status = time.perf_counter(), 500

        async def watched(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, watched)
        finally:
            # The route's pattern, so that the series stay few and no query or token is kept.
            routes = (r.path for r in scope["app"].routes if r.endpoint is scope.get("endpoint"))
            route, took = next(routes, "none"), time.perf_counter() - start
            self._seconds.labels(route, status).observe(took)
            if self._logs:
                line = {"time": now(), "route": route, "status": status, "seconds": round(took, 4)}
                print(json.dumps(line), file=sys.stderr)
