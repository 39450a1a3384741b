"""A chat API on this machine that gives the replies which it is told to."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


class Scripted(BaseHTTPRequestHandler):
    """Gives the server's `script` in order: a reply's text, `(text, finish_reason)`, or an HTTP status.

    A dict is the error of a bad request.
    """

    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.keys.append(self.headers["Authorization"])
        step = server.script.pop(0) if server.script else 404
        if isinstance(step, int):
            status, body = step, {"error": {"message": f"No, {self.headers['Authorization']}"}}
        elif isinstance(step, dict):
            status, body = 400, {"error": step}
        else:
            text, finish = step if isinstance(step, tuple) else (step, "stop")
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish}
            status, body = 200, {"choices": [choice], "usage": server.usage}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "0.01")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def scripted_endpoint():
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.script, server.requests, server.keys = [], [], []
        server.usage = {"prompt_tokens": 1000, "completion_tokens": 100}
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
