"""A server on loopback that answers as a test tells it to."""

import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit


@contextmanager
def serving(answer):
    """`answer(request)` gives a body, or a status, a body and headers. `faults` maps the number
    of a request to the reply that it gets instead."""
    state = SimpleNamespace(requests=[], faults={}, answer=answer)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            form = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
            fields = dict(parse_qsl(url.query) + parse_qsl(form))
            request = SimpleNamespace(
                url=self.path, path=url.path, fields=fields, headers=self.headers
            )
            request.time = time.monotonic()
            state.requests.append(request)
            reply = state.faults.get(len(state.requests)) or state.answer(request)
            status, body, headers = reply if isinstance(reply, tuple) else (200, reply, {})
            body = body if isinstance(body, bytes) else body.encode()
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield state
        finally:
            server.shutdown()
