"""A web host on loopback, and a browser to visit it."""

import gzip
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, sync_playwright

from coursegen.practice.browser import find_chromium

_COMPRESSED = (".html", ".css", ".js", ".json", ".svg", ".webmanifest")


class Sent(NamedTuple):
    suffix: str
    size: int  # in bytes, as sent


class Host(ThreadingHTTPServer):
    """Serves a folder as GitHub Pages does, gzipped and kept for ten minutes, and notes each file.

    A request whose path has `held_back` in it waits for `release`.
    """

    request_queue_size = 64

    def __init__(self, output: Path, held_back: re.Pattern[str] | None = None) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(output)))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sent: list[Sent] = []
        self.held_back = held_back
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def release(self) -> None:
        self.released.set()

    def server_close(self) -> None:
        self.release()
        self.shutdown()
        super().server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: Host
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if self.server.held_back and self.server.held_back.search(self.path):
            self.server.released.wait()
        file = Path(self.translate_path(self.path))
        if file.is_dir():
            file /= "index.html"
        with suppress(ConnectionError):
            if file.is_file():
                self._send(file)
            else:
                self.send_error(404)

    def _send(self, file: Path) -> None:
        body = file.read_bytes()
        self.send_response(200)
        if file.suffix in _COMPRESSED:
            body = gzip.compress(body, 6)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.server.sent.append(Sent(file.suffix, len(body)))
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())
