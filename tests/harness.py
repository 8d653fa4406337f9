"""What tests use to write sites, run the real command, and serve the result."""

import json
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from PIL import Image

import coursegen
from coursegen.cli import main

REPOSITORY = Path(__file__).resolve().parent.parent
NODE_MODULES = REPOSITORY / "node_modules"
COMMAND = [sys.executable, "-m", "coursegen"]

needs_msgfmt = pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")


def png(colour="red"):
    """A small picture's file."""
    buffer = BytesIO()
    Image.new("RGB", (9, 9), colour).save(buffer, "PNG")
    return buffer.getvalue()


class SiteFolder:
    """A site on disk. Paths given to `lesson` and `page` are in the course `c`."""

    def __init__(self, root):
        self.root, self.output = Path(root), Path(root) / "output"

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict | list):
            content = json.dumps(content, ensure_ascii=False, indent=1)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def lesson(self, path, body="Text.", **fields):
        front = json.dumps({"title": "Title"} | fields, ensure_ascii=False)
        return self.write(f"courses/c/{path}", f"---\n{front}\n---\n{body}\n")

    def build(self, **options):
        return coursegen.build(self.root, **options)

    def accept(self):
        """Vouches for every translation, as is needed for those that inherit an answer."""
        assert main(["i18n", "accept", "--force", str(self.root)]) == 0

    def problems(self):
        """Builds, and returns the errors and warnings."""
        return [item for item in self.build().diagnostics if item.severity != "note"]

    def page(self, path):
        lang, _, lesson = path.partition("/")
        return BeautifulSoup(
            (self.output / lang / "c" / lesson / "index.html").read_text("utf-8"), "html.parser"
        )

    def run(self, *arguments, **options):
        return subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=self.root,
            capture_output=True,
            text=True,
            **options,
        )


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


class _PlainHost(SimpleHTTPRequestHandler):
    """Like GitHub Pages: a sub-path, no special headers, and one 404 page."""

    def translate_path(self, path):
        prefix = self.server.prefix
        return super().translate_path(
            path[len(prefix) - 1 :] if path.startswith(prefix) else "/outside-the-site"
        )

    def do_GET(self):
        self.server.before_answer(self.path)
        super().do_GET()

    def send_header(self, keyword, value):
        # It counts whole seconds, so a page that is rebuilt within one would pass for unchanged.
        if keyword != "Last-Modified":
            super().send_header(keyword, value)

    def send_error(self, code, message=None, explain=None):
        page = Path(self.directory, "404.html")
        body = page.read_bytes() if page.exists() else b""
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, prefix="/ml/", before_answer=lambda path: None):
    """Serves a folder on loopback, and yields its URL. `before_answer` may hold an answer back."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainHost, directory=str(folder)))
    server.prefix = prefix
    server.before_answer = before_answer
    server.handle_error = lambda *_: None
    thread = threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True)
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.server_port}{prefix}"
    finally:
        server.shutdown()
        server.server_close()
        thread.join()


def axe_violations(page):
    page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
    violations = page.evaluate("axe.run().then(results => results.violations)")
    return [
        (item["id"], node["html"][:200], node["failureSummary"])
        for item in violations
        for node in item["nodes"]
    ]
