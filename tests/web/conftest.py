import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pytest


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.calls.append((self.path, parse_qs(body).get("query", [body])[0]))
        target = self.server.redirects.get(self.path)
        rows = [{"x": {"type": "literal", "value": "far"}}]
        content = json.dumps({"head": {"vars": ["x"]}, "results": {"bindings": rows}}).encode()
        self.send_response(307 if target else 200)
        self.send_header("Location", target or "")
        self.send_header("Content-Type", "application/sparql-results+json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def remote():
    """A loopback endpoint that records its calls, and redirects the paths that it is told to."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.calls, server.redirects = [], {}
    server.url = f"http://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
