"""Somebody else's store, reached by the SPARQL 1.1 Graph Store Protocol."""

import re
from collections.abc import Iterable, Iterator
from typing import Self
from urllib.parse import unquote, urlsplit

import requests
from pyoxigraph import RdfFormat, Triple, parse
from requests.auth import HTTPDigestAuth

from redolent.errors import InputError, RemoteError
from redolent.remote.calls import patiently, read_within, refusal, user_agent
from redolent.settings import MEGABYTE, Settings

_REQUEST_BYTES = 4 * MEGABYTE
# Virtuoso guesses the syntax from the body, whatever the header says.
_OPENING = b"@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n"
_TEXT = re.compile(rb'"[^\n<]*<.*"')
_SENDING = {"Content-Type": "text/turtle"}
_HEADERS = {"GET": {"Accept": "text/turtle"}, "PUT": _SENDING, "POST": _SENDING, "DELETE": {}}
_CREDENTIALS = "REDOLENT_PUBLISH_USER and REDOLENT_PUBLISH_PASSWORD, or REDOLENT_PUBLISH_TOKEN"


def has_blank_node(line: bytes) -> bool:
    return line.startswith(b"_:") or line.split(b" ", 2)[2].startswith(b"_:")


def _without_tags(literal: re.Match[bytes]) -> bytes:
    """A text with '<html>' in it would pass for a web page."""
    return literal[0].replace(b"<", rb"\u003C")


class Target:
    def __init__(self, url: str, settings: Settings) -> None:
        try:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError
        except ValueError:
            raise InputError("a graph store's address starts with http:// or https://") from None
        self.url = parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment="").geturl()
        """Without the password, so that it can be shown."""
        user = unquote(parts.username or "") or settings.publish_user
        password = unquote(parts.password or "") or settings.publish_password
        self._login = (user, password) if user else None
        self._settings, self._session = settings, requests.Session()
        self._session.headers["User-Agent"] = user_agent(settings)
        if token := settings.publish_token.strip():
            self._session.headers["Authorization"] = f"Bearer {token}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def read(self, graph: str) -> list[Triple]:
        try:
            return [quad.triple for quad in parse(self._ask("GET", graph), RdfFormat.TURTLE)]
        except SyntaxError:
            raise RemoteError(
                f"{self.url} does not answer with Turtle; give its Graph Store Protocol address"
            ) from None

    def write(self, graph: str, lines: Iterable[bytes], replace: bool) -> int:
        """Send lines of N-Triples, and count them."""
        count = 0
        for number, batch in enumerate(_batches(lines)):
            if batch or (replace and not number):
                method = "PUT" if replace and not number else "POST"
                self._ask(method, graph, _OPENING + _TEXT.sub(_without_tags, b"".join(batch)))
            count += len(batch)
        return count

    def delete(self, graph: str) -> None:
        self._ask("DELETE", graph)

    def _ask(self, method: str, graph: str, body: bytes | None = None) -> bytes:
        def call() -> bytes:
            with self._session.request(
                method,
                self.url,
                params={"graph": graph},
                data=body,
                headers=_HEADERS[method],
                timeout=self._settings.remote_seconds,
                allow_redirects=False,
                stream=True,
            ) as reply:
                reply.raw.decode_content = True
                content = read_within(reply.raw.read1, self._settings.remote_seconds)
            status = reply.status_code
            if status == 401 and self._login and not self._session.auth:
                # The challenge comes first, so a password never goes in the clear unasked.
                is_digest = "digest" in reply.headers.get("WWW-Authenticate", "").lower()
                user, password = self._login
                self._session.auth = (
                    HTTPDigestAuth(user, password)
                    if is_digest
                    else (user.encode(), password.encode())  # type: ignore[assignment]
                )
                return call()
            if status in (401, 403):
                raise RemoteError(f"{self.url} refuses us ({status}); check {_CREDENTIALS}")
            if status in (404, 410) and not body:
                return b""
            if not 200 <= status < 300:
                raise refusal(about, status, reply.headers)
            return content

        about = f"{self.url} ({method} of <{graph}>)"
        return patiently(about, self._settings, call)


def _batches(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    """A blank node's label holds for one request, so all that have one go in the last."""
    batch, blank, size = [], [], 0
    for line in lines:
        if b"_:" in line and has_blank_node(line):
            blank.append(line)
            continue
        batch.append(line)
        if (size := size + len(line)) > _REQUEST_BYTES:
            yield batch
            batch, size = [], 0
    yield batch + blank
