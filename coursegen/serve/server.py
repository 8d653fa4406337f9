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
_NO_SITE_YET = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>coursegen</title><body></body></html>'
_LONGEST_WAIT_SECONDS = 25
# Its own table, because the system's can give scripts the wrong type.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".mjs")
_TYPES.add_type("application/wasm", ".wasm")


class PreviewServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 128

    def __init__(self, host: str, port: int, preview: Preview, *, is_live: bool) -> None:
        self.host, self.preview, self.is_live = host, preview, is_live
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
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
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}:{self.server_address[1]}{quote(self.preview.state.base_path)}"

    def is_own_name(self, header: str) -> bool:
        """A foreign name means that another site has pointed its DNS here, to read the drafts."""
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
            self._send(
                HTTPStatus.FORBIDDEN,
                b"This preview answers only to its own address.\n",
                "text/plain",
            )
        elif self.server.is_live and address == f"{LIVE}.js":
            self._send(
                HTTPStatus.OK,
                files(__package__).joinpath("live.js").read_bytes(),
                "text/javascript",
            )
        elif self.server.is_live and address == LIVE:
            state = self.server.preview.next_state(
                parse_qs(query).get("since", [""])[0], _LONGEST_WAIT_SECONDS
            )
            moved = {
                state.base_path + old: quote(state.base_path + new)
                for old, new in state.moved.items()
                if f"{new}index.html" in state.files
            }
            news = {"version": state.version, "errors": state.errors, "moved": moved}
            self._send(HTTPStatus.OK, msgspec.json.encode(news), "application/json")
        else:
            self._site(unquote(address), f"?{query}" if query else "", self.server.preview.state)

    do_HEAD = do_GET

    def _site(self, path: str, query: str, state: State) -> None:
        name = path.removeprefix(state.base_path) if path.startswith(state.base_path) else "/"
        file = f"{name}index.html" if not name or name.endswith("/") else name
        if not state.files:
            self._page(HTTPStatus.SERVICE_UNAVAILABLE, _NO_SITE_YET)
        elif file in state.files:
            self._file(HTTPStatus.OK, file)
        elif f"{name}/index.html" in state.files or path in ("/", state.base_path[:-1]):
            target = quote(state.base_path if name == "/" else f"{path}/") + quote(
                query, safe="?=&%+"
            )
            self._send(HTTPStatus.FOUND, b"", "text/plain", Location=target)
        else:
            own = f"{name.partition('/')[0]}/404.html"
            self._file(HTTPStatus.NOT_FOUND, own if own in state.files else "404.html")

    def _file(self, status: HTTPStatus, name: str) -> None:
        try:
            body = Path(self.server.preview.folder, name).read_bytes()
        except OSError:
            self._page(HTTPStatus.NOT_FOUND, _NO_SITE_YET)
            return
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        wanted = re.fullmatch(r"bytes=(\d{1,15})-(\d{0,15})", self.headers.get("Range", ""))
        if kind == "text/html":
            self._page(status, body)
        elif wanted and (part := body[int(wanted[1]) : int(wanted[2] or len(body)) + 1]):
            # Browsers seek in video by ranges.
            span = f"bytes {wanted[1]}-{int(wanted[1]) + len(part) - 1}/{len(body)}"
            self._send(HTTPStatus.PARTIAL_CONTENT, part, kind, **{"Content-Range": span})
        else:
            self._send(status, body, f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)

    def _page(self, status: HTTPStatus, page: bytes) -> None:
        """A live page knows its own hash, so that it reloads only when it has changed."""
        tag = digest(page)
        if self.server.is_live:
            head, end, rest = (
                page.rpartition(b"</body>") if b"</body>" in page else (page, b"", b"")
            )
            page = (
                head
                + f'<script type="module" src="{LIVE}.js?page={tag}"></script>'.encode()
                + end
                + rest
            )
        self._send(status, page, _HTML, ETag=f'"{tag}"')

    def _send(self, status: HTTPStatus, body: bytes, kind: str, **headers: str) -> None:
        self.send_response(status)
        always = {
            "Content-Type": kind,
            "Cache-Control": "no-cache",
            "X-Content-Type-Options": "nosniff",
        }
        for name, value in (always | {"Content-Length": str(len(body))} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)
