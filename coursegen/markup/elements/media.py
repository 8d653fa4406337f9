"""Images, video, audio and embedded pages."""

import re
from html import escape
from urllib.parse import urlsplit

from coursegen.markup.elements import svg
from coursegen.markup.nodes import Attributes, Node, start_tag
from coursegen.markup.sealing import sealed
from coursegen.markup.urls import encode_url, split_local, split_url
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.paths import to_url
from coursegen.model.references import ASSET

_EMBEDDED_IMAGE = re.compile(r"data:image/(png|jpe?g|gif|webp|avif|svg\+xml)[;,]", re.IGNORECASE)
_BETWEEN_CHOICES = re.compile(r",\s+|(?<=\d[wx]),")
_CSS_LENGTH = re.compile(r"[\d.]+(%|r?em|cm|mm|in|pt)")
_PLAIN_HOST = re.compile(r"[a-z0-9.:-]+")
_SOURCES = ("src", "srcset", "poster")
_EMBED_SANDBOX = "allow-scripts allow-same-origin allow-presentation allow-popups allow-forms"
_EMBED_FEATURES = "fullscreen; picture-in-picture; encrypted-media"


def image(writer: Writer, node: Node) -> None:
    """An `img`. In a figure, an SVG file that the theme can paint takes its place."""
    description = _description(writer, node)
    alt = node.attributes.get("alt")
    writer.prose.append(f" {alt} " if alt else "")
    if path := _paintable_file(writer, node):
        svg.inline_file(writer, node, path, _attributes_for_drawing(writer, node))
        return
    attributes = writer.permitted(node, "img", taken=(*_SOURCES, "role")) | _sources(writer, node)
    _sizes_as_style(attributes)
    attributes["alt"] = description
    if "src" not in attributes:
        # An empty data URL shows the alt text, and asks the host for nothing.
        attributes |= {"src": writer.trusted("data:,"), "class": "missing-image"}
    writer.count_figure()
    writer.out.append(start_tag("img", {"loading": "lazy"} | attributes))


def _description(writer: Writer, node: Node) -> str:
    """Its alt text, or else its figure's caption. A decoration has none."""
    attributes = node.attributes
    if "alt" in attributes or attributes.get("role") in ("none", "presentation"):
        return attributes.get("alt") or ""
    if not writer.caption:
        typed = (attributes.get("src") or "")[:80]
        hint = "Describe it: ![what it shows](file.png). For a decoration, add {alt=''}."
        writer.warn(node, Code.MISSING_ALT, f"The image '{typed}' has no alt text.", hint, typed)
    return writer.caption or ""


def _paintable_file(writer: Writer, node: Node) -> str | None:
    scheme, url = split_url(node.attributes.get("src") or "")
    if writer.caption is None or scheme:
        return None
    path = writer.workspace.files.find(split_local(url)[0], writer.origin.folders)
    if path and svg.is_paintable(writer, path):
        return path
    return None


def _attributes_for_drawing(writer: Writer, node: Node) -> Attributes:
    own = writer.permitted(node, "img", taken=(*_SOURCES, "alt", "role", "loading", "height"))
    _sizes_as_style(own)
    if "width" in own:
        own["style"] = f"width:{own['width']}px;{own.get('style', '')}"
    return own


def player(writer: Writer, node: Node) -> None:
    """`video` and `audio`, and the `source` and `track` inside them."""
    tag = node.tag or ""
    attributes = writer.permitted(node, tag, taken=_SOURCES) | _sources(writer, node)
    if tag in ("video", "audio"):
        _sizes_as_style(attributes)
        writer.element(node, tag, {"controls": "", "preload": "metadata"} | attributes)
    elif "src" in attributes or "srcset" in attributes:
        writer.element(node, tag, attributes)


def embed(writer: Writer, node: Node) -> None:
    """An `iframe`, if the site allows its host."""
    typed = node.attributes.get("src") or ""
    scheme, url = split_url(typed)
    host = _host(url) if scheme == "https" else ""
    if not _is_allowed(host, writer.workspace.settings.embeds):
        hint = "Embed an https:// address."
        if host:
            hint = f"To allow it, add '{host}' to 'embeds' in coursegen.yaml."
        writer.removed(node, f"the <iframe> of '{typed[:80]}'", hint)
        return
    writer.workspace.remote_hosts.add(host)
    taken = ("src", "allow", "allowfullscreen", "sandbox")
    attributes = writer.permitted(node, "iframe", taken)
    _sizes_as_style(attributes)
    attributes = {"title": host, "loading": "lazy"} | attributes
    attributes |= {"src": encode_url(url), "sandbox": _EMBED_SANDBOX, "allow": _EMBED_FEATURES}
    writer.out.append(start_tag("iframe", attributes) + "</iframe>")


def _host(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return ""


def _is_allowed(host: str, allowed: tuple[str, ...]) -> bool:
    if not _PLAIN_HOST.fullmatch(host):
        return False
    endings = tuple(name[1:] for name in allowed if name.startswith("*"))
    return host in allowed or host.endswith(endings)


def _sizes_as_style(attributes: Attributes) -> None:
    """HTML's `width` and `height` take only pixels; authors also write `50%`."""
    for name in ("width", "height"):
        if name not in attributes:
            continue
        size = attributes[name].removesuffix("px")
        if size.isdecimal():
            attributes[name] = size
        elif _CSS_LENGTH.fullmatch(attributes.pop(name)):
            attributes["style"] = f"{name}:{size};{attributes.get('style', '')}"


def _sources(writer: Writer, node: Node) -> Attributes:
    found = {}
    for name in _SOURCES:
        typed = node.attributes.get(name)
        if typed is None:
            continue
        read = _source_set if name == "srcset" else _source
        if url := read(writer, node, typed):
            found[name] = url
    return found


def _source_set(writer: Writer, node: Node, typed: str) -> str:
    choices = []
    for choice in filter(str.strip, _BETWEEN_CHOICES.split(typed)):
        address, *size = choice.split(None, 1)
        if url := _source(writer, node, address):
            choices.append(" ".join([url, *size]))
    return ", ".join(choices)


def _source(writer: Writer, node: Node, typed: str) -> str:
    """The address to write. It is empty if the source is refused or missing."""
    scheme, url = split_url(typed)
    if scheme == "https":
        writer.workspace.remote_hosts.update(re.findall(r"^https://([^/?#]+)", url.lower()))
        return encode_url(url)
    if _EMBEDDED_IMAGE.match(url):
        return writer.trusted(escape(url))
    if scheme:
        hint = "Use an https:// address, or a file in the course."
        writer.removed(node, f"the source '{typed[:80]}'", hint)
        return ""
    return _local_source(writer, node, typed, url)


def _local_source(writer: Writer, node: Node, typed: str, url: str) -> str:
    target, anchor = split_local(url)
    path = writer.workspace.files.find(target, writer.origin.folders)
    if path is None:
        message = f"The file '{typed}' is not in this course."
        hint = (
            "Put it beside the lesson or in the course's assets/ folder, and give a relative path."
        )
        writer.warn(node, Code.MISSING_ASSET, message, hint, typed)
        return ""
    asset = svg.publish_file(writer, node, path)
    if asset is None:
        return ""
    address = sealed(ASSET, to_url(asset.path))
    if anchor:
        address += encode_url(f"#{anchor}")
    return address
