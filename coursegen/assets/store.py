"""Keeps what recipes make, so that each is made once for all lessons, languages and targets."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct, msgpack

from coursegen.model.compiled import Patch, Recipe
from coursegen.model.digest import DIGEST_LENGTH, digest, digest_of


class Product(Struct, frozen=True):
    """What a recipe's `make(source, **options)` returns. It raises `Unreadable` if it cannot."""

    content: bytes
    removed: list[str] = []  # what the source had, and may not publish
    facts: dict[str, Any] = {}  # what a page needs to know of it
    variants: dict[str, bytes] = {}  # further files, by a name such as `w800`
    patches: list[Patch] | None = None  # for a source too large to keep; it then has no `content`
    removal_hint: str = ""  # what to do about `removed`, if that is not markup


class AssetStore:
    """Without a `folder`, nothing is kept. `salt` changes with the recipes' code."""

    def __init__(self, folder: str | None = None, salt: str = "") -> None:
        self._folder = folder
        self._salt = salt

    def key(self, source_digest: str, recipe: Recipe) -> str:
        """Covers all that a recipe may read."""
        return digest_of(self._salt, source_digest, recipe)

    def product(self, source: str, source_digest: str, recipe: Recipe) -> Product:
        """What the recipe makes of a file's path, or a text. One that was lost is made again."""
        if self._folder is None:
            return _make(source, recipe)
        path = Path(self._folder, self.key(source_digest, recipe))
        product = _read(path)
        if product is None:
            product = _make(source, recipe)
            packed = msgpack.encode(product)
            path.write_bytes(digest(packed).encode() + packed)
        return product

    def keep_only(self, keys: set[str]) -> None:
        """Forgets every other product."""
        if self._folder is None:
            return
        for key in set(os.listdir(self._folder)) - keys:
            with suppress(OSError):
                Path(self._folder, key).unlink()


def _make(source: str, recipe: Recipe) -> Product:
    # Imported only now, since a recipe's libraries are of no use to most builds.
    module = import_module(f"coursegen.recipes.{recipe.name}")
    product: Product = module.make(source, **recipe.options)
    return product


def _read(path: Path) -> Product | None:
    """None if it is missing or damaged, or if another worker is still writing it."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum = stored[:DIGEST_LENGTH]
    packed = stored[DIGEST_LENGTH:]
    if checksum != digest(packed).encode():
        return None
    return msgpack.decode(packed, type=Product)
