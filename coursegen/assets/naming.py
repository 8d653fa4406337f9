"""Gives a published file its path, which changes with its content, so hosts may cache it."""

import posixpath
import re

from coursegen.assets.store import Product
from coursegen.model.compiled import Asset, Recipe
from coursegen.model.digest import digest, digest_of

# Files that a browser shows or saves, and never runs. Any other gets a neutral extension.
_INERT_SUFFIXES = frozenset(
    """png jpg jpeg gif webp avif bmp ico mp4 webm ogv mov m4v mp3 ogg oga opus wav m4a flac vtt srt
    pdf txt csv tsv json zip gz tar 7z xlsx xls docx pptx odt ods odp epub ipynb sql sqlite db
    parquet npy npz""".split()  # noqa: SIM905
)


def copied_asset(folder: str, name: str, source: str, source_digest: str) -> Asset:
    """A file that is published as it is."""
    return Asset(name, _path_of_copy(folder, name, source_digest), source, source_digest)


def made_asset(
    folder: str, name: str, source: str, source_digest: str, recipe: Recipe, product: Product
) -> Asset:
    """What a recipe has made of a file."""
    if product.patches == []:
        return copied_asset(folder, name, source, source_digest)
    if product.patches:
        path = _path_of_copy(folder, name, digest_of(source_digest, product.patches))
        return Asset(name, path, source, source_digest, recipe)
    stem, suffix = _split(name)
    suffix = product.facts.get("suffix", suffix)
    content_digest = digest(b"".join([product.content, *product.variants.values()]))
    path = _path(folder, stem, content_digest, suffix)
    variants = list(product.variants)
    return Asset(f"{stem}.{suffix}", path, source, source_digest, recipe, variants, product.facts)


def _path_of_copy(folder: str, name: str, content_digest: str) -> str:
    stem, suffix = _split(name)
    if suffix not in _INERT_SUFFIXES:
        stem = name
        suffix = "bin"
    return _path(folder, stem, content_digest, suffix)


def _split(name: str) -> tuple[str, str]:
    stem, suffix = posixpath.splitext(name)
    return stem, suffix[1:].lower()


def _path(folder: str, stem: str, content_digest: str, suffix: str) -> str:
    stem = re.sub(r"[^\w-]+", "-", stem)[:60]
    return f"{folder}{stem}.{content_digest[:12]}.{suffix}"
