"""A photo or a recording as it is, but for the place where it was made."""

import mmap
import os

from coursegen.assets.places import place_patches
from coursegen.assets.store import Product


def make(source: str) -> Product:
    """The file is mapped, since a video may not fit in memory."""
    if not os.path.getsize(source):
        return Product(b"", patches=[])
    with open(source, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        return Product(b"", patches=place_patches(mapped))
