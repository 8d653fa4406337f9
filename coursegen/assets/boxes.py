"""Reads an MP4 or QuickTime file: its tree of boxes, and where each track's samples lie."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from mmap import mmap
from typing import NamedTuple

Content = bytes | mmap

# Flags that say which fields a fragment's header has, and which one of its runs has.
_HAS_BASE, _HAS_DESCRIPTION, _HAS_DURATION, _HAS_SIZE = 0x1, 0x2, 0x8, 0x10
_COUNTS_FROM_FRAGMENT = 0x20000
_HAS_OFFSET, _HAS_FIRST_FLAGS = 0x1, 0x4
_HAS_DURATIONS, _HAS_SIZES, _SAMPLE_FIELDS = 0x100, 0x200, 0xF00


class Box(NamedTuple):
    file: Content
    kind: bytes
    start: int
    content: int
    end: int

    def children(self) -> Iterator["Box"]:
        """Whatever is cut short, or is no box at all, counts as one that runs to the end."""
        start = self.content
        while start + 8 <= self.end:
            size, kind = struct.unpack_from(">I4s", self.file, start)
            content = start + 8
            if size == 1 and content + 8 <= self.end:
                size = int.from_bytes(self.file[content : content + 8])
                content += 8
            if not content <= start + size <= self.end:
                size = self.end - start
            yield Box(self.file, kind, start, content, start + size)
            start += size

    def find(self, *path: bytes) -> Iterator["Box"]:
        """Each box at that path within this one."""
        if not path:
            yield self
            return
        for child in self.children():
            if child.kind == path[0]:
                yield from child.find(*path[1:])

    def read(self, *path: bytes) -> bytes:
        """The content of the first of those. Empty if there is none."""
        for box in self.find(*path):
            return self.file[box.content : box.end]
        return b""


class Chunk(NamedTuple):
    """Samples of one track that lie together, among those of the others."""

    start: int
    size: int


class Track(NamedTuple):
    box: Box
    handler: bytes  # what it holds, such as `vide`
    chunks: list[Chunk]


def tracks_of(film: Box) -> list[Track]:
    """A damaged table gives the chunks before the damage, and leads no player further either."""
    tracks = []
    for box in film.find(b"moov", b"trak"):
        track = Track(box, box.read(b"mdia", b"hdlr")[8:12], [])
        tracks.append(track)
        with suppress(struct.error):
            track.chunks.extend(_listed_chunks(box))
    with suppress(struct.error, KeyError):
        _add_fragments(film, {_id_of(track.box): track for track in tracks})
    return tracks


def _id_of(track: Box) -> int:
    header = track.read(b"tkhd")
    has_long_times = header[:1] == b"\1"
    return int.from_bytes(header[20:24] if has_long_times else header[12:16])


def _listed_chunks(track: Box) -> Iterator[Chunk]:
    """Three tables say where they are, how many samples each has, and how large those are."""

    def table(kind: bytes, row: str, header: int = 8) -> Iterator[tuple[int, ...]]:
        return struct.iter_unpack(row, track.read(b"mdia", b"minf", b"stbl", kind)[header:])

    starts = [*table(b"stco", ">I"), *table(b"co64", ">Q")]
    counts = {first_chunk: count for first_chunk, count, _ in table(b"stsc", ">III")}
    [common_size] = next(table(b"stsz", ">I", header=4), (0,))
    sizes = (size for [size] in table(b"stsz", ">I", header=12))
    count = 0
    for number, [start] in enumerate(starts, 1):
        count = counts.get(number, count)
        yield Chunk(start, common_size * count or sum(islice(sizes, count)))


def _add_fragments(film: Box, tracks: dict[int, Track]) -> None:
    """A camera that may lose power describes its samples a few at a time, as it goes."""
    defaults = (box.read() for box in film.find(b"moov", b"mvex", b"trex"))
    usual_sizes = dict(struct.unpack_from(">4xI8xI", default) for default in defaults)
    for fragment in film.find(b"moof"):
        end = fragment.start
        for part in fragment.find(b"traf"):
            header = part.read(b"tfhd")
            flags, track_id = struct.unpack_from(">II", header)
            base = fragment.start if flags & _COUNTS_FROM_FRAGMENT else end
            size = usual_sizes[track_id]
            size_at = 8 + 4 * (flags & (_HAS_DESCRIPTION | _HAS_DURATION)).bit_count()
            if flags & _HAS_BASE:
                [base] = struct.unpack_from(">Q", header, 8)
                size_at += 8
            if flags & _HAS_SIZE:
                [size] = struct.unpack_from(">I", header, size_at)
            end = base
            for run in part.find(b"trun"):
                chunk = _chunk_of_run(run.read(), base, end, size)
                tracks[track_id].chunks.append(chunk)
                end = chunk.start + chunk.size


def _chunk_of_run(run: bytes, base: int, start: int, usual_size: int) -> Chunk:
    """It lies at its own offset from `base`, or else at `start`."""
    flags, count = struct.unpack_from(">II", run)
    if flags & _HAS_OFFSET:
        start = base + struct.unpack_from(">i", run, 8)[0]
    if not flags & _HAS_SIZES:
        return Chunk(start, count * usual_size)
    first = 8 + 4 * (flags & (_HAS_OFFSET | _HAS_FIRST_FLAGS | _HAS_DURATIONS)).bit_count()
    rows = range(first, len(run), 4 * (flags & _SAMPLE_FIELDS).bit_count())
    return Chunk(start, sum(int.from_bytes(run[row : row + 4]) for row in rows[:count]))
