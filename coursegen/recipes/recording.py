"""An MP4 or QuickTime file without its tags, in which a phone notes where it was filmed.

The file is a tree of boxes. A tag's box becomes free space of the same size, so that every offset
holds and nothing is encoded again.
"""

import os
from collections.abc import Iterator
from typing import BinaryIO

from coursegen.assets.store import Product
from coursegen.model.compiled import Patch

_TAGS = (b"udta", b"meta")
_HOLD_TAGS = (b"moov", b"trak")
_XMP = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")  # the name of a `uuid` box


def make(source: str) -> Product:
    """A file of any other format is left as it is."""
    with open(source, "rb") as file:
        patches = list(_patches(file, 0, os.path.getsize(source), _HOLD_TAGS))
    return Product(b"", patches=patches)


def _patches(file: BinaryIO, start: int, end: int, parents: tuple[bytes, ...]) -> Iterator[Patch]:
    while start + 8 <= end:
        file.seek(start)
        size = int.from_bytes(file.read(4)) or end - start
        kind = file.read(4)
        if size == 1:
            size = int.from_bytes(file.read(8))
        content = file.tell()
        if not content <= start + size <= end:
            return
        if kind in _TAGS or (kind == b"uuid" and file.read(16) == _XMP):
            yield Patch(start + 4, b"free")
            yield Patch(content, b"", zeros=start + size - content)
        elif kind in parents[:1]:
            yield from _patches(file, content, start + size, parents[1:])
        start += size
