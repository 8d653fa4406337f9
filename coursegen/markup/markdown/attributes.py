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
_PAIR = r"""([\w-]++)=(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.|'(?=\w))*+)'|([^\s{}"']++))|([.#])([\w-]++)"""
IMAGE_ATTRIBUTES = re.compile(rf"\{{:?(?:\s*+(?:{_PAIR}))++\s*+\}}", re.DOTALL)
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
    return html if "has_alt" in tokens[index].meta else html.replace(' alt=""', "")


def _heading_ids(state: StateCore) -> None:
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open" and (match := HEADING_ID.search(inline.content)):
            opening.attrSet("id", match[1])
            inline.content = inline.content[: match.start()].rstrip()


def _image_attributes(state: StateInline, silent: bool) -> bool:
    if silent or state.pending or not state.tokens or (image := state.tokens[-1]).type != "image":
        return False
    if not (match := IMAGE_ATTRIBUTES.match(state.src, state.pos, state.posMax)):
        return False
    for pair in IMAGE_ATTRIBUTE.finditer(match[0]):
        value = " ".join(unescapeAll(pair[2] or pair[3] or pair[4] or "").split())
        if pair[5]:
            image.attrJoin("class" if pair[5] == "." else "id", pair[6])
        elif pair[1] == "alt":
            if image.children:
                image.meta["caption"] = state.env["has_captions"] = image.children
                image.attrs.setdefault("title", image.content)
            image.children = [Token("text", "", 0, content=value)]
            image.meta["has_alt"] = True
        elif pair[1] != "src":
            image.attrSet(pair[1], value)
    state.pos = match.end()
    return True


def _image_captions(state: StateCore) -> None:
    """When `{alt}` takes the place of the words in brackets, they become the caption of an image that stands alone."""
    if "has_captions" not in state.env:
        return
    for opening, inline, closing in zip(
        state.tokens, state.tokens[1:], state.tokens[2:], strict=False
    ):
        if (
            opening.type == "paragraph_open"
            and not opening.hidden
            and len(inline.children or []) == 1
        ):
            assert inline.children
            image = inline.children[0]
            if caption := image.meta.get("caption"):
                if image.attrs["title"] == image.content:
                    del image.attrs["title"]
                opening.tag = closing.tag = "figure"
                inline.children += [
                    Token("caption_open", "figcaption", 1),
                    *caption,
                    Token("caption_close", "figcaption", -1),
                ]
