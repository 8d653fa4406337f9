"""An MP4 or QuickTime file without its tags, in which a phone notes where it was filmed, and
without its tracks of data, in which an action camera notes its route.

The file is a tree of boxes. Such a box becomes free space of the same size, so that every offset
holds and nothing is encoded again.
"""

import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import BinaryIO, NamedTuple

from coursegen.assets.store import Product
from coursegen.model.compiled import Patch

_TAGS = (b"udta", b"meta")
_HOLD_TAGS = (b"moov", b"trak")
_XMP = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")  # the name of a `uuid` box
_DATA_HANDLERS = (b"meta", b"camm")


class _Box(NamedTuple):
    file: BinaryIO
    kind: bytes
    start: int
    content: int
    end: int

    def children(self) -> Iterator["_Box"]:
        start = self.content
        while start + 8 <= self.end:
            self.file.seek(start)
            size = int.from_bytes(self.file.read(4)) or self.end - start
            kind = self.file.read(4)
            if size == 1:
                size = int.from_bytes(self.file.read(8))
            content = self.file.tell()
            if not content <= start + size <= self.end:
                return
            yield _Box(self.file, kind, start, content, start + size)
            start += size

    def read(self, *path: bytes) -> bytes:
        """The content of the box at that path within this one. Empty if there is none."""
        if not path:
            self.file.seek(self.content)
            return self.file.read(self.end - self.content)
        for child in self.children():
            if child.kind == path[0]:
                return child.read(*path[1:])
        return b""


def make(source: str) -> Product:
    """A file of any other format is left as it is."""
    size = os.path.getsize(source)
    with open(source, "rb") as file:
        patches = list(_patches(_Box(file, b"", 0, 0, size), _HOLD_TAGS))
    within = [patch for patch in patches if patch.offset + patch.zeros <= size]
    return Product(b"", patches=within)


def _patches(parent: _Box, holders: tuple[bytes, ...]) -> Iterator[Patch]:
    for box in parent.children():
        is_data = box.kind == b"trak" and box.read(b"mdia", b"hdlr")[8:12] in _DATA_HANDLERS
        if is_data:
            with suppress(struct.error):  # a damaged table leads no reader to its samples either
                yield from _samples(box)
        if is_data or box.kind in _TAGS or (box.kind == b"uuid" and box.read().startswith(_XMP)):
            yield Patch(box.start + 4, b"free")
            yield Patch(box.content, b"", zeros=box.end - box.content)
        elif box.kind in holders[:1]:
            yield from _patches(box, holders[1:])


def _samples(track: _Box) -> Iterator[Patch]:
    """They lie among the frames, in chunks. Three tables say where, how many and how large."""

    def table(kind: bytes, row: str, header: int = 8) -> Iterator[tuple[int, ...]]:
        return struct.iter_unpack(row, track.read(b"mdia", b"minf", b"stbl", kind)[header:])

    chunks = [*table(b"stco", ">I"), *table(b"co64", ">Q")]
    counts = {first_chunk: count for first_chunk, count, _ in table(b"stsc", ">III")}
    [common_size] = next(table(b"stsz", ">I", header=4), (0,))
    sizes = (size for [size] in table(b"stsz", ">I", header=12))
    count = 0
    for number, [offset] in enumerate(chunks, 1):
        count = counts.get(number, count)
        yield Patch(offset, b"", zeros=common_size * count or sum(islice(sizes, count)))
