"""One call to an outside service: within a time and a size, and tried again when that may help."""

import json
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from importlib.metadata import version
from time import monotonic, sleep
from typing import Any
from urllib.parse import quote

import requests
from urllib3.exceptions import HTTPError

from redolent.errors import RemoteError
from redolent.settings import MEGABYTE, Settings

_TRIES = 3
_LONGEST_WAIT = 300
_MOST_BYTES = 64 * MEGABYTE


class Busy(Exception):
    """A failure that may pass. `after` is the service's Retry-After."""

    def __init__(self, reason: str, after: str | None = None) -> None:
        super().__init__(reason)
        self.after = after


def user_agent(settings: Settings) -> str:
    """In the form that Wikimedia asks of tools."""
    contact = f"; {quote(settings.contact, safe='@:/ +')}" if settings.contact else ""
    return f"Redolent/{version('redolent')} (knowledge graphs of literary texts{contact}) bot"


def refusal(service: str, status: int, headers: Mapping[str, str] | Any) -> Exception:
    if status in (408, 429) or status >= 500:
        return Busy(f"it answers {status}", headers.get("Retry-After"))
    return RemoteError(f"{service} refused the request with status {status}")


def read_within(read: Callable[[int], bytes], seconds: float) -> bytes:
    """A socket's own timeout starts again with every byte."""
    deadline, content = monotonic() + seconds, bytearray()
    while chunk := read(2**16):
        content += chunk
        if monotonic() > deadline:
            raise TimeoutError
        if len(content) > _MOST_BYTES:
            raise ValueError("too large")
    return bytes(content)


def patiently[T](service: str, settings: Settings, call: Callable[[], T]) -> T:
    """`call` fetches and parses. Nothing that the service sent goes into an error's message."""
    for attempt in range(1, _TRIES + 1):
        wait = settings.retry_seconds * attempt**2
        try:
            return call()
        except Busy as busy:
            reason, wait = str(busy), _seconds(busy.after, wait)
        except (OSError, HTTPException, HTTPError) as error:
            is_slow = isinstance(error, TimeoutError) or "timed out" in str(error)
            slow = f"no whole answer in time (setting remote_seconds = {settings.remote_seconds:g})"
            reason = slow if is_slow else f"the connection failed ({type(error).__name__})"
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ):
            raise RemoteError(
                f"{service} sent an answer that does not follow its specification"
            ) from None
        if wait > _LONGEST_WAIT:
            raise RemoteError(f"{service} asks us to wait {wait:.0f} s; run this again then")
        if attempt < _TRIES:
            sleep(wait)
    raise RemoteError(f"{service} failed {_TRIES} times: {reason}")


def _seconds(retry_after: str | None, otherwise: float) -> float:
    if retry_after and retry_after.strip().isdecimal():
        return int(retry_after)
    try:
        return max(
            (parsedate_to_datetime(retry_after or "") - datetime.now(UTC)).total_seconds(), 0
        )
    except ValueError, TypeError:
        return otherwise


def post_form(service: str, url: str, form: Mapping[str, object], settings: Settings) -> Any:
    """The answer's JSON. A redirect is refused, since it would send the form somewhere else."""
    with requests.post(
        url,
        {name: str(value) for name, value in form.items()},
        headers={"User-Agent": user_agent(settings)},
        timeout=settings.remote_seconds,
        allow_redirects=False,
        stream=True,
    ) as response:
        if response.status_code != 200:
            raise refusal(service, response.status_code, response.headers)
        response.raw.decode_content = True
        answer = json.loads(read_within(response.raw.read1, settings.remote_seconds))
        if "error" in answer and "Retry-After" in response.headers:
            raise Busy("it is overloaded", response.headers["Retry-After"])
        return answer


def download(url: str, settings: Settings) -> bytes:
    def call() -> bytes:
        headers = {"User-Agent": user_agent(settings)}
        with requests.get(
            url, headers=headers, timeout=settings.remote_seconds, stream=True
        ) as reply:
            if reply.status_code != 200:
                raise refusal(url, reply.status_code, reply.headers)
            reply.raw.decode_content = True
            return read_within(reply.raw.read1, 10 * settings.remote_seconds)

    return patiently(url, settings, call)
