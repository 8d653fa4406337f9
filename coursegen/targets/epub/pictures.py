"""A book's pictures, each as a file in a format that every reading system shows."""

import os
from base64 import b64decode
from io import BytesIO
from typing import TYPE_CHECKING
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element

from coursegen.assets.store import Product
from coursegen.model.compiled import Asset, Recipe
from coursegen.model.digest import digest
from coursegen.model.document import Unreadable
from coursegen.recipes import book_picture
from coursegen.recipes.svg import sanitised
from coursegen.targets.epub.svg import svg_file
from coursegen.targets.epub.tree import parse

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

_PICTURE_RECIPES = ("picture", "whole_picture", "emblem", "svg")


def is_picture(asset: Asset) -> bool:
    return asset.recipe is not None and asset.recipe.name in _PICTURE_RECIPES


class Pictures:
    """Each method returns a path among `files`. `drawing_css` paints the theme's classes."""

    def __init__(self, renderer: "Renderer", assets: list[Asset], drawing_css: str) -> None:
        self.files: dict[str, bytes] = {}
        self._renderer = renderer
        self._assets = {asset.path: asset for asset in assets if is_picture(asset)}
        self._drawing_css = drawing_css
        self._known: dict[str, str | None] = {}

    def from_address(self, address: str) -> str | None:
        """None if it is on another site, or is no picture."""
        if address not in self._known:
            self._known[address] = self._find(address)
        return self._known[address]

    def from_asset(self, asset: Asset) -> str:
        assert asset.recipe
        source = os.path.join(self._renderer.context.root, asset.source)
        store = self._renderer.store.assets
        if asset.recipe.name == "svg":
            return self._from_svg(store.product(source, asset.source_digest, asset.recipe))
        return self._from_pixels(store.product(source, asset.source_digest, Recipe("book_picture")))

    def from_drawing(self, svg: Element) -> str:
        return self._add(svg_file(svg, self._drawing_css), "svg")

    def _find(self, address: str) -> str | None:
        if address.startswith("data:"):
            return self._from_data(address)
        asset = self._assets.get(unquote(address.partition("#")[0]).removeprefix("./"))
        if asset is None:
            return None
        return self.from_asset(asset)

    def _from_data(self, address: str) -> str | None:
        """No earlier stage has looked inside it, so it may be damaged."""
        header, _, data = address.partition(",")
        header = header.lower()
        try:
            content = unquote_to_bytes(data)
            if header.endswith(";base64"):
                content = b64decode(content + b"==")
            if header.startswith("data:image/svg"):
                return self._from_svg(sanitised(content.decode(), isolate_signs=False))
            return self._from_pixels(book_picture.make(BytesIO(content)))
        except (Unreadable, ValueError):
            return None

    def _from_svg(self, product: Product) -> str:
        return self.from_drawing(parse(product.content.decode())[0])

    def _from_pixels(self, product: Product) -> str:
        return self._add(product.content, product.facts["suffix"])

    def _add(self, content: bytes, suffix: str) -> str:
        path = f"images/{digest(content)[:16]}.{suffix}"
        self.files[path] = content
        return path
