"""The Markdown dialect. It yields HTML that a record may hold too, so one HTML pass serves both."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from coursegen.markup.bidi import escape_text
from coursegen.markup.markdown.addresses import addresses_plugin
from coursegen.markup.markdown.alerts import alerts_plugin
from coursegen.markup.markdown.attributes import attributes_plugin
from coursegen.markup.markdown.bare_urls import bare_urls_plugin
from coursegen.markup.markdown.blocks import BlockParser
from coursegen.markup.markdown.cell_bars import cell_bars_plugin
from coursegen.markup.markdown.containers import containers_plugin
from coursegen.markup.markdown.footnotes import footnotes_plugin
from coursegen.markup.markdown.foreign import foreign_plugin
from coursegen.markup.markdown.formulas import formula_html, formulas_plugin
from coursegen.markup.markdown.inline import InlineParser
from coursegen.markup.markdown.instructor_notes import instructor_notes_plugin
from coursegen.markup.markdown.line_marks import line_marks_plugin
from coursegen.markup.markdown.lists import lists_plugin
from coursegen.markup.markdown.losses import losses_plugin
from coursegen.markup.markdown.raw_html import raw_html_plugin
from coursegen.markup.markdown.reading import Reading
from coursegen.markup.markdown.spaced_names import spaced_names_plugin
from coursegen.model.limits import MAX_MARKUP_DEPTH

_FENCE_INFO = re.compile(
    r"\{?\.?(?P<language>[^\s,{}=]*)(?![^\s,{}])\}?(?P<options>.*)|(?P<only_options>.*)"
)


def render_markdown(source: str, reading: Reading) -> str:
    """Adds what is wrong with the text to the reading's problems."""
    html: str = dialect().render(source, {"reading": reading, "docId": reading.footnote_prefix})
    return html


def render_line(source: str) -> str:
    """One line of a field is never a list or a heading, so an option `1.` or `#` stays as typed."""
    html: str = dialect().renderInline(source)
    return html


class _Dialect(MarkdownIt):
    """Leaves link targets alone: the HTML pass checks them, and warns of those that it refuses."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


class _Renderer(RendererHTML):
    @staticmethod
    def renderAttrs(token: Token) -> str:
        """Most tokens have none."""
        if not token.attrs:
            return ""
        return RendererHTML.renderAttrs(token)


@cache
def dialect() -> MarkdownIt:
    """The parser, with every rule of the dialect."""
    options = {
        # The parser drops what lies deeper, so this is past the limit that the HTML pass reports.
        "maxNesting": MAX_MARKUP_DEPTH + 4,
        "tasklists": True,
        "alerts": True,
        "xhtmlOut": False,
    }
    parser = _Dialect("commonmark", options, renderer_cls=_Renderer)
    parser.block = BlockParser()
    parser.inline = InlineParser()
    parser.enable(["table", "strikethrough"]).disable("linkify")
    parser.use(footnote_plugin, inline=False)
    parser.use(addresses_plugin)
    parser.use(formulas_plugin)
    parser.use(cell_bars_plugin)
    parser.use(containers_plugin)
    parser.use(instructor_notes_plugin)
    parser.use(raw_html_plugin)
    parser.use(attributes_plugin)
    parser.use(spaced_names_plugin)
    parser.use(lists_plugin)
    parser.use(bare_urls_plugin)
    parser.use(footnotes_plugin)
    parser.use(losses_plugin)
    parser.use(foreign_plugin)
    parser.use(alerts_plugin)
    parser.use(line_marks_plugin)
    parser.add_render_rule("fence", _render_fence)
    parser.add_render_rule("footnote_caption", _render_footnote_number)
    return parser


def _render_fence(renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: object) -> str:
    fence = tokens[index]
    typed = unescapeAll(fence.info).strip()
    if typed.startswith("{"):
        typed = typed.removesuffix("}")
    info = _FENCE_INFO.match(typed)
    assert info
    attributes = renderer.renderAttrs(fence)
    if info["language"] == "math":
        return formula_html("div", fence.content, is_displayed=True, attributes=attributes)
    attributes += f' data-info="{escape(info["options"] or info["only_options"] or "")}"'
    if info["language"]:
        attributes += f' class="language-{escape(info["language"])}"'
    return f"<pre{attributes}><code>{escape_text(fence.content)}</code></pre>\n"


def _render_footnote_number(
    _renderer: object, tokens: Sequence[Token], index: int, *_: object
) -> str:
    return str(tokens[index].meta["id"] + 1)
