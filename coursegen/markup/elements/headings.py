"""Headings: their ids, and their entries in the toc."""

import re

from coursegen.markup.nodes import HEADING_TAGS, Node, plain_text, start_tag
from coursegen.markup.sealing import sealed
from coursegen.markup.workspace import slug
from coursegen.markup.writer import Writer
from coursegen.model.compiled import Fragment, Heading
from coursegen.model.references import ID_PREFIX

# A toc entry is itself a link, and repeats no id.
_NOT_FOR_TOC = re.compile(
    r'<sup class="footnote-ref">.*?</sup>|</?a(?: [^>]*)?>|<svg .*?</svg>|<img [^>]*>'
)
_ID = re.compile(r'(<\w+[^<>]*?) id="[^"]*"')


def heading_id(writer: Writer, node: Node) -> str:
    """The one that its author typed, or else one made of its words."""
    if typed := (node.attributes.get("id") or "").strip():
        return writer.claim(node, typed)
    return writer.workspace.claim_id(slug(plain_text(node)), derived=True)


def title_id(writer: Writer, title: Node | None) -> Fragment:
    """The id attribute of a heading that has become a component's title, so that links hold."""
    if title is None or not (title.tag in HEADING_TAGS or title.attributes.get("id")):
        return ""
    return writer.attribute_fragment({"id": sealed(ID_PREFIX) + heading_id(writer, title)})


def _tag_in_page(writer: Writer, level: int) -> str:
    """The page's title is its only h1."""
    if writer.lowers_headings or level == 1:
        level = min(level + 1, len(HEADING_TAGS))
    return f"h{level}"


def heading(writer: Writer, node: Node) -> None:
    """Writes it with an id, and enters it in the toc."""
    level = HEADING_TAGS.index(node.tag or "") + 1
    tag = _tag_in_page(writer, level)
    name = heading_id(writer, node)
    attributes = {"id": sealed(ID_PREFIX) + name} | writer.permitted(node, tag, taken=("id",))
    writer.out.append(start_tag(tag, attributes))
    first_out = len(writer.out)
    first_prose = len(writer.prose)
    outer = writer.direction
    writer.direction = attributes.get("dir", outer)
    writer.line(node)
    writer.direction = outer
    text = " ".join("".join(writer.prose[first_prose:]).split())
    if writer.in_toc and text:
        html = "".join(writer.out[first_out:])
        html = writer.finish(_ID.sub(r"\1", _NOT_FOR_TOC.sub("", html)))
        writer.workspace.headings.append(Heading(name, level, text, html))
        writer.sections.append((first_prose, len(writer.prose)))
    writer.out.append(f"</{tag}>")
    writer.prose.append("\n")
    writer.has_blocks = True
