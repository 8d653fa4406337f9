"""`{#id}` after a heading, and `{alt='…'}` after an image."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.renderer import RendererHTML
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

HEADING_ID = re.compile(r"(?<!\\)\{:? ?#([^\s{}]++)[^{}]*+\}$")
_PAIR = (
    r"(?P<name>[\w-]++)="
    r"""(?:"(?P<double>(?>(?:[^"\\]|\\.)*))"|'(?P<single>(?>(?:[^'\\]|\\.|'(?=\w))*))'"""
    r"""|(?P<bare>[^\s{}"']++))"""
    r"|\.(?P<class>[\w-]++)|#(?P<id>[\w-]++)"
)
IMAGE_ATTRIBUTES = re.compile(rf"\{{:?(?>(?:\s*+(?:{_PAIR}))+)\s*+\}}", re.DOTALL)
IMAGE_ATTRIBUTE = re.compile(_PAIR, re.DOTALL)


def attributes_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("inline", "heading_ids", _heading_ids)
    parser.inline.ruler.push("image_attributes", _image_attributes)
    parser.core.ruler.after("inline", "image_captions", _image_captions)
    parser.add_render_rule("image", _render_image)


def _render_image(
    renderer: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    """An empty `alt` marks a decoration, which `![](file)` does not mean."""
    html = RendererHTML.image(renderer, tokens, index, options, env)
    if "has_alt" in tokens[index].meta:
        return html
    return html.replace(' alt=""', "")


def _heading_ids(state: StateCore) -> None:
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open" and (match := HEADING_ID.search(inline.content)):
            opening.attrSet("id", match[1])
            inline.content = inline.content[: match.start()].rstrip()


def _image_attributes(state: StateInline, silent: bool) -> bool:
    if silent or state.pending or not state.tokens or state.tokens[-1].type != "image":
        return False
    match = IMAGE_ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    image = state.tokens[-1]
    for pair in IMAGE_ATTRIBUTE.finditer(match[0]):
        typed = pair["double"] or pair["single"] or pair["bare"] or ""
        value = " ".join(unescapeAll(typed).split())
        if pair["class"]:
            image.attrJoin("class", pair["class"])
        elif pair["id"]:
            image.attrJoin("id", pair["id"])
        elif pair["name"] == "alt":
            _set_alt(image, value, state.env)
        elif pair["name"] != "src":
            image.attrSet(pair["name"], value)
    state.pos = match.end()
    return True


def _set_alt(image: Token, alt: str, env: EnvType) -> None:
    """The words in brackets give way to it, and are kept as a title or a caption."""
    if image.children:
        env["has_captions"] = True
        image.meta["caption"] = image.children
        image.attrs.setdefault("title", image.content)
    image.children = [Token("text", "", 0, content=alt)]
    image.meta["has_alt"] = True


def _image_captions(state: StateCore) -> None:
    """An image that stands alone and has a caption becomes a figure."""
    if "has_captions" not in state.env:
        return
    tokens = state.tokens
    for opening, inline, closing in zip(tokens, tokens[1:], tokens[2:], strict=False):
        children = inline.children or []
        if opening.type != "paragraph_open" or opening.hidden or len(children) != 1:
            continue
        image = children[0]
        caption = image.meta.get("caption")
        if not caption:
            continue
        if image.attrs["title"] == image.content:
            del image.attrs["title"]
        opening.tag = "figure"
        closing.tag = "figure"
        children.append(Token("caption_open", "figcaption", 1))
        children += caption
        children.append(Token("caption_close", "figcaption", -1))
