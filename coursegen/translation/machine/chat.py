"""A client for servers that speak the OpenAI chat protocol."""

import random
import re
import ssl
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException
from ipaddress import ip_address
from threading import Event
from typing import Literal
from urllib.error import HTTPError, URLError
from urllib.parse import SplitResult, urlsplit
from urllib.request import HTTPRedirectHandler, HTTPSHandler, ProxyHandler, Request, build_opener

import msgspec
from msgspec import Struct

from coursegen.model.diagnostic import UsageError

KEY_VARIABLE = "COURSEGEN_API_KEY"

_PATH = "/chat/completions"
_VISIBLE_ASCII = re.compile(r"[!-~]*")
_TRIES = 7
_FIRST_PAUSE = 1.0  # seconds; it doubles with each try
_LONGEST_PAUSE = 300
_LARGEST_RESPONSE = 4_000_000
_QUOTED_LENGTH = 300
# Local servers take any word for a key, and such a word may well be in a translation.
_SHORTEST_SECRET = 8
_PASSING_FAULTS = (408, 429, 500, 502, 503, 504, 529)
_FAULTS_OF_ONE_REQUEST = (400, 413, 422)


class Turn(Struct):
    """One side's words in a conversation."""

    role: Literal["system", "user", "assistant"]
    content: str


class _Said(Struct):
    content: str | None = None


class _Choice(Struct):
    message: _Said
    finish_reason: str | None = None


class _Completion(Struct):
    choices: list[_Choice]


class Stopped(Exception):
    """No further request could succeed. Its text is a sentence that says why."""


class BadReply(Exception):
    """One request brought nothing usable. Its text is the end of a sentence about the reply."""


class _Busy(Exception):
    """The same request may succeed later. `seconds` is how long the server asks for."""

    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds


class _NoRedirects(HTTPRedirectHandler):
    """urllib would take the key along to wherever a redirect leads."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Chat:
    """One model at one server. Threads may share it, and all of them wait when one is told to."""

    def __init__(self, endpoint: str, model: str, key: str, timeout: float) -> None:
        address = _checked_address(endpoint)
        is_local = _is_loopback(address.hostname or "")
        self._headers = {"Content-Type": "application/json", "User-Agent": "coursegen"}
        if key:
            _check_key(key, is_private=is_local or address.scheme == "https")
            self._headers["Authorization"] = f"Bearer {key}"
        path = address.path.rstrip("/").removesuffix(_PATH) or "/v1"
        self._url = address._replace(path=path + _PATH, fragment="").geturl()
        proxies = ProxyHandler()
        if is_local:
            proxies = ProxyHandler({})
        self._opener = build_opener(proxies, _NoRedirects, _secure_handler(address))
        self._model = model
        self._key = key
        self._timeout = timeout
        self._resumes_at = 0.0
        self._is_closed = Event()

    def ask(self, turns: list[Turn]) -> str:
        """The model's next words. Raises `BadReply` or `Stopped`."""
        body = msgspec.json.encode({"model": self._model, "messages": turns})
        reason = ""
        for attempt in range(_TRIES):
            self._wait()
            try:
                return self._words_of(self._post(body))
            except _Busy as busy:
                reason = str(busy)
                if busy.seconds > _LONGEST_PAUSE:
                    raise Stopped(f"{reason} It asks to wait {busy.seconds:,.0f} s.") from None
                pause = max(busy.seconds, _FIRST_PAUSE * 2**attempt * random.uniform(1, 1.25))
                self._resumes_at = max(self._resumes_at, time.monotonic() + pause)
        raise Stopped(f"{reason} It was tried {_TRIES} times.")

    def close(self) -> None:
        """Ends all waiting. Requests that are under way still get their replies."""
        self._is_closed.set()

    def _wait(self) -> None:
        while not self._is_closed.wait(max(self._resumes_at - time.monotonic(), 0)):
            if time.monotonic() >= self._resumes_at:
                return
        raise Stopped("The run was ended.")

    def _post(self, body: bytes) -> bytes:
        request = Request(self._url, body, self._headers)
        try:
            with self._opener.open(request, timeout=self._timeout) as response:
                content: bytes = response.read(_LARGEST_RESPONSE)
                return content
        except HTTPError as error:
            with error:
                raise self._fault_of(error) from None
        except URLError as error:
            said = f"The server cannot be reached: {self._quoted(str(error.reason))}."
            if isinstance(error.reason, TimeoutError | ConnectionResetError | BrokenPipeError):
                raise _Busy(said) from None
            raise Stopped(said) from None
        except (OSError, HTTPException) as error:
            raise _Busy(f"The server did not answer: {self._quoted(str(error))}.") from None

    def _fault_of(self, error: HTTPError) -> Exception:
        if HTTPStatus.MULTIPLE_CHOICES <= error.code < HTTPStatus.BAD_REQUEST:
            place = self._quoted(error.headers.get("Location", ""))
            return Stopped(f"The server redirects to '{place}'. Redirects are never followed.")
        status = f"HTTP {error.code}"
        with suppress(OSError, HTTPException):
            if text := error.read(_LARGEST_RESPONSE).decode(errors="replace").strip():
                status += f" ({self._quoted(text)})"
        if error.code in _FAULTS_OF_ONE_REQUEST:
            return BadReply(f"was {status}")
        said = f"The server answered {status}."
        if error.code in _PASSING_FAULTS:
            return _Busy(said, _seconds_until(error.headers.get("Retry-After", "")))
        if error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return Stopped(f"{said} Check {KEY_VARIABLE}.")
        return Stopped(f"{said} Check --endpoint and --model.")

    def _words_of(self, response: bytes) -> str:
        try:
            choice = msgspec.json.decode(response, type=_Completion).choices[0]
        except (ValueError, msgspec.DecodeError, IndexError, RecursionError):
            raise BadReply("was not a chat completion") from None
        if choice.finish_reason in ("length", "content_filter"):
            raise BadReply(f"was cut short ({choice.finish_reason})")
        words = choice.message.content or ""
        if len(self._key) >= _SHORTEST_SECRET and self._key in words:
            raise BadReply("held the key")
        return words

    def _quoted(self, text: str) -> str:
        """A server's words, which may repeat the key as it is or as JSON spells it."""
        if self._key:
            for spelling in (self._key, self._key.replace("/", "\\/")):
                text = text.replace(spelling, "[key]")
        return " ".join(text.split())[:_QUOTED_LENGTH]


def _secure_handler(address: SplitResult) -> HTTPSHandler:
    """With no context, it would read all the system's certificates for each request."""
    if address.scheme == "https":
        return HTTPSHandler(context=ssl.create_default_context())
    return HTTPSHandler()


def _checked_address(endpoint: str) -> SplitResult:
    """No message quotes the address, in case it holds a secret."""
    with suppress(ValueError):
        address = urlsplit(endpoint)
        if "@" in address.netloc:
            raise UsageError(f"--endpoint must hold no password. Put the key in {KEY_VARIABLE}.")
        has_host = address.hostname and address.hostname.encode("idna") and address.port != 0
        if address.scheme in ("http", "https") and has_host and _VISIBLE_ASCII.fullmatch(endpoint):
            return address
    raise UsageError("--endpoint must be an address such as http://localhost:8080/v1.")


def _check_key(key: str, *, is_private: bool) -> None:
    if not _VISIBLE_ASCII.fullmatch(key):
        raise UsageError(f"{KEY_VARIABLE} holds a space or another character that no key has.")
    if not is_private:
        raise UsageError(
            "The key would cross the network unencrypted. "
            f"Use an https address, or unset {KEY_VARIABLE}."
        )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _seconds_until(retry_after: str) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        return float(retry_after)
    with suppress(ValueError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
