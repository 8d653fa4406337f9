"""Serves a preview over HTTP. Only files that the build made can be asked for."""

import errno
import ipaddress
import mimetypes
import re
import socket
import socketserver
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote

import msgspec

from coursegen.model.diagnostic import UsageError
from coursegen.model.digest import digest
from coursegen.serve.preview import Preview, State

LIVE = "/-/live"
_HTML = "text/html; charset=utf-8"
_NO_SITE_YET = (
    b'<!doctype html><html lang="en"><meta charset="utf-8">'
    b"<title>coursegen</title><body></body></html>"
)
_RANGE = re.compile(r"bytes=(?P<first>\d{1,15})-(?P<last>\d{0,15})")
_LONGEST_WAIT_SECONDS = 25
# Its own table, because the system's can give scripts the wrong type.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".mjs")
_TYPES.add_type("application/wasm", ".wasm")


class PreviewServer(socketserver.ThreadingTCPServer):
    """Listens as soon as it is made. If it `is_live`, open pages follow each rebuild."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 128

    def __init__(self, host: str, port: int, preview: Preview, *, is_live: bool) -> None:
        self.host = host
        self.preview = preview
        self.is_live = is_live
        if ":" in host:
            self.address_family = socket.AF_INET6
        try:
            super().__init__((host, port), _Handler)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise UsageError(
                    f"Port {port} is in use. Stop what is using it, or pass --port {port + 1}."
                ) from None
            raise UsageError(f"Cannot listen on {host}, port {port}: {error}") from None

    @property
    def url(self) -> str:
        """The home page's address, as a browser on this computer can open it."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        if ":" in host:
            host = f"[{host}]"
        return f"http://{host}:{self.server_address[1]}{quote(self.preview.state.base_path)}"

    def is_own_name(self, header: str) -> bool:
        """Whether a `Host` header names this server.

        A foreign name means that another site has pointed its DNS here, to read the drafts.
        """
        name = re.sub(r":\d*$", "", header).strip("[]").lower()
        with suppress(ValueError):
            is_open = not ipaddress.ip_address(str(self.server_address[0])).is_loopback
            return ipaddress.ip_address(name).is_loopback or is_open
        return name in ("localhost", self.host.lower())


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_GET(self) -> None:
        address, _, query = self.path.partition("?")
        if not self.server.is_own_name(self.headers.get("Host", "")):
            refusal = b"This preview answers only to its own address.\n"
            self._send(HTTPStatus.FORBIDDEN, refusal, "text/plain")
        elif self.server.is_live and address == f"{LIVE}.js":
            script = files(__package__).joinpath("live.js").read_bytes()
            self._send(HTTPStatus.OK, script, "text/javascript")
        elif self.server.is_live and address == LIVE:
            self._news(since=parse_qs(query).get("since", [""])[0])
        else:
            self._site(unquote(address), query, self.server.preview.state)

    do_HEAD = do_GET

    def _news(self, since: str) -> None:
        """Answers when there is a build other than `since`, or after a while without one."""
        state = self.server.preview.next_state(since, _LONGEST_WAIT_SECONDS)
        moved = {
            state.base_path + old: quote(state.base_path + new)
            for old, new in state.moved.items()
            if f"{new}index.html" in state.files
        }
        news = {"version": state.version, "errors": state.errors, "moved": moved}
        self._send(HTTPStatus.OK, msgspec.json.encode(news), "application/json")

    def _site(self, path: str, query: str, state: State) -> None:
        if not state.files:
            self._page(HTTPStatus.SERVICE_UNAVAILABLE, _NO_SITE_YET)
        elif path.startswith(state.base_path):
            self._within_site(path, query, state)
        elif path in ("/", state.base_path.removesuffix("/")):
            self._redirect(state.base_path, query)
        else:
            self._file(HTTPStatus.NOT_FOUND, "404.html")

    def _within_site(self, path: str, query: str, state: State) -> None:
        name = path.removeprefix(state.base_path)
        if path.endswith("/"):
            name += "index.html"
        language_404 = f"{name.partition('/')[0]}/404.html"
        if name in state.files:
            self._file(HTTPStatus.OK, name)
        elif f"{name}/index.html" in state.files:
            self._redirect(f"{path}/", query)
        elif language_404 in state.files:
            self._file(HTTPStatus.NOT_FOUND, language_404)
        else:
            self._file(HTTPStatus.NOT_FOUND, "404.html")

    def _redirect(self, path: str, query: str) -> None:
        target = quote(path)
        if query:
            target += "?" + quote(query, safe="?=&%+")
        self._send(HTTPStatus.FOUND, b"", "text/plain", Location=target)

    def _file(self, status: HTTPStatus, name: str) -> None:
        try:
            body = Path(self.server.preview.folder, name).read_bytes()
        except OSError:
            self._page(HTTPStatus.NOT_FOUND, _NO_SITE_YET)
            return
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        wanted = self._wanted_range(len(body))
        if kind == "text/html":
            self._page(status, body)
        elif wanted:
            part = body[wanted.start : wanted.stop]
            headers = {"Content-Range": f"bytes {wanted[0]}-{wanted[-1]}/{len(body)}"}
            self._send(HTTPStatus.PARTIAL_CONTENT, part, kind, **headers)
        elif kind.startswith("text/"):
            self._send(status, body, f"{kind}; charset=utf-8")
        else:
            self._send(status, body, kind)

    def _wanted_range(self, size: int) -> range:
        """The bytes asked for, as browsers do to seek in video. Empty for the whole file."""
        asked = _RANGE.fullmatch(self.headers.get("Range", ""))
        if not asked:
            return range(0)
        last = int(asked["last"] or size)
        return range(int(asked["first"]), min(last + 1, size))

    def _page(self, status: HTTPStatus, page: bytes) -> None:
        """A live page knows its own hash, so that it reloads only when it has changed."""
        tag = digest(page)
        if self.server.is_live:
            script = f'<script type="module" src="{LIVE}.js?page={tag}"></script>'.encode()
            body_end = page.rfind(b"</body>")
            if body_end < 0:
                body_end = len(page)
            page = page[:body_end] + script + page[body_end:]
        self._send(status, page, _HTML, ETag=f'"{tag}"')

    def _send(self, status: HTTPStatus, body: bytes, kind: str, **headers: str) -> None:
        self.send_response(status)
        always = {
            "Content-Type": kind,
            "Cache-Control": "no-cache",
            "X-Content-Type-Options": "nosniff",
            "Content-Length": str(len(body)),
        }
        for name, value in (always | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)
