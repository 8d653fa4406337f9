"""The Markdown dialect. It yields the same HTML that an HTML record may hold, so the HTML pass serves both."""

import re
from functools import cache
from html import escape
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from coursegen.markup.markdown.attributes import attributes_plugin
from coursegen.markup.markdown.containers import containers_plugin
from coursegen.markup.markdown.dispatch import dispatch_plugin
from coursegen.markup.markdown.emphasis import JoinedScriptParser
from coursegen.markup.markdown.losses import losses_plugin
from coursegen.markup.markdown.raw_html import raw_html_plugin
from coursegen.markup.markdown.simple_lines import parse_inlines, simple_html
from coursegen.model.codes import Code
from coursegen.model.limits import MAX_MARKUP_DEPTH

_FENCE_INFO = re.compile(r"\{?\.?([^\s,{}=]*)(?![^\s,{}])\}?(.*)|(.*)")


class Problem(NamedTuple):
    line: int  # counted from 0 in the Markdown
    code: Code
    message: str
    hint: str


def render_markdown(
    source: str, problems: list[Problem], footnote_prefix: str | None = None
) -> str:
    env: dict[str, Any] = {"problems": [], "docId": footnote_prefix, "is_rendering": True}
    html: str = dialect().render(source, env)
    problems += map(Problem._make, env["problems"])
    return html


def render_line(source: str) -> str:
    """One line of a field is never a list or a heading, so a quiz option such as `1.` or `#` stays as typed."""
    html: str = simple_html(source) or dialect().renderInline(source)
    return html


class _Dialect(MarkdownIt):
    """Leaves link targets alone: the HTML pass checks and encodes them, and warns of those that it refuses."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def dialect() -> MarkdownIt:
    # The parser drops what is nested past its limit, so that limit lies beyond the one that the HTML pass reports.
    options = {
        "maxNesting": MAX_MARKUP_DEPTH + 4,
        "tasklists": True,
        "alerts": True,
        "xhtmlOut": False,
    }
    parser = _Dialect("commonmark", options)
    parser.inline = JoinedScriptParser()
    parser.enable(["table", "strikethrough"]).disable("linkify")
    parser.use(footnote_plugin, inline=False)
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
    parser.block.ruler.before("math_block", "math_start", _starts_math, {"alt": ["paragraph"]})
    parser.use(containers_plugin).use(raw_html_plugin).use(attributes_plugin).use(losses_plugin)
    parser.core.ruler.before("inline", "alert_titles", _drop_alert_titles)
    parser.core.ruler.at("inline", parse_inlines)
    parser.use(dispatch_plugin)
    for name, rule in _RENDER_RULES.items():
        parser.add_render_rule(
            name, lambda _, tokens, index, options, env, rule=rule: rule(tokens[index])
        )
    return parser


def _starts_math(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Lets a line of `$$` end the paragraph above it, unless it closes a formula that began there."""
    if not silent or state.src[state.bMarks[line] : state.eMarks[line]].strip() != "$$":
        return False
    return "$$" not in state.src[state.bMarks[state.line] : state.bMarks[line]]


def _drop_alert_titles(state: StateCore) -> None:
    """The parser titles alerts in English. Without a title, a callout gets one in the lesson's language."""
    if "[!" in state.src:
        titles = {
            index + step
            for index, token in enumerate(state.tokens)
            if token.type == "alert_title_open"
            for step in range(3)
        }
        state.tokens = [token for index, token in enumerate(state.tokens) if index not in titles]


def _fence(token: Any) -> str:
    match = _FENCE_INFO.match(unescapeAll(token.info).strip())
    assert match
    language, options = escape(match[1] or ""), escape(match[2] or match[3] or "")
    attributes = f' class="language-{language}"' * bool(
        language
    ) + f' data-info="{options}"' * bool(options)
    return f"<pre><code{attributes}>{escape(token.content, quote=False)}</code></pre>\n"


def _math(tag: str, display: str) -> Any:
    return lambda token: f'<{tag} data-math="{display}">{escape(token.content.strip())}</{tag}>'


def _inline_math(token: Any) -> str:
    is_between_prices = re.match(r"\d[\d.,]*\s+[^\W\d]{2}", token.content) and not re.search(
        r"[\\^_=]", token.content
    )
    return (
        f"${escape(token.content)}$"
        if is_between_prices or token.content[-1:] in "/:"
        else _math("span", "inline")(token)
    )


_RENDER_RULES = {
    "fence": _fence,
    "math_inline": _inline_math,
    "math_inline_double": _math("span", "block"),
    "math_block": _math("div", "block"),
    "alert_open": lambda token: f'<aside class="callout callout-{token.info.lower()}">',
    "alert_close": lambda token: "</aside>\n",
    "footnote_caption": lambda token: str(token.meta["id"] + 1),
}
