"""Prints diagnostics, progress and summaries."""

import os
import re
import sys
import time
from collections import Counter
from collections.abc import Sequence
from typing import TextIO

import msgspec

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic

_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36", "quiet": "2"}
# Content must not move the cursor, or start a line that CI would take for a command.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e]")
_GITHUB_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_CLEAR_LINE = "\r\x1b[K"
_FLOOD = 20
_SHOWN_OF_A_FLOOD = 5
_NEVER_CUT_SHORT = (Code.NOT_IN_BANK, Code.DIFFERS_IN_MOODLE)  # `check` cannot list them
_BAR_WIDTH = 30
_SECONDS_BEFORE_BAR = 0.5
_SECONDS_BETWEEN_DRAWS = 0.05


def plural(count: int, noun: str) -> str:
    """Such as `1 page` or `1,200 pages`."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    """Such as `1 error, 2 warnings`. Notes do not count."""
    counts = Counter[str](item.severity for item in diagnostics)
    phrases = [plural(counts[name], name) for name in ("error", "warning") if counts[name]]
    return ", ".join(phrases) or "no problems"


def printable(text: str) -> str:
    """An author's text, made safe for a terminal and for a CI log."""
    escaped = _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
    return escaped.replace("##[", "## [")


def _shown_path(site: str, path: str) -> str:
    """As it would be typed from the current folder, so that editors and CI can open it."""
    return os.path.normpath(os.path.join(site, path)).replace(os.sep, "/")


def _floods(diagnostics: Sequence[Diagnostic]) -> dict[str, list[Diagnostic]]:
    """By code, the warnings and notes past the first few, where there are too many to read."""
    by_code: dict[str, list[Diagnostic]] = {}
    for item in diagnostics:
        if item.severity != "error" and item.code not in _NEVER_CUT_SHORT:
            by_code.setdefault(item.code, []).append(item)
    return {
        code: items[_SHOWN_OF_A_FLOOD:] for code, items in by_code.items() if len(items) > _FLOOD
    }


def print_text(
    diagnostics: Sequence[Diagnostic], site: str, stream: TextIO, *, in_full: bool = True
) -> None:
    """As compilers do: `path:line: severity[code] message`. A terminal gets colour."""
    floods = {} if in_full else _floods(diagnostics)
    left_out = {item for items in floods.values() for item in items}
    is_coloured = stream.isatty() and not os.environ.get("NO_COLOR")

    def paint(style: str, text: str) -> str:
        if not is_coloured:
            return text
        return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m"

    for item in diagnostics:
        if item in left_out:
            continue
        path = printable(_shown_path(site, item.path))
        label = paint(item.severity, f"{item.severity}[{item.code}]")
        lines = [f"{path}:{item.line}: {label} {printable(item.message)}"]
        if item.field:
            lines.append(f"  {paint('quiet', 'field:')} {printable(item.field)}")
        if item.hint:
            lines.append(f"  {paint('quiet', 'hint:')} {printable(item.hint)}")
        print("\n".join(lines), file=stream)
    for code, items in floods.items():
        label = paint(items[0].severity, f"{items[0].severity}[{code}]")
        files = plural(len({item.path for item in items}), "file")
        print(f"{label} And {len(items):,} more, in {files}.", file=stream)
        hint = f"'coursegen check --all' lists them. 'mute: [{code}]' in coursegen.yaml hides them."
        print(f"  {paint('quiet', 'hint:')} {hint}", file=stream)


def print_json(diagnostics: Sequence[Diagnostic]) -> None:
    print(msgspec.json.format(msgspec.json.encode(diagnostics)).decode())


def print_github(diagnostics: Sequence[Diagnostic], site: str) -> None:
    """As the commands that GitHub Actions turns into annotations."""
    workspace = os.environ.get("GITHUB_WORKSPACE", ".")
    for item in diagnostics:
        path = os.path.relpath(_shown_path(site, item.path), workspace)
        properties = f"file={_percent_escaped(path, '%:,')},line={item.line},title={item.code}"
        lines = [item.message]
        if item.field:
            lines.append(f"Field: {item.field}")
        if item.hint:
            lines.append(item.hint)
        message = "%0A".join(_percent_escaped(line, "%") for line in lines)
        print(f"::{_GITHUB_LEVELS[item.severity]} {properties}::{message}")


def _percent_escaped(text: str, characters: str) -> str:
    escapes = {ord(character): f"%{ord(character):02X}" for character in characters}
    return printable(text).translate(escapes)


class ProgressBar:
    """Shows only on a terminal, and only once a build has taken long enough to wonder about."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._next_draw = time.monotonic() + _SECONDS_BEFORE_BAR
        self._is_drawn = False

    def __call__(self, stage: str, done: int, total: int) -> None:
        if not self._is_terminal or time.monotonic() < self._next_draw:
            return
        self._next_draw = time.monotonic() + _SECONDS_BETWEEN_DRAWS
        self._is_drawn = True
        bar = ("█" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "░")
        self._draw(f"{stage} {bar} {done:,}/{total:,}")

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        print(_CLEAR_LINE + line, end="", file=sys.stderr, flush=True)
