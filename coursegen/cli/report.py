"""Prints diagnostics, progress and summaries."""

import os
import re
import sys
import time
from collections.abc import Sequence
from typing import TextIO

import msgspec

from coursegen.model.diagnostic import Diagnostic

_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36", "quiet": "2"}
# Content must not move the cursor, or start a line that CI would take for a command.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e]")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    counts = {
        name: sum(item.severity == name for item in diagnostics) for name in ("error", "warning")
    }
    return (
        ", ".join(plural(count, name) for name, count in counts.items() if count) or "no problems"
    )


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text).replace(
        "##[", "## ["
    )


def _shown_path(site: str, path: str) -> str:
    """As it would be typed from the current folder, so that editors and CI can open it."""
    return os.path.normpath(os.path.join(site, path)).replace(os.sep, "/")


def print_text(diagnostics: Sequence[Diagnostic], site: str, stream: TextIO) -> None:
    is_coloured = stream.isatty() and not os.environ.get("NO_COLOR")

    def paint(style: str, text: str) -> str:
        return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if is_coloured else text

    for item in diagnostics:
        place, label = (
            printable(_shown_path(site, item.path)),
            paint(item.severity, f"{item.severity}[{item.code}]"),
        )
        lines = [f"{place}:{item.line}: {label} {printable(item.message)}"]
        lines += [
            f"  {paint('quiet', name)} {printable(text)}"
            for name, text in (("field:", item.field), ("hint:", item.hint))
            if text
        ]
        print("\n".join(lines), file=stream)


def print_json(diagnostics: Sequence[Diagnostic]) -> None:
    print(msgspec.json.format(msgspec.json.encode(diagnostics)).decode())


def print_github(diagnostics: Sequence[Diagnostic], site: str) -> None:
    def escaped(text: str, characters: str = "%") -> str:
        return "".join(
            f"%{ord(each):02X}" if each in characters else each for each in printable(text)
        )

    for item in diagnostics:
        level = "notice" if item.severity == "note" else item.severity
        path = os.path.relpath(
            _shown_path(site, item.path), os.environ.get("GITHUB_WORKSPACE", ".")
        )
        message = "%0A".join(
            escaped(text)
            for text in (item.message, item.field and f"Field: {item.field}", item.hint)
            if text
        )
        print(
            f"::{level} file={escaped(path, '%:,')},line={item.line},title={item.code}::{message}"
        )


class ProgressBar:
    """Shows itself only on a terminal, and only once a build has taken long enough to wonder about."""

    def __init__(self) -> None:
        self._next_draw = time.monotonic() + 0.5 if sys.stderr.isatty() else float("inf")
        self._is_drawn = False

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() >= self._next_draw:
            self._next_draw, self._is_drawn = time.monotonic() + 0.05, True
            filled = 30 * done // total
            print(
                f"\r\x1b[K{stage} {'█' * filled}{'░' * (30 - filled)} {done:,}/{total:,}",
                end="",
                file=sys.stderr,
                flush=True,
            )

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
