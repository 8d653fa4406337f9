"""Looks up the files that a unit uses, and remembers each lookup for the cache."""

import hashlib
import os
import posixpath
from collections.abc import Iterable
from unicodedata import normalize

from coursegen.assets.store import AssetStore, Product
from coursegen.load.text import read_text
from coursegen.model.compiled import Asset, Recipe
from coursegen.model.digest import DIGEST_LENGTH, digest_of

ABSENT = ""
UNREADABLE = "unreadable"


def file_digest(path: str) -> str:
    """Of a file's content, or else `UNREADABLE`."""
    hasher = hashlib.sha256()
    try:
        with open(path, "rb", buffering=0) as file:
            while chunk := file.read(1 << 16):
                hasher.update(chunk)
    except OSError:
        return UNREADABLE
    return hasher.hexdigest()[:DIGEST_LENGTH]


class CourseAssets:
    """Only files in the course's listing can be found, so no spelling of a path leads outside."""

    def __init__(self, root: str, listing: dict[str, str], store: AssetStore | None = None) -> None:
        self._root = root
        self._listing = listing
        self._store = store or AssetStore()
        self.lookups: dict[str, str] = {}  # each path that was tried, with its digest or `ABSENT`
        self.products: set[str] = set()  # the keys of those that were asked for

    def find(self, name: str, folders: Iterable[str]) -> str | None:
        """The path in the course of the first file called `name` in `folders`."""
        name = normalize("NFC", name).replace("\\", "/")
        if name.startswith("assets/"):
            # `assets/plot.png` is a natural way to name a shared file.
            folders = (*folders, "")
        for folder in folders:
            path = posixpath.normpath(posixpath.join(folder, name))
            if self.digest(path) not in (ABSENT, UNREADABLE):
                return path
        return None

    def digest(self, path: str) -> str:
        """`ABSENT` if the course has no such file."""
        if path not in self.lookups:
            self.lookups[path] = ABSENT
            if path in self._listing:
                self.lookups[path] = file_digest(self._on_disk(path))
        return self.lookups[path]

    def site_path(self, path: str) -> str:
        """From the site's folder, and spelt as on disk."""
        return self._listing[path]

    def text(self, path: str) -> str:
        """Raises `Unreadable` for a file that is not text."""
        return read_text(self._on_disk(path))

    def product(self, path: str, recipe: Recipe) -> Product:
        """What a recipe makes of a file. Raises `Unreadable` if it can make nothing of it."""
        self.products.add(self._store.key(self.digest(path), recipe))
        return self._store.product(self._on_disk(path), self.digest(path), recipe)

    def keep_product(self, asset: Asset) -> None:
        """Has the cache keep what is made for an asset that has no file in the course."""
        assert asset.recipe
        self.products.add(self._store.key(asset.source_digest, asset.recipe))

    def product_of_text(self, text: str, recipe: Recipe) -> Product:
        """Likewise, for a recipe whose source is some of a lesson's text."""
        text_digest = digest_of(text)
        self.products.add(self._store.key(text_digest, recipe))
        return self._store.product(text, text_digest, recipe)

    def _on_disk(self, path: str) -> str:
        return os.path.join(self._root, self._listing[path])
