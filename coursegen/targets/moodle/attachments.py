"""The files that a bank embeds: the course's assets, and drawings that pages have inline."""

from __future__ import annotations

from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from coursegen.assets.places import patched
from coursegen.model.compiled import Asset
from coursegen.model.digest import digest
from coursegen.model.paths import to_url
from coursegen.render.jobs import Copy, Job
from coursegen.targets.moodle.drawings import drawing_as_file
from coursegen.targets.site import assets

if TYPE_CHECKING:
    from coursegen.markup.nodes import Node
    from coursegen.render.renderer import Renderer

FILES = "@@PLUGINFILE@@/"  # Moodle puts the address of a text's own files in its place


class Attachment(NamedTuple):
    """Its name is a hash, since the author's could give the answer away."""

    name: str
    content: bytes


class Attachments:
    def __init__(self, renderer: Renderer, used: list[Asset]) -> None:
        self._renderer = renderer
        self._assets = {FILES + to_url(asset.path): asset for asset in used}

    def at(self, url: str) -> Attachment | None:
        """The asset that a resolved fragment has at that address, if any."""
        asset = self._assets.get(url)
        if asset is None:
            return None
        [(path, content)] = assets.render(self._renderer, Job("assets", data=asset))
        suffix = PurePosixPath(path).suffix
        if not (suffix.isascii() and suffix[1:].isalnum()):
            suffix = ""
        return _attachment(_bytes_of(content), suffix)

    def drawing(self, svg: Node, lang: str) -> Attachment:
        """Moodle has none of the theme's styles, and its editor removes an inline drawing."""
        css = self._renderer.sources.stylesheets["main.css"]
        return _attachment(drawing_as_file(svg, css, lang).encode(), ".svg")


def _attachment(content: bytes, suffix: str) -> Attachment:
    return Attachment(digest(content)[:12] + suffix, content)


def _bytes_of(content: str | bytes | Copy) -> bytes:
    if isinstance(content, str):
        return content.encode()
    if isinstance(content, bytes):
        return content
    return patched(Path(content.source).read_bytes(), content.patches)
