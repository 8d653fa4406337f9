"""Links. Those within the site become references, which are checked once every lesson is known."""

import posixpath
import re
from unicodedata import normalize
from urllib.parse import quote, unquote

from coursegen.markup.allowlist import URL_SCHEMES
from coursegen.markup.elements.svg import publish_file
from coursegen.markup.workspace import as_id
from coursegen.markup.writer import Attributes, Node, Writer, sealed
from coursegen.model.codes import Code
from coursegen.model.document import field_name
from coursegen.model.lesson import Link
from coursegen.model.paths import to_url
from coursegen.model.references import ASSET, LINK
from coursegen.model.site import GLOSSARY

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*):")
_IGNORED_BY_BROWSERS = re.compile(r"^[\x00-\x20]+|[\t\n\r]|[\x00-\x20]+$")
_PAGE_SUFFIX = re.compile(r"(/index\.html|\.(md|json|ya?ml|html?))$", re.IGNORECASE)


def split_url(typed: str) -> tuple[str, str]:
    """The scheme as a browser would read it, and the address to write."""
    url = _IGNORED_BY_BROWSERS.sub("", typed)
    if url.startswith("//"):
        url = f"https:{url}"
    match = _SCHEME.match(url)
    return (match[1].lower() if match else ""), url


def encode_url(url: str) -> str:
    scheme, slashes, rest = url.partition("://")
    host = re.match(r"[^/?#\s]*" if slashes else "", rest if slashes else url)
    assert host
    head = f"{scheme}://{host[0]}" if slashes else ""
    return head + quote(
        re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", url[len(head) :]), safe="%/:?#@!$&'()*+,;=~"
    )


def split_local(url: str) -> tuple[str, str]:
    address, _, anchor = url.partition("#")
    return normalize("NFC", unquote(address.partition("?")[0])), normalize("NFC", unquote(anchor))


def spellings(url: str) -> tuple[str, ...]:
    return f"({url})", f'"{url}"', f"({url}", url


def link(writer: Writer, node: Node) -> None:
    attributes = writer.permitted(node, "a", taken=("href", "name"))
    if (name := node.attributes.get("name")) and "id" not in attributes:
        attributes["id"] = writer.identify(name)
    if "href" in node.attributes:
        attributes |= link_attributes(writer, node.attributes["href"] or "")
    if "href" not in attributes:
        for name in ("target", "rel", "download", "hreflang"):
            attributes.pop(name, None)
    elif "target" in attributes:
        attributes["rel"] = "noopener"
    writer.element(node, "a", attributes)


def link_attributes(writer: Writer, typed: str) -> Attributes:
    scheme, url = split_url(typed)
    course, lesson = writer.workspace.course, writer.workspace.lesson
    if scheme in URL_SCHEMES:
        if scheme.startswith("http") and not re.match(r"\w+://[^\s/?#<>\"^|\\]+(?:[/?#]|$)", url):
            writer.warn(
                Code.BROKEN_LINK,
                f"'{typed}' is not a valid address.",
                "Check its host.",
                *spellings(typed),
            )
            return {}
        return {"href": encode_url(url)}
    target, anchor = split_local(url[len(scheme) + 1 :] if scheme else url)
    if scheme == "term":
        return {"class": "term"} | _reference(writer, typed, [(course, GLOSSARY)], as_id(target))
    if scheme == "course":
        other, _, inner = target.strip("/").partition("/")
        return _reference(writer, typed, [(other, inner)], anchor)
    if scheme == "lesson":
        other, _, inner = target.partition("/")
        return _reference(
            writer, typed, [(course, target)] + [(other, inner)] * bool(inner), anchor
        )
    if scheme:
        hint = "Use https:, mailto:, lesson:, course:, term: or a relative path."
        writer.removed(f"the link to '{typed[:80]}'", *spellings(typed), hint=hint)
        return {}
    if not target:
        return _reference(writer, typed, [(course, lesson)], anchor)
    if target.startswith("/"):
        hint = "Use a relative path or lesson:<id>, or give the full https:// address."
        message = f"'{typed}' starts at the host's root, so it cannot be checked and breaks under a sub-path."
        writer.warn(Code.ABSOLUTE_LINK, message, hint, *spellings(typed))
        return {"href": encode_url(url)}
    if (path := writer.workspace.files.find(target, writer.origin.folders)) and (
        asset := publish_file(writer, path)
    ):
        href = sealed(ASSET, to_url(asset.path)) + (
            f"#{quote(anchor, safe='=&')}" if anchor else ""
        )
        is_viewable = asset.path.endswith(
            (".pdf", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp4", ".txt")
        )
        return {"href": href} if is_viewable else {"href": href, "download": asset.name}
    return _reference(writer, typed, _candidates(course, lesson, target), anchor)


def _candidates(course: str, lesson: str, target: str) -> list[tuple[str, str]]:
    """A path may be relative to the lesson's file, as in an editor, or to its URL, as in a browser."""
    stem = _PAGE_SUFFIX.sub("", target)
    as_file = posixpath.normpath(f"/{course}/-/{posixpath.dirname(lesson)}/{stem}").split("/")[1:]
    as_url = posixpath.normpath(f"/-/{course}/{lesson}/{stem}").split("/")[1:]
    by_file = [(as_file[0], "/".join(as_file[2:]))] if len(as_file) > 2 else []
    by_url = [(as_url[1], "/".join(as_url[2:]))] if len(as_url) > 1 else []
    return by_url + by_file if target.endswith("/") else by_file + by_url


def _reference(
    writer: Writer, typed: str, candidates: list[tuple[str, str]], anchor: str
) -> Attributes:
    document, links = writer.origin.document, writer.workspace.links
    line = document.find(writer.at, *spellings(typed))
    field = "body" if writer.at == ("markdown",) else field_name(writer.at)
    links.append(
        Link(
            tuple(candidates),
            anchor,
            typed,
            document.path,
            line,
            field,
            writer.origin.language.code,
        )
    )
    return {"href": sealed(LINK, len(links) - 1)}
