"""A look at raw tags before parsing, for what an HTML parser would silently swallow."""

import re
from collections.abc import Callable

from coursegen.markup.allowlist import DOCUMENT_TAGS, KNOWN_TAGS, VOID_TAGS
from coursegen.model.codes import Code
from coursegen.model.limits import MAX_MARKUP_DEPTH

Warn = Callable[[int, Code, str], None]
"""Takes a position in the HTML, a code and a message."""

_TAG_NAME = re.compile(r"<(/?[A-Za-z?][^\s/<>]*+)")
_TAG_OR_COMMENT = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<slash>/?)(?P<name>[A-Za-z?][^\s/<>]*+)"
    r"(?P<rest>(?>(?:[^<>\"']|\"[^\"<]*+\"|'[^'<]*+')*)>)?",
    re.DOTALL,
)
# Left open, these take the rest of the lesson with them.
_SWALLOWING = frozenset(
    """script style textarea title xmp iframe noembed noframes noscript plaintext template select
    datalist object video audio canvas svg math""".split()  # noqa: SIM905
)
_END_OPTIONAL = frozenset(
    {"p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "rt", "rp", "colgroup"}
)
_NEED_NO_END = VOID_TAGS | _END_OPTIONAL | {"div"}
_ORDINARY = KNOWN_TAGS - DOCUMENT_TAGS - {"plaintext"}
_ORDINARY_SPELLINGS = _ORDINARY | {f"/{name}" for name in _ORDINARY}
_COMPONENT_NAME = re.compile(r"[A-Z][a-z]\w*")
_ATTRIBUTE_OR_END = re.compile(r"\s+[\w-]+=|\s*/>")
_FOREIGN = re.compile(r"<(svg|math)[\s>].*?(?:</\1>|\Z)", re.DOTALL)
_ADDS_NO_DEPTH = re.compile(
    r"</?(?:p|li|t[dhr])>|<(a|code|em|strong|h[1-6])(?: [^<>]*+)?>[^<]*+</\1>"
)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_FEW_TAGS = 20 * MAX_MARKUP_DEPTH


class TooDeep(Exception):
    """Markup is nested past the limit."""


def protect_text(html: str, warn: Warn) -> str:
    """Escapes what looks like a tag and is meant as text, such as the `<T>` of `List<T>`."""
    if _is_ordinary(html):
        return html
    return _TAG_OR_COMMENT.sub(_Protector(html, warn).protect, html)


def _is_ordinary(html: str) -> bool:
    """Whether every tag is a harmless one, and is closed somewhere."""
    if (last_comment := html.rfind("<!--")) >= 0:
        if html.find("-->", last_comment + len("<!--")) < 0:
            return False
        html = _COMMENT.sub("", html)
    if html.count("<") >= _FEW_TAGS and _ADDS_NO_DEPTH.sub("", html).count("<") >= _FEW_TAGS:
        return False
    if "</svg>" in html or "</math>" in html:
        html = _FOREIGN.sub("", html)
    names = set(_TAG_NAME.findall(html))
    if not names <= _ORDINARY_SPELLINGS:
        return False
    return all(name[0] == "/" or f"/{name}" in names for name in names - _NEED_NO_END)


def _as_text(tag: re.Match[str]) -> str:
    return "&lt;" + tag[0][1:]


def _is_component(tag: re.Match[str], name: str, *, is_closed: bool) -> bool:
    """Such as `<Youtube id="…"/>`. Unlike the `<T>` of a type, it has attributes or an end."""
    if not _COMPONENT_NAME.fullmatch(tag["name"]):
        return False
    # HTML has an obsolete `listing`, which would swallow its caption.
    if name in KNOWN_TAGS and name != "listing":
        return False
    return is_closed or bool(_ATTRIBUTE_OR_END.match(tag.string, tag.end("name")))


class _Protector:
    def __init__(self, html: str, warn: Warn) -> None:
        self._warn = warn
        self._closed = {name[1:].lower() for name in _TAG_NAME.findall(html) if name[0] == "/"}
        self._foreign_depth = 0  # in SVG or MathML, where any name is an element
        self._depth = 0
        self._start = 0  # in the whole, of the text that is being read

    def protect(self, tag: re.Match[str]) -> str:
        if tag["name"] is None:
            return self._comment(tag)
        name = tag["name"].lower()
        if name == "?xml":
            return ""
        is_empty = name in VOID_TAGS or bool(self._foreign_depth and tag[0].endswith("/>"))
        step = -1 if tag["slash"] else int(not is_empty)
        if name in ("svg", "math") and name in self._closed:
            self._foreign_depth = max(0, self._foreign_depth + step)
        elif not self._foreign_depth and (replacement := self._replacement(tag, name)) is not None:
            return replacement
        if not is_empty and name not in _END_OPTIONAL:
            self._depth = max(0, self._depth + step)
        # The parser's time grows with the square of the depth, so that is bounded here.
        if self._depth > 10 * MAX_MARKUP_DEPTH:
            raise TooDeep
        return tag[0]

    def _comment(self, comment: re.Match[str]) -> str:
        if comment[0].endswith("-->"):
            return comment[0]
        message = "'<!--' is never closed, so it is shown as text."
        self._warn(comment.start(), Code.REMOVED_MARKUP, message)
        self._start = comment.start() + 1
        # The same length, so that positions hold.
        rest = comment[0][1:].replace("<!--", "\0!--")
        return "&lt;" + _TAG_OR_COMMENT.sub(self.protect, rest).replace("\0!--", "&lt;!--")

    def _replacement(self, tag: re.Match[str], name: str) -> str | None:
        """None for a tag that stays as it is."""
        position = self._start + tag.start()
        is_unclosed = name not in self._closed
        is_lone = tag["rest"] == ">" and is_unclosed
        is_type_name = is_lone and tag["name"][0].isupper() and name not in ("br", "hr")
        if _is_component(tag, name, is_closed=not is_unclosed):
            if not tag["slash"]:
                message = f"<{tag['name']}> is another tool's component, so it is shown as text."
                self._warn(position, Code.FOREIGN_MARKUP, message)
            return _as_text(tag)
        if name not in KNOWN_TAGS or is_type_name:
            return _as_text(tag)
        if name in DOCUMENT_TAGS:
            if not tag["slash"]:
                self._warn(position, Code.REMOVED_MARKUP, f"<{name}> was removed.")
            return "" if tag["rest"] else _as_text(tag)
        would_swallow = name == "plaintext" or (is_unclosed and name in _SWALLOWING)
        if would_swallow or (is_lone and name not in _NEED_NO_END):
            message = f"<{name}> is never closed, so it is shown as text."
            self._warn(position, Code.REMOVED_MARKUP, message)
            return _as_text(tag)
        return None
