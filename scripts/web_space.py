"""A plain web space for a built site, which tests and benchmarks can question."""

import gzip
import json
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SUB_PATH = "/~school/year%209/"
# The browser then blocks and reports each request to another host, also one from a worker.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; report-uri /report"


class WebSpace(ThreadingHTTPServer):
    """It serves the site under a sub-path and, like an old server, knows no .wasm and no .mjs."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = Path(folder)
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.forget()

    def forget(self):
        self.sent, self.outside, self.withheld = [], [], set()

    def has_sent(self, word):
        return any(word in file.name for file in self.sent)

    def gzipped_bytes(self):
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in self.sent)


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, server):
        with suppress(ConnectionError):
            super().__init__(request, address, server, directory=server.folder)

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH))

    def guess_type(self, path):
        unknown = path.endswith((".wasm", ".mjs"))
        return "application/octet-stream" if unknown else super().guess_type(path)

    def do_GET(self):
        path = urlsplit(self.path).path
        if not path.startswith(SUB_PATH) or any(word in path for word in self.server.withheld):
            return self.send_error(404)
        super().do_GET()

    def copyfile(self, source, destination):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, destination)

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path != "/report":
            return self.send_error(405)
        self.server.outside.append(json.loads(body)["csp-report"]["blocked-uri"])
        self.send_response(204)
        self.end_headers()

    def end_headers(self):
        self.send_header("Content-Security-Policy", POLICY)
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def web_space(folder):
    with WebSpace(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
