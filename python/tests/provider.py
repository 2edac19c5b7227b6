"""A scripted model on a loopback port."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from paretoscope import Model

KEY = "sk-test-0123456789abcdef"


@contextmanager
def provider(reply_to: Callable[[str], str]) -> Iterator[tuple[Model, list[tuple[str, str]]]]:
    """Gives the model, and a list of the key and the body of each request."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            received.append((self.headers["Authorization"], body))
            chunk = {"choices": [{"index": 0, "delta": {"content": reply_to(body)}, "finish_reason": "stop"}]}
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield (
                Model("compatible", "large", key=KEY, base_url=f"http://127.0.0.1:{server.server_port}/v1"),
                received,
            )
        finally:
            server.shutdown()
