"""Rewrites a theme's CSS for the oldest supported browsers, and minifies it."""

import re

from lightningcss import process_stylesheet

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.render.jobs import ThemeFault

# By the names that browserslist gives them.
OLDEST_BROWSERS = {"ios_saf": "15.4", "chrome": "100", "firefox": "115"}

_FAULT = re.compile(r"failed: (?P<reason>.*) at :(?P<line>\d+):\d+$", re.DOTALL)
# Lightning CSS would turn `:dir()` into a guess from the language, which is wrong for code in
# Arabic text, and for a language that it does not list. It leaves an unknown name alone.
_DIRECTION, _HIDDEN_DIRECTION = ":dir(", ":coursegen-dir("
# It turns `width < 40rem` into `not (min-width:40rem)`, which those browsers cannot read either.
_MEDIA_QUERY = re.compile(r"@media [^{};]*")
_NEGATED_LIMIT = re.compile(
    r"(\()?not \((?P<end>min|max)-(?P<side>width|height):(?P<length>[\d.]+)(?P<unit>px|r?em)\)"
    r"(?(1)\))"
)


def lowered(css: str, path: str) -> str:
    targets = [f"{name} {version}" for name, version in OLDEST_BROWSERS.items()]
    try:
        css = process_stylesheet(css.replace(_DIRECTION, _HIDDEN_DIRECTION), browsers_list=targets)
    except ValueError as error:
        raise ThemeFault(_located(str(error), path)) from None
    css = _MEDIA_QUERY.sub(lambda query: _NEGATED_LIMIT.sub(_opposite_limit, query[0]), css)
    return css.replace(_HIDDEN_DIRECTION, _DIRECTION)


def _opposite_limit(limit: re.Match[str]) -> str:
    """It lies a fiftieth of a pixel away, or so, which is the least that Safari tells apart."""
    step = 0.02 if limit["unit"] == "px" else 0.002
    length = float(limit["length"])
    if limit["end"] == "min":
        return f"(max-{limit['side']}:{length - step:.8g}{limit['unit']})"
    return f"(min-{limit['side']}:{length + step:.8g}{limit['unit']})"


def _located(message: str, path: str) -> Diagnostic:
    line = 1
    if fault := _FAULT.search(message):
        message, line = fault["reason"], int(fault["line"]) + 1
    hint = "Look on this line, and just before it, for a missing or stray brace, colon or quote."
    return Diagnostic(
        path, line, "error", Code.THEME, f"The stylesheet cannot be read: {message}.", hint=hint
    )
