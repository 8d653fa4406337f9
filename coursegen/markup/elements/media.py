"""Video, audio and embedded pages."""

import posixpath
import re
from urllib.parse import urlsplit

from coursegen.markup.elements.sizes import sizes_as_style
from coursegen.markup.elements.sources import SOURCES, sources
from coursegen.markup.elements.subtitles import subtitle_tracks
from coursegen.markup.nodes import Attributes, Node, start_tag
from coursegen.markup.urls import encode_url, split_local, split_url
from coursegen.markup.writer import Writer

PLAYERS = {
    **dict.fromkeys((".mp4", ".m4v", ".webm", ".ogv", ".mov"), "video"),
    **dict.fromkeys((".mp3", ".m4a", ".ogg", ".oga", ".opus", ".wav", ".flac"), "audio"),
}
_PLAYER_DEFAULTS = {"controls": "", "preload": "metadata"}
_PLAIN_HOST = re.compile(r"[a-z0-9.:-]+")
_EMBED_SANDBOX = "allow-scripts allow-same-origin allow-presentation allow-popups allow-forms"
_EMBED_FEATURES = "fullscreen; picture-in-picture; encrypted-media"


def player(writer: Writer, node: Node) -> None:
    """`video` and `audio`, and the `source` and `track` inside them."""
    tag = node.tag or ""
    attributes = writer.permitted(node, tag, taken=SOURCES) | sources(writer, node)
    if tag in ("video", "audio"):
        sizes_as_style(attributes)
        writer.element(node, tag, _PLAYER_DEFAULTS | attributes)
    elif "src" in attributes or "srcset" in attributes:
        writer.element(node, tag, attributes)


def write_as_player(writer: Writer, image: Node) -> bool:
    """Writes an `img` that names a recording as its player. False for any other."""
    typed = image.attributes.get("src") or ""
    name, _ = split_local(typed.strip())
    tag = PLAYERS.get(posixpath.splitext(name)[1].lower())
    if tag is None:
        return False
    attributes = writer.permitted(image, tag, taken=(*SOURCES, "alt")) | sources(writer, image)
    sizes_as_style(attributes)
    if label := image.attributes.get("alt") or writer.caption:
        attributes["aria-label"] = label
    tracks = subtitle_tracks(writer, image, typed)
    writer.out.append(_player_html(tag, _PLAYER_DEFAULTS | attributes, tracks))
    writer.count_figure()
    return True


def _player_html(tag: str, attributes: Attributes, tracks: str) -> str:
    if tag == "audio" and tracks:
        # Browsers show subtitles only in a video, which needs no picture.
        tag = "video"
        attributes["class"] = f"sound-only {attributes.get('class', '')}".strip()
    if tag == "video":
        attributes["playsinline"] = ""
    return f"{start_tag(tag, attributes)}{tracks}</{tag}>"


def embed(writer: Writer, node: Node) -> None:
    """An `iframe`, if the site allows its host."""
    typed = node.attributes.get("src") or ""
    _, url = split_url(typed)
    host = framed_host(typed)
    if not may_embed(host, writer.workspace.settings.embeds):
        hint = "Embed an https:// address."
        if host:
            hint = f"To allow it, add '{host}' to 'embeds' in coursegen.yaml."
        writer.removed(node, f"the <iframe> of '{typed[:80]}'", hint)
        return
    writer.workspace.remote_hosts.add(host)
    taken = ("src", "allow", "allowfullscreen", "sandbox")
    attributes = writer.permitted(node, "iframe", taken)
    sizes_as_style(attributes)
    attributes = {"title": host, "loading": "lazy"} | attributes
    attributes |= {"src": encode_url(url), "sandbox": _EMBED_SANDBOX, "allow": _EMBED_FEATURES}
    writer.out.append(start_tag("iframe", attributes) + "</iframe>")


def framed_host(typed: str) -> str:
    """Empty unless the address is an `https` one."""
    scheme, url = split_url(typed)
    if scheme != "https":
        return ""
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return ""


def may_embed(host: str, allowed: tuple[str, ...]) -> bool:
    if not _PLAIN_HOST.fullmatch(host):
        return False
    endings = tuple(name[1:] for name in allowed if name.startswith("*"))
    return host in allowed or host.endswith(endings)
