"""What the routes share: the workers, the cache of their results, and who may write."""

import asyncio
import base64
import hashlib
import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.types import Receive, Scope, Send

from redolent.errors import InputError, QueryError
from redolent.graph.iris import DEFAULT_BASE, checked_base
from redolent.query.jobs import Job
from redolent.query.pool import QUICK_LANES, Pool, Result
from redolent.query.table import Table
from redolent.settings import MEGABYTE, Settings
from redolent.store.manifest import Manifest, read_manifest
from redolent.tracker.index import Index

# Wider than the keywords themselves, since a query wrongly left uncached is only slower.
_UNREPEATABLE = re.compile(r"service|\\u|(?:rand|now|uuid|bnode)\s*[(#]", re.IGNORECASE)
_CACHE_ENTRY_BYTES = 500


def manifest_of(request: Request) -> Manifest:
    """The store's state when the request came in."""
    manifest: Manifest = request.scope["manifest"]
    return manifest


class Service:
    def __init__(self, store: Path, settings: Settings) -> None:
        self.store, self.settings = store, settings
        self._public_url = settings.public_url and checked_base(settings.public_url)
        self._pool = Pool(store, settings)
        # A thread for everything that may run or wait, and some to refuse the rest at once.
        most = 2 * settings.queue_length + settings.workers + 2 * QUICK_LANES
        self._threads = ThreadPoolExecutor(most, "query")
        self._cache: OrderedDict[str, Result] = OrderedDict()
        self._cached_bytes = 0
        self.index = Index(store)

    def start(self) -> None:
        self._pool.warm_up(2)

    def stop(self) -> None:
        self._pool.close()

    def manifest(self) -> Manifest:
        return read_manifest(self.store)

    def root(self, request: Request) -> str:
        """The address at which this client reaches the service, ending in a slash."""
        if self._public_url:
            return self._public_url
        headers, base = request.headers, manifest_of(request).base
        host = headers.get("x-forwarded-host", headers.get("host", "")).split(",")[0].strip()
        proxied = any(name.startswith(("x-forwarded-", "forwarded")) for name in headers)
        if base != DEFAULT_BASE and (proxied or host == urlsplit(base).netloc):
            return base
        prefix = headers.get("x-forwarded-prefix", request.scope.get("prefix", "")).rstrip("/")
        try:
            return checked_base(f"{request.scope['scheme']}://{host}{prefix}/")
        except InputError:
            return base

    def authorise(self, request: Request) -> None:
        """The token comes as a bearer token, or as the password of Basic authentication."""
        if not self.settings.token:
            raise QueryError(
                "this service is read-only, since no token is set (setting token)", 403
            )
        scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
        given = credentials.strip().encode("latin-1")
        if scheme.lower() == "basic":
            with suppress(ValueError):
                given = base64.b64decode(given).partition(b":")[2]
        if not secrets.compare_digest(given, self.settings.token.encode()):
            raise QueryError("writing needs the header 'Authorization: Bearer <token>'", 401)

    async def table(self, request: Request, query: str) -> Table:
        return Table.from_sparql_json((await self.run(request, Job("query", query))).read())

    async def run(self, request: Request, job: Job, uncancellable: bool = False) -> Result:
        """The job's result, from the cache if the store has not changed since it last ran."""
        key = _key(manifest_of(request).version, job)
        if key and key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        cancelled = threading.Event()
        running = asyncio.get_running_loop().run_in_executor(
            self._threads, self._pool.run, job, cancelled
        )
        watching = None if uncancellable else asyncio.create_task(_watch(request, cancelled))
        try:
            result = await running
        finally:
            cancelled.set()
            if watching:
                watching.cancel()
        self._remember(_key(result.version, job), result)
        return result

    async def respond(
        self, request: Request, job: Job, rewrite: Callable[[Result], Result] | None = None
    ) -> Response:
        """Run a job that reads, and answer with its result, or with 304 if the client has it."""
        variant = rewrite.__name__ if rewrite else ""
        held = _etag(manifest_of(request).version, job, variant)
        headers = {
            "Vary": "Accept",
            "Cache-Control": "no-cache",
            "X-Content-Type-Options": "nosniff",
        }
        if (
            held
            and request.method != "POST"
            and held[2:] in request.headers.get("if-none-match", "")
        ):
            return Response(status_code=304, headers={**headers, "ETag": held})
        result = await self.run(request, job)
        if etag := _etag(result.version, job, variant):
            headers["ETag"] = etag
        if rewrite:
            result = await asyncio.to_thread(rewrite, result)
        if isinstance(result.content, Path):
            return _OneTimeFile(result.content, media_type=result.media_type, headers=headers)
        return Response(result.content, media_type=result.media_type, headers=headers)

    def _remember(self, key: str | None, result: Result) -> None:
        if key and key not in self._cache and isinstance(result.content, bytes):
            self._cache[key] = result
            self._cached_bytes += _weight(result)
            while self._cached_bytes > self.settings.cache_mb * MEGABYTE:
                self._cached_bytes -= _weight(self._cache.popitem(last=False)[1])


def _weight(result: Result) -> int:
    return _CACHE_ENTRY_BYTES + (len(result.content) if isinstance(result.content, bytes) else 0)


def _key(version: str, job: Job) -> str | None:
    """None for a job whose result may differ although the store does not."""
    if job.writes or job.kind == "dump" or _UNREPEATABLE.search(job.text):
        return None
    return hashlib.blake2b(
        repr((version, job)).encode(errors="replace"), digest_size=16
    ).hexdigest()


def _etag(version: str, job: Job, variant: str) -> str | None:
    key = _key(version, job)
    return key and f'W/"{key}{variant}"'


async def _watch(request: Request, cancelled: threading.Event) -> None:
    with suppress(QueryError):
        while (await request.receive())["type"] != "http.disconnect":
            pass
    cancelled.set()


class _OneTimeFile(FileResponse):
    """Deleted after it is sent, also when the client leaves halfway."""

    chunk_size = MEGABYTE

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The file is made anew for each request, so a range of it would mean nothing.
        whole = {**scope, "headers": []}
        self.headers["Accept-Ranges"] = "none"
        try:
            await super().__call__(whole, receive, send)
        finally:
            Path(self.path).unlink(missing_ok=True)
