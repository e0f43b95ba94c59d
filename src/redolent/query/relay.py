"""A loopback relay for SERVICE calls. Oxigraph follows any redirect; this follows allowed ones."""

import re
import secrets
import threading
from collections.abc import Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import requests

from redolent.errors import QueryError

_REDIRECTS = 5
_ACCEPT = "application/sparql-results+json, application/sparql-results+xml;q=0.9"
# Wikidata turns away clients that do not name themselves.
_USER_AGENT = "Redolent (SPARQL federation)"


class Relay:
    def __init__(self, allowed: Sequence[str]) -> None:
        self._allowed = {address.rstrip("/") for address in allowed}
        self._endpoints: list[str] = []
        self.failure: QueryError | None = None
        """Why the last call failed, in better words than Oxigraph would pass on."""
        relay = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                relay._forward(self)

            def log_message(self, *_: object, **__: object) -> None:
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._path = f"/{secrets.token_hex(16)}/"
        self._root = f"http://127.0.0.1:{server.server_port}{self._path}"
        threading.Thread(target=server.serve_forever, args=(60,), daemon=True).start()

    def reset(self) -> None:
        self._endpoints, self.failure = [], None

    def route(self, endpoint: str, must_be_allowed: bool) -> str:
        if must_be_allowed:
            self._check(endpoint)
        self._endpoints.append(endpoint)
        return f"{self._root}{len(self._endpoints) - 1}"

    def _check(self, address: str) -> None:
        if address.rstrip("/") not in self._allowed:
            raise QueryError(f"SERVICE <{address}> is not allowed (setting allow_service)", 403)

    def _forward(self, request: BaseHTTPRequestHandler) -> None:
        number = request.path.removeprefix(self._path)
        if not number.isdecimal() or int(number) >= len(self._endpoints):
            return request.send_error(404)
        endpoint = self._endpoints[int(number)]
        query = request.rfile.read(int(request.headers["Content-Length"])).decode()
        query = re.sub(
            re.escape(self._root) + r"(\d+)", lambda m: self._endpoints[int(m[1])], query
        )
        try:
            reply = self._call(endpoint, query)
        except (QueryError, requests.RequestException) as error:
            refusal = error if isinstance(error, QueryError) else None
            self.failure = refusal or QueryError(f"SERVICE <{endpoint}> failed: {error}", 502)
            return request.send_error(502)
        request.send_response(200)
        request.send_header("Content-Type", reply.headers.get("Content-Type", ""))
        request.send_header("Content-Length", str(len(reply.content)))
        request.end_headers()
        request.wfile.write(reply.content)
        return None

    def _call(self, address: str, query: str) -> requests.Response:
        headers = {"Accept": _ACCEPT, "User-Agent": _USER_AGENT}
        for _ in range(_REDIRECTS):
            self._check(address)
            # No timeout of its own: the worker is killed when the query's time is up.
            reply = requests.post(address, {"query": query}, headers=headers, allow_redirects=False)
            if not reply.is_redirect:
                reply.raise_for_status()
                return reply
            address = urljoin(address, reply.headers["Location"])
        raise requests.TooManyRedirects("too many redirects")
