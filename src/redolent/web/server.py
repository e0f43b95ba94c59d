"""Running the service on a socket."""

import gc
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import uvicorn

from redolent.errors import InputError
from redolent.settings import MEGABYTE, Settings
from redolent.store.manifest import read_manifest
from redolent.web.app import create_app


def listen(host: str, port: int, or_any_port: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if or_any_port and port:
            return listen(host, 0)
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    # Connections inherit this. Without it each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def make_server(store: Path, settings: Settings) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(store, settings),
        # httptools drops the body of a request that offers 'Upgrade: h2c', as Jena's do.
        http="h11",
        ws="none",
        h11_max_incomplete_event_size=int(max(settings.request_mb, 1) * MEGABYTE),
        log_level="error",
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def serve_on(store: Path, settings: Settings, listener: socket.socket) -> None:
    server, address, base = (
        make_server(store, settings),
        address_of(listener),
        read_manifest(store).base,
    )
    print(f"Serving {address} with SPARQL at {address}sparql (Ctrl+C stops)", file=sys.stderr)
    if base != address:
        print(f"Its IRIs begin with {base} ('redolent rebase' changes that)", file=sys.stderr)
    gc.set_threshold(100_000)  # A novel's record is many small objects, with no cycle to find.
    with suppress(ValueError):  # Only the main thread may set this.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([listener])


def serve(store: Path, settings: Settings, host: str, port: int) -> None:
    read_manifest(store)
    serve_on(store, settings, listen(host, port))
