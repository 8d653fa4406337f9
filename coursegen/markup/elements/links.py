"""Links. Those within the site become references, which are checked once every lesson is known."""

import posixpath
import re
from urllib.parse import quote

from coursegen.markup.allowlist import URL_SCHEMES
from coursegen.markup.elements.files import publish_file
from coursegen.markup.elements.sources import asset_url
from coursegen.markup.nodes import Attributes, Node
from coursegen.markup.sealing import sealed
from coursegen.markup.urls import encode_url, split_local, split_url
from coursegen.markup.workspace import as_id
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.compiled import Asset, Link
from coursegen.model.paths import lesson_path
from coursegen.model.references import HOST_LINK, LINK
from coursegen.model.site import GLOSSARY, PAGES

Candidates = list[tuple[str, str]]

_PAGE_SUFFIX = re.compile(r"(/index\.html|\.(md|json|ya?ml|html?))$", re.IGNORECASE)
_HAS_VALID_HOST = re.compile(r"\w+://[^\s/?#<>\"^|\\]+(?:[/?#]|$)").match
_VIEWABLE = (".pdf", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp4", ".txt")


def link(writer: Writer, node: Node) -> None:
    """An `a`. One whose address is refused stays as text."""
    attributes = writer.permitted(node, "a", taken=("href", "name"))
    anchor_name = node.attributes.get("name")
    if anchor_name and "id" not in attributes:
        attributes["id"] = writer.identify(node, anchor_name)
    if "href" in node.attributes:
        attributes |= link_attributes(writer, node, node.attributes["href"] or "")
    if "href" not in attributes:
        for name in ("target", "rel", "download", "hreflang"):
            attributes.pop(name, None)
    elif "target" in attributes:
        attributes["rel"] = "noopener"
    writer.element(node, "a", attributes)


def link_attributes(writer: Writer, node: Node | None, typed: str) -> Attributes:
    """Those of a link to the address that an author typed."""
    scheme, url = split_url(typed)
    if scheme in URL_SCHEMES:
        return _external(writer, node, typed, scheme, url)
    if scheme:
        return _by_name(writer, node, typed, scheme, url[len(scheme) + 1 :])
    unit = writer.workspace.unit
    target, anchor = split_local(url)
    if not target:
        return _reference(writer, node, typed, [(unit.course, unit.id)], anchor)
    if target.startswith("/"):
        message = (
            f"'{typed}' starts at the host's root, "
            "so it cannot be checked and breaks under a sub-path."
        )
        hint = "Use a relative path or lesson:<id>, or give the full https:// address."
        writer.warn(node, Code.ABSOLUTE_LINK, message, hint, typed)
        return {"href": sealed(HOST_LINK, encode_url(url))}
    path = writer.workspace.files.find(target, writer.origin.folders)
    if path:
        return _to_file(publish_file(writer, node, path, whole=True), anchor)
    return _reference(writer, node, typed, _candidates(unit.course, unit.id, target), anchor)


def _external(writer: Writer, node: Node | None, typed: str, scheme: str, url: str) -> Attributes:
    if scheme.startswith("http") and not _HAS_VALID_HOST(url):
        message = f"'{typed}' is not a valid address."
        writer.warn(node, Code.BROKEN_LINK, message, "Check its host.", typed)
        return {}
    return {"href": encode_url(url)}


def _by_name(writer: Writer, node: Node | None, typed: str, scheme: str, rest: str) -> Attributes:
    """`term:`, `course:`, `page:` and `lesson:`. Any other scheme is refused."""
    course = writer.workspace.unit.course
    target, anchor = split_local(rest)
    if scheme == "term":
        term = _reference(writer, node, typed, [(course, GLOSSARY)], as_id(target))
        return {"class": "term"} | term
    if scheme == "course":
        other_course, _, lesson = target.strip("/").partition("/")
        return _reference(writer, node, typed, [(other_course, lesson)], anchor)
    if scheme == "page":
        return _reference(writer, node, typed, [(PAGES, target.strip("/"))], anchor)
    if scheme == "lesson":
        candidates = [(course, target)]
        other_course, _, lesson = target.partition("/")
        if lesson:
            candidates.append((other_course, lesson))
        return _reference(writer, node, typed, candidates, anchor)
    hint = "Use https:, mailto:, lesson:, course:, page:, term: or a relative path."
    writer.removed(node, f"the link to '{typed[:80]}'", hint)
    return {}


def _to_file(asset: Asset | None, anchor: str) -> Attributes:
    if asset is None:
        return {}
    href = asset_url(asset)
    if anchor:
        href += f"#{quote(anchor, safe='=&')}"
    if asset.path.endswith(_VIEWABLE):
        return {"href": href}
    return {"href": href, "download": asset.name}


def _candidates(course: str, lesson: str, target: str) -> Candidates:
    """A path may start from the lesson's file, as in an editor, or its URL, as in a browser."""
    stem = _PAGE_SUFFIX.sub("", target)
    # `-` stands for the language, which comes after the course on disk and before it in a URL.
    as_file = posixpath.normpath(f"/{course}/-/{posixpath.dirname(lesson)}/{stem}").split("/")[1:]
    as_url = posixpath.normpath(f"/{lesson_path('-', course, lesson)}{stem}").split("/")[1:]
    candidates = []
    if len(as_file) > 2:
        candidates.append((as_file[0], "/".join(as_file[2:])))
    if len(as_url) > 1:
        candidates.append((as_url[1], "/".join(as_url[2:])))
    if course == PAGES:
        candidates.append((PAGES, "/".join(as_url[1:])))
    if target.endswith("/"):
        candidates.reverse()
    return candidates


def _reference(
    writer: Writer, node: Node | None, typed: str, candidates: Candidates, anchor: str
) -> Attributes:
    document = writer.origin.document
    links = writer.workspace.links
    links.append(
        Link(
            candidates=tuple(candidates),
            anchor=anchor,
            typed=typed,
            path=document.path,
            line=writer.line_of(node),
            field=document.field_name(writer.at),
            lang=writer.origin.language.code,
        )
    )
    return {"href": sealed(LINK, len(links) - 1)}
