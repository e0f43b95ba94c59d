import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import pytest

from redolent import KnowledgeGraph, Settings


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        form = dict(parse_qsl(body)) or {"query": body}
        self.server.calls.append((self.path, form, self.headers))
        answer = self.server.answer(self.path, form)
        status, headers, content = answer if isinstance(answer, tuple) else (200, {}, answer)
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        kind = "application/sparql-results+json" if self.path == "/sparql" else "application/json"
        for name, value in {
            "Content-Type": kind,
            "Content-Length": len(content),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def service():
    """A loopback server. Its `answer(path, form)` gives JSON, or a status, headers and content."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.calls, server.url = [], f"http://127.0.0.1:{server.server_port}/"
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def kg(service, tmp_path):
    settings = Settings(
        allow_service=(service.url + "sparql",),
        wikifier_url=service.url + "annotate-article",
        wikidata_sparql=service.url + "sparql",
        wikidata_api=service.url + "api",
        cache=str(tmp_path / "cache"),
        retry_seconds=0.01,
        remote_seconds=1,
        contact="tests@example.org",
    )
    with KnowledgeGraph(tmp_path / "kg", settings) as graph:
        yield graph
