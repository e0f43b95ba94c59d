"""The application: its routes, and what applies to all of them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote, urlsplit

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redolent.errors import RedolentError
from redolent.settings import MEGABYTE, Settings
from redolent.web import (
    annotating,
    canned,
    curating,
    graph_store,
    harvesting,
    recommending,
    resources,
    sparql,
    void,
)
from redolent.web.monitoring import Timer, add_metrics
from redolent.web.service import Service
from redolent.web.site import routes

_EXTRA_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "5"}}


def create_app(store: Path, settings: Settings) -> FastAPI:
    service = Service(store, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        service.start()
        yield
        service.stop()

    app = FastAPI(
        title="Redolent",
        version=version("redolent"),
        lifespan=lifespan,
        # Their pages load scripts from other hosts, and know nothing of a proxy's prefix.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        servers=[{"url": "."}],
    )
    measure = add_metrics(app)
    # The last of these takes every path that the others leave.
    for module in (
        sparql,
        graph_store,
        canned,
        curating,
        annotating,
        recommending,
        routes,
        void,
        harvesting,
        resources,
    ):
        module.add_routes(app, service)
    for kind in (RedolentError, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(_Gate, service=service)
    app.add_middleware(Timer, seconds=measure, logs=settings.log_requests)
    app.add_middleware(GZipMiddleware, minimum_size=1400, compresslevel=1)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=settings.cors_origins,
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=["ETag", "Location"],
    )
    return app


async def _refusal(_: Request, error: Exception) -> Response:
    status, text = getattr(error, "status", 400), str(error)
    if isinstance(error, RequestValidationError):
        text = "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
    headers = {"X-Content-Type-Options": "nosniff", **_EXTRA_HEADERS.get(status, {})}
    return PlainTextResponse(f"{text}\n".encode(errors="replace"), status, headers)


class _Gate:
    """Refuses a request that is too large, and takes off a path prefix that a proxy left on."""

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        settings = self._service.settings
        size = len(scope["query_string"])

        def admit(more: int) -> None:
            if size + more > settings.request_mb * MEGABYTE:
                raise settings.exceeded("request_mb", "the request is too large", 413)

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            admit(0)
            return message

        try:
            admit(int(dict(scope["headers"]).get(b"content-length", 0)))
            manifest = scope["manifest"] = self._service.manifest()
        except RedolentError as error:
            return await (await _refusal(Request(scope), error))(scope, receive, send)
        prefix = unquote(urlsplit(settings.public_url or manifest.base).path).rstrip("/")
        if prefix and scope["path"].startswith(f"{prefix}/"):
            scope["path"], scope["prefix"] = scope["path"].removeprefix(prefix), prefix
        inner = scope
        if scope["method"] == "HEAD":  # FastAPI's routes lack it; the server drops the body.
            inner = {**scope, "method": "GET"}
        try:
            return await self._app(inner, counted, send)
        finally:
            scope["endpoint"] = inner.get("endpoint")
