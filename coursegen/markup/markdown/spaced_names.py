"""`![cat](my pic.jpg)`, which CommonMark leaves as text because of the space in the name."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

# Brackets may nest once, as in `photo (1).jpg`. The extension tells a name from a remark.
SPACED_NAME = r"(?:[^\n()<>\"]|\([^\n()<>\"]{0,40}\)){1,250}?\.[A-Za-z][A-Za-z0-9]{1,3}"
_TARGET = re.compile(rf'\( *+(?P<name>{SPACED_NAME})(?: ++"(?P<title>[^"\n]*+)")? *+\)')


def spaced_names_plugin(parser: MarkdownIt) -> None:
    """It is tried only where the ordinary rule found no image."""
    parser.inline.ruler.after("image", "spaced_image", _spaced_image)


def _spaced_image(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("![", state.pos):
        return False
    label_end = state.md.helpers.parseLinkLabel(state, state.pos + 1, False)
    target = label_end >= 0 and _TARGET.match(state.src, label_end + 1, state.posMax)
    if not target:
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.content = state.src[state.pos + 2 : label_end]
        token.children = state.md.inline.parse(token.content, state.md, state.env, [])
        token.attrs = {"src": unescapeAll(target["name"]), "alt": ""}
        if target["title"]:
            token.attrs["title"] = unescapeAll(target["title"])
    state.pos = target.end()
    return True
