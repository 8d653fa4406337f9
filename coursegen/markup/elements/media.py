"""Images, video, audio and embedded pages."""

import re
from collections.abc import Callable
from html import escape
from urllib.parse import urlsplit

from coursegen.markup.elements import svg
from coursegen.markup.elements.links import encode_url, spellings, split_local, split_url
from coursegen.markup.writer import Attributes, Node, Writer, sealed, start_tag
from coursegen.model.codes import Code
from coursegen.model.paths import to_url
from coursegen.model.references import ASSET

_EMBEDDED_IMAGE = re.compile(r"data:image/(png|jpe?g|gif|webp|avif|svg\+xml)[;,]", re.IGNORECASE)
_SOURCES = ("src", "srcset", "poster")
_EMBED_SANDBOX = "allow-scripts allow-same-origin allow-presentation allow-popups allow-forms"
_EMBED_FEATURES = "fullscreen; picture-in-picture; encrypted-media"


def image(writer: Writer, node: Node) -> None:
    typed, alt = node.attributes.get("src") or "", node.attributes.get("alt")
    caption = svg.figure_caption(writer)
    is_decorative = node.attributes.get("role") in ("none", "presentation") or (
        "alt" in node.attributes and not alt
    )
    if not alt and not is_decorative and not caption:
        hint = "Describe it: ![what it shows](file.png). For a decoration, add {alt=''}."
        writer.warn(
            Code.MISSING_ALT,
            f"The image '{typed[:80]}' has no alt text.",
            hint,
            *spellings(typed[:200]),
        )
    writer.prose.append(f" {alt} " if alt else "")
    scheme, url = split_url(typed)
    if writer.in_figure and not scheme and split_local(url)[0].lower().endswith(".svg"):
        path = writer.workspace.files.find(split_local(url)[0], writer.origin.folders)
        if path and svg.inline_file(writer, path, alt or "", _as_figure(writer, node)):
            return
    attributes = writer.permitted(node, "img", taken=(*_SOURCES, "role")) | _sources(writer, node)
    _sizes_as_style(attributes)
    attributes |= {"alt": alt or ("" if is_decorative else caption)}
    if "src" not in attributes:
        # An empty data URL shows the alt text, and asks the host for nothing.
        attributes |= {"src": writer.trusted("data:,"), "class": "missing-image"}
    writer.workspace.figures += 1
    writer.out.append(start_tag("img", {"loading": "lazy"} | attributes))


def _as_figure(writer: Writer, node: Node) -> Callable[[], Attributes]:
    """What an image's own attributes give to the drawing that takes its place."""

    def attributes() -> Attributes:
        own = writer.permitted(node, "img", taken=(*_SOURCES, "alt", "role", "loading", "height"))
        _sizes_as_style(own)
        if "width" in own:
            own["style"] = f"width:{own.pop('width')}px;{own.get('style', '')}"
        return {name: own[name] for name in ("id", "class", "style") if name in own}

    return attributes


def player(writer: Writer, node: Node) -> None:
    tag = node.tag or ""
    attributes = writer.permitted(node, tag, taken=_SOURCES) | _sources(writer, node)
    if tag in ("video", "audio"):
        _sizes_as_style(attributes)
        writer.element(node, tag, {"controls": "", "preload": "metadata"} | attributes)
    elif "src" in attributes or "srcset" in attributes:
        writer.element(node, tag, attributes)


def embed(writer: Writer, node: Node) -> None:
    typed = node.attributes.get("src") or ""
    scheme, url = split_url(typed)
    try:
        host = urlsplit(url).netloc.lower() if scheme == "https" else ""
    except ValueError:
        host = ""
    is_plain_host = re.fullmatch(r"[a-z0-9.:-]+", host)
    allowed = writer.workspace.embeds
    if not is_plain_host or not any(
        host.endswith(name[1:]) if name.startswith("*") else host == name for name in allowed
    ):
        hint = (
            f"To allow it, add '{host}' to 'embeds' in coursegen.yaml."
            if host
            else "Embed an https:// address."
        )
        writer.removed(f"the <iframe> of '{typed[:80]}'", "<iframe", hint=hint)
        return
    writer.workspace.remote_hosts.add(host)
    attributes = writer.permitted(node, "iframe", taken=("src", "allow", "sandbox"))
    _sizes_as_style(attributes)
    attributes = {"title": host, "loading": "lazy"} | attributes
    attributes |= {"src": encode_url(url), "sandbox": _EMBED_SANDBOX, "allow": _EMBED_FEATURES}
    attributes.pop("allowfullscreen", None)
    writer.out.append(start_tag("iframe", attributes) + "</iframe>")


def _sizes_as_style(attributes: Attributes) -> None:
    """HTML's `width` and `height` take only pixels; authors also write `50%`."""
    for name in ("width", "height"):
        size = attributes.get(name, "0").removesuffix("px")
        if size.isdecimal() and name in attributes:
            attributes[name] = size
        elif name in attributes and re.fullmatch(
            r"[\d.]+(%|r?em|cm|mm|in|pt)", attributes.pop(name)
        ):
            attributes["style"] = f"{name}:{size};{attributes.get('style', '')}"


def _sources(writer: Writer, node: Node) -> Attributes:
    found = {}
    for name in _SOURCES:
        if (typed := node.attributes.get(name)) is None:
            continue
        if name == "srcset":
            choices = [
                choice.split(None, 1)
                for choice in re.split(r",\s+|(?<=\d[wx]),", typed)
                if choice.strip()
            ]
            urls = [
                " ".join([url, *size])
                for first, *size in choices
                if (url := _source(writer, first))
            ]
            url = ", ".join(urls)
        else:
            url = _source(writer, typed)
        if url:
            found[name] = url
    return found


def _source(writer: Writer, typed: str) -> str:
    scheme, url = split_url(typed)
    if scheme == "https":
        writer.workspace.remote_hosts.update(re.findall(r"^https://([^/?#]+)", url.lower()))
        return encode_url(url)
    if _EMBEDDED_IMAGE.match(url):
        return writer.trusted(escape(url))
    if scheme:
        hint = "Use an https:// address, or a file in the course."
        writer.removed(f"the source '{typed[:80]}'", *spellings(typed[:200]), hint=hint)
        return ""
    target, anchor = split_local(url)
    if (path := writer.workspace.files.find(target, writer.origin.folders)) is None:
        hint = (
            "Put it beside the lesson or in the course's assets/ folder, and give a relative path."
        )
        writer.warn(
            Code.MISSING_ASSET,
            f"The file '{typed}' is not in this course.",
            hint,
            *spellings(typed),
        )
        return ""
    asset = svg.publish_file(writer, path)
    return (
        sealed(ASSET, to_url(asset.path)) + (encode_url(f"#{anchor}") if anchor else "")
        if asset
        else ""
    )
