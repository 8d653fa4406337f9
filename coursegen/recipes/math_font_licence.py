"""The licence that must go wherever the math font goes."""

from pathlib import Path

from coursegen.assets.store import Product


def make(_source: str) -> Product:
    """The font's package lacks this text, so it is kept beside this module."""
    return Product(Path(__file__).with_suffix(".txt").read_bytes())
