"""Keeps content from injecting markup through a site's components, wherever they print it.

Jinja escapes for the text of a page alone. A component's `title` and `body` are markup, whose
quotes would end an attribute, and an option could be a `javascript:` address. So each `{{ … }}` in
a component gets the filter that its place needs, and a place that none makes safe is refused.
"""

import re
from collections.abc import Iterator

from jinja2 import Environment, TemplateSyntaxError
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from coursegen.markup.allowlist import URL_SCHEMES
from coursegen.markup.urls import split_url

_IN_TAG = r"""(?:[^>"']|"[^"]*+"|'[^']*+')*"""
_RAW_TEXT = "script|style|textarea|title|xmp|iframe|noscript"
_FINISHED = re.compile(
    rf"<!--.*?-->|<({_RAW_TEXT})\b.*?</\1\s*>|</?(?!(?:{_RAW_TEXT})\b)[a-z]{_IN_TAG}+>",
    re.DOTALL | re.IGNORECASE,
)
_UNFINISHED = re.compile(r"<(?:[a-z/!]|\Z).*", re.DOTALL | re.IGNORECASE)
_IN_QUOTES = re.compile(
    rf"""<[a-z]{_IN_TAG}?[\s"'](?P<name>[\w:-]+)\s*=\s*(?P<value>"[^"]*|'[^']*)""", re.IGNORECASE
)
_IN_PLAIN_TEXT = re.compile(rf"<!--.*|<(?!script|style)\w{_IN_TAG}+>.*", re.DOTALL | re.IGNORECASE)
_ADDRESSES = frozenset(
    {"href", "xlink:href", "src", "srcset", "poster", "data", "action", "formaction"}
)
_SIMPLE_CSS = re.compile(r"[\w#.,% -]*")
_UNSAFE_PLACE = (
    "Here a value could inject markup or script. "
    "Print it in the page's text, or in a quoted attribute that is no event handler"
)


def _plain(value: object) -> str:
    if isinstance(value, Markup):
        return value.striptags()
    return str(value)


def _address(value: object) -> str:
    scheme, url = split_url(_plain(value))
    # A colon that starts a value would make a scheme of the value before it.
    if (scheme and scheme not in URL_SCHEMES) or (not scheme and ":" in url.partition("/")[0]):
        return ""
    return url


def _css_value(value: object) -> str:
    if _SIMPLE_CSS.fullmatch(_plain(value)):
        return _plain(value)
    return ""


class ComponentEscaping(Extension):
    """Acts on the templates in a folder called `components`."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.filters.update(as_plain=_plain, as_address=_address, as_css_value=_css_value)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        if "components/" not in (stream.name or ""):
            yield from stream
            return
        literal = ""  # the template's own HTML so far
        name = None
        for token in stream:
            if token.type == "data":
                literal += token.value
            if token.type == "variable_end" and name:
                yield Token(token.lineno, "rparen", ")")
                yield Token(token.lineno, "pipe", "|")
                yield Token(token.lineno, "name", name)
            yield token
            if token.type == "variable_begin" and (name := _filter_after(literal, token, stream)):
                yield Token(token.lineno, "lparen", "(")


def _filter_after(literal: str, token: Token, stream: TokenStream) -> str | None:
    """The filter for a value that follows some HTML. None in the page's text."""
    unfinished = _UNFINISHED.search(_FINISHED.sub("", literal))
    if unfinished is None:
        return None
    if attribute := _IN_QUOTES.fullmatch(unfinished[0]):
        name = attribute["name"].lower()
        if name in _ADDRESSES and not re.search("[/?#]", attribute["value"]):
            return "as_address"
        if name == "style":
            return "as_css_value"
        if not name.startswith("on") and name != "srcdoc":
            return "as_plain"
    elif _IN_PLAIN_TEXT.fullmatch(unfinished[0]):
        return "as_plain"
    raise TemplateSyntaxError(_UNSAFE_PLACE, token.lineno, stream.name, stream.filename)
