"""A photo or a recording as it is, but for the place where it was made."""

import mmap
import os

from coursegen.assets.films import as_film, loses_subtitles
from coursegen.assets.places import place_patches
from coursegen.assets.store import Product

_HINT = (
    "It is mostly figures, like the route that a camera records. "
    "If learners need it, save it as a .vtt file beside the recording."
)


def make(source: str) -> Product:
    """The file is mapped, since a video may not fit in memory."""
    if not os.path.getsize(source):
        return Product(b"", patches=[])
    with open(source, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        patches = place_patches(mapped)
        film = as_film(mapped)
        if film and loses_subtitles(film):
            return Product(b"", ["a subtitle track"], patches=patches, removal_hint=_HINT)
        return Product(b"", patches=patches)
