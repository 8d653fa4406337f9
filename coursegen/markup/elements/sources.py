"""The addresses from which pictures and players load: `src`, `srcset` and `poster`."""

import re
from html import escape
from typing import NamedTuple

from coursegen.markup.elements.files import publish_file
from coursegen.markup.embedded import without_places
from coursegen.markup.nodes import Attributes, Node
from coursegen.markup.sealing import sealed
from coursegen.markup.urls import encode_url, split_local, split_url
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.compiled import Asset
from coursegen.model.paths import to_url
from coursegen.model.references import ASSET

SOURCES = ("src", "srcset", "poster")

_EMBEDDED_IMAGE = re.compile(r"data:image/(png|jpe?g|gif|webp|avif|svg\+xml)[;,]", re.IGNORECASE)
_BETWEEN_CHOICES = re.compile(r",\s+|(?<=\d[wx]),")


class Source(NamedTuple):
    """An address to write, which is empty if the source is refused or missing."""

    url: str = ""
    asset: Asset | None = None  # if it is one of the course's files


def sources(writer: Writer, node: Node) -> Attributes:
    """Those of a node that can be used. Where the author chose among files, each stays whole."""
    typed = node.attributes
    found = {}
    if "src" in typed:
        found["src"] = source(writer, node, typed["src"] or "", whole=True).url
    if "srcset" in typed:
        found["srcset"] = _source_set(writer, node, typed["srcset"] or "")
    if "poster" in typed:
        found["poster"] = source(writer, node, typed["poster"] or "", whole=False).url
    return {name: url for name, url in found.items() if url}


def source(writer: Writer, node: Node, typed: str, *, whole: bool) -> Source:
    """See `publish_file` for `whole`."""
    scheme, url = split_url(typed)
    if scheme == "https":
        writer.workspace.remote_hosts.update(re.findall(r"^https://([^/?#]+)", url.lower()))
        return Source(encode_url(url))
    if _EMBEDDED_IMAGE.match(url):
        return Source(writer.trusted(escape(without_places(url))))
    if scheme:
        hint = "Use an https:// address, or a file in the course."
        writer.removed(node, f"the source '{typed[:80]}'", hint)
        return Source()
    return _local_source(writer, node, typed, whole)


def local_path(writer: Writer, typed: str) -> str | None:
    """In the course, of the file that an address names."""
    scheme, url = split_url(typed)
    if scheme:
        return None
    return writer.workspace.files.find(split_local(url)[0], writer.origin.folders)


def asset_url(asset: Asset) -> str:
    """As an attribute's value."""
    return sealed(ASSET, to_url(asset.path))


def _source_set(writer: Writer, node: Node, typed: str) -> str:
    choices = []
    for choice in filter(str.strip, _BETWEEN_CHOICES.split(typed)):
        address, *size = choice.split(None, 1)
        if url := source(writer, node, address, whole=True).url:
            choices.append(" ".join([url, *size]))
    return ", ".join(choices)


def _local_source(writer: Writer, node: Node, typed: str, whole: bool) -> Source:
    path = local_path(writer, typed)
    if path is None:
        message = f"The file '{typed}' is not in this course."
        hint = (
            "Put it beside the lesson or in the course's assets/ folder, and give a relative path."
        )
        writer.warn(node, Code.MISSING_ASSET, message, hint, typed)
        return Source()
    asset = publish_file(writer, node, path, whole=whole)
    if asset is None:
        return Source()
    address = asset_url(asset)
    _, anchor = split_local(typed.strip())
    if anchor:
        address += encode_url(f"#{anchor}")
    return Source(address, asset)
