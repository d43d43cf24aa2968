"""A static web server for a built site. It records its traffic for tests and benchmarks."""

import gzip
import json
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SUB_PATH = "/~school/year%209/"
# This policy makes the browser block and report each request to another host, even from a worker.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; report-uri /report"


class WebSpace(ThreadingHTTPServer):
    """Serves a folder under a sub-path. Like an old server, it has no types for .wasm and .mjs.

    `sent` lists the files that it has sent, and `blocked_urls` the requests to other hosts that
    the browser has reported. A path that contains a word in `missing` is answered with 404, and so
    is one that has an ending in `refused_endings`.
    """

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = Path(folder)
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.reset()

    def reset(self):
        self.sent, self.blocked_urls, self.missing = [], [], set()
        self.refused_endings = ()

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
        is_missing = any(word in path for word in self.server.missing)
        if (
            is_missing
            or path.endswith(self.server.refused_endings)
            or not path.startswith(SUB_PATH)
        ):
            return self.send_error(404)
        super().do_GET()

    def copyfile(self, source, destination):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, destination)

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path != "/report":
            return self.send_error(405)
        self.server.blocked_urls.append(json.loads(body)["csp-report"]["blocked-uri"])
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
