"""A look at raw tags before parsing, for what an HTML parser would silently swallow."""

import re
from collections.abc import Callable

from coursegen.markup.allowlist import DOCUMENT_TAGS, KNOWN_TAGS, VOID_TAGS
from coursegen.model.limits import MAX_MARKUP_DEPTH

_TAG_NAME = re.compile(r"<(/?[A-Za-z?][^\s/<>]*+)")
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(/?)([A-Za-z?][^\s/<>]*+)((?:[^<>\"']|\"[^\"<]*+\"|'[^'<]*+')*+>)?",
    re.DOTALL,
)
# Left open, these take the rest of the lesson with them.
_SWALLOWING = frozenset(
    {
        "script",
        "style",
        "textarea",
        "title",
        "xmp",
        "iframe",
        "noembed",
        "noframes",
        "noscript",
        "plaintext",
    }
    | {"template", "select", "datalist", "object", "video", "audio", "canvas"}
)
_END_OPTIONAL = frozenset(
    {"p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "rt", "rp", "colgroup"}
)
_NEED_NO_END = VOID_TAGS | _END_OPTIONAL | {"div"}
_ORDINARY = KNOWN_TAGS - _SWALLOWING - DOCUMENT_TAGS - {"svg", "math"}
_ORDINARY_SPELLINGS = _ORDINARY | {f"/{name}" for name in _ORDINARY}
_FOREIGN = re.compile(r"<(svg|math)[\s>].*?(?:</\1>|\Z)", re.DOTALL)


class TooDeep(Exception):
    """Markup is nested past the limit."""


def protect_text(html: str, warn: Callable[[str, str], None]) -> str:
    """Escapes what looks like a tag and is meant as text, such as the `<T>` of `List<T>`."""
    outside = _FOREIGN.sub("", html) if "</svg>" in html or "</math>" in html else html
    names = set(_TAG_NAME.findall(outside))
    is_ordinary = names <= _ORDINARY_SPELLINGS and "<!--" not in html
    is_ordinary = is_ordinary and all(
        name[0] == "/" or f"/{name}" in names for name in names - _NEED_NO_END
    )
    if is_ordinary and html.count("<") < 20 * MAX_MARKUP_DEPTH:
        return html
    closed = {name[1:].lower() for name in _TAG_NAME.findall(html) if name[0] == "/"}
    foreign = depth = 0

    def protect(tag: re.Match[str]) -> str:
        nonlocal foreign, depth
        if tag[2] is None:
            if tag[0].endswith("-->"):
                return tag[0]
            warn("<!--", "'<!--' is never closed, so it is shown as text.")
            return "&lt;" + _TAG.sub(protect, tag[0][1:].replace("<!--", "&lt;!--"))
        name, is_closing = tag[2].lower(), bool(tag[1])
        is_empty = name in VOID_TAGS or bool(foreign and tag[0].endswith("/>"))
        if name == "?xml":
            return ""
        if name in ("svg", "math") and name in closed:
            foreign = max(0, foreign + (-1 if is_closing else not is_empty))
        elif not foreign:
            is_lone = tag[3] == ">" and name not in closed
            is_type_name = is_lone and tag[2][0].isupper() and name not in ("br", "hr")
            if name not in KNOWN_TAGS or is_type_name:
                return "&lt;" + tag[0][1:]
            if name in DOCUMENT_TAGS:
                if not is_closing:
                    warn(f"<{tag[2]}", f"<{name}> was removed.")
                return "" if tag[3] else "&lt;" + tag[0][1:]
            is_open = name not in closed and (name in _SWALLOWING or name in ("svg", "math"))
            if name == "plaintext" or is_open or (is_lone and name not in _NEED_NO_END):
                warn(f"<{tag[2]}", f"<{name}> is never closed, so it is shown as text.")
                return "&lt;" + tag[0][1:]
        # The parser's time grows with the square of the depth, so that is bounded here.
        if not is_empty and name not in _END_OPTIONAL:
            depth = max(0, depth - 1) if is_closing else depth + 1
            if depth > 10 * MAX_MARKUP_DEPTH:
                raise TooDeep
        return tag[0]

    return _TAG.sub(protect, html)
