"""Headings: their ids, and their entries in the toc."""

import re

from coursegen.markup.workspace import slug
from coursegen.markup.writer import Node, Writer, classes_of, sealed, start_tag
from coursegen.model.lesson import Heading
from coursegen.model.references import ID_PREFIX

TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")

# A toc entry is itself a link, and repeats no id.
_NOT_FOR_TOC = re.compile(
    r'<sup class="footnote-ref">.*?</sup>|</?a(?: [^>]*)?>|<svg .*?</svg>|<img [^>]*>'
)
_ID = re.compile(r'(<\w+[^<>]*?) id="[^"]*"')


def is_footnote_mark(node: Node) -> bool:
    return node.tag == "sup" and "footnote-ref" in classes_of(node)


def plain_text(node: Node) -> str:
    children = node.iter(include_text=True)
    parts = [child.text() for child in children if not is_footnote_mark(child)]
    return " ".join("".join(parts).split())


def heading_id(writer: Writer, node: Node) -> str:
    typed = (node.attributes.get("id") or "").strip()
    return (
        writer.claim(typed)
        if typed
        else writer.workspace.claim_id(slug(plain_text(node)), derived=True)
    )


def heading(writer: Writer, node: Node) -> None:
    tag, name = node.tag or "", heading_id(writer, node)
    attributes = {"id": sealed(ID_PREFIX) + name} | writer.permitted(node, tag, taken=("id",))
    writer.out.append(start_tag(tag, attributes))
    first_out, first_prose, outer = len(writer.out), len(writer.prose), writer.direction
    writer.direction = attributes.get("dir", outer)
    writer.line(node)
    writer.direction = outer
    text = " ".join("".join(writer.prose[first_prose:]).split())
    if writer.in_toc and text:
        html = "".join(writer.out[first_out:])
        if "<" in html:
            html = writer.finish(_ID.sub(r"\1", _NOT_FOR_TOC.sub("", html)))
        writer.workspace.headings.append(Heading(name, int(tag[1]), text, html))
        writer.sections.append((first_prose, len(writer.prose)))
    writer.out.append(f"</{tag}>")
    writer.prose.append("\n")
    writer.has_blocks = True
