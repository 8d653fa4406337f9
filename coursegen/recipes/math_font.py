"""The math font. It takes over a second to make, so the package comes with it made."""

from pathlib import Path

from coursegen.assets.store import Product
from coursegen.model.math_font import FONT, RANGES, SINGLES

PACKAGED = Path(__file__).with_name(Path(FONT.path).name)
"""Written by scripts/build_hook.py. A checkout that was never installed has none."""


def make(_source: str) -> Product:
    if PACKAGED.exists():
        return Product(PACKAGED.read_bytes())
    from coursegen.recipes.math_subset import subset

    return Product(subset(RANGES, SINGLES))
