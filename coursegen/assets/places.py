"""Finds where a photo or a recording says that it was made, and blanks just that.

Nothing is encoded again, so a picture that is a program's data keeps every pixel. Exif and XMP
look the same in any container, so they are found by their own marks.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from mmap import mmap

from coursegen.model.compiled import Patch

Content = bytes | mmap

_EXIF = re.compile(rb"II\*\0|MM\0\*")
_GPS_DIRECTORY = 0x8825
_ENTRY_BYTES = 12
_BYTES_OF_TYPE = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}  # any other has one

_IN_XMP = re.compile(rb""":(?:GPS|Gps|GPSDest)?L(?:atitude|ongt?itude)(?:=["']|>)([^"'<]{1,80})""")
# As a phone tags a film, which a converter carries over into any format: `+42.69+023.32/`.
_COORDINATES = re.compile(rb"[+-]\d\d\.\d{1,15}[+-]\d{1,3}\.\d{1,15}")
_NAMES_A_PLACE = re.compile(rb"location|\xa9xyz", re.IGNORECASE)
_LONGEST_NAME = 48

# These texts of a PNG may be compressed, or hold Exif as hexadecimal.
_PNG_TEXTS = (b"tEXt", b"zTXt", b"iTXt")
_PNG_KEYWORDS = (b"XML:com.adobe.xmp", b"Raw profile type", b"exif:GPS")
_PNG_UNUSED = b"frEe"  # by its capitals, a private chunk that readers skip

_OGG_CHECKSUM = 22  # where a page has it
_OGG_HEADER_BYTES = 27
_OGG_POLYNOMIAL = 0x104C11DB7


def place_patches(content: Content) -> list[Patch]:
    """They keep the file's size, and its checksums right."""
    if content[:4] == b"\x89PNG":
        return list(_in_png(content))
    if content[:4] == b"OggS":
        return list(_in_ogg(content))
    return [*_in_exif(content), *_in_text(content)]


def without_place(content: bytes) -> bytes:
    """For a file that is small enough to hold."""
    return patched(content, place_patches(content))


def patched(content: bytes, patches: list[Patch]) -> bytes:
    """With each patch written over it."""
    result = bytearray(content)
    for patch in patches:
        new = patch.content + bytes(patch.zeros)
        result[patch.offset : patch.offset + len(new)] = new
    return bytes(result)


def _in_exif(content: Content) -> Iterator[Patch]:
    for header in _EXIF.finditer(content):
        # Pixels may spell a header by chance, and it then points anywhere.
        with suppress(struct.error):
            yield from _Exif(content, header.start()).gps_patches()


class _Exif:
    """Directories of tagged values, whose offsets count from `start`. A TIFF file is one too."""

    def __init__(self, content: Content, start: int) -> None:
        self._content = content
        self._start = start
        self._order = "<" if content[start] == ord("I") else ">"

    def gps_patches(self) -> Iterator[Patch]:
        [first] = self._read("I", 4)
        for tag, _, count, directory in self._entries(first):
            if (tag, count) == (_GPS_DIRECTORY, 1) and directory:
                yield from self._emptied(directory)

    def _emptied(self, directory: int) -> Iterator[Patch]:
        entries = self._entries(directory)
        yield Patch(self._start + directory, b"", zeros=2 + len(entries) * _ENTRY_BYTES)
        for _, kind, count, offset in entries:
            size = count * _BYTES_OF_TYPE.get(kind, 1)
            # A value of up to four bytes is in the entry itself.
            if 4 < size <= len(self._content) - self._start - offset:
                yield Patch(self._start + offset, b"", zeros=size)

    def _entries(self, directory: int) -> list[tuple[int, ...]]:
        [count] = self._read("H", directory)
        return [self._read("HHII", directory + 2 + index * _ENTRY_BYTES) for index in range(count)]

    def _read(self, fields: str, offset: int) -> tuple[int, ...]:
        return struct.unpack_from(self._order + fields, self._content, self._start + offset)


def _in_text(content: Content) -> Iterator[Patch]:
    for found in _IN_XMP.finditer(content):
        yield Patch(found.start(1), b" " * len(found[1]))
    for found in _COORDINATES.finditer(content):
        if _NAMES_A_PLACE.search(content, max(found.start() - _LONGEST_NAME, 0), found.start()):
            yield Patch(found.start(), b" " * len(found[0]))


def _in_png(content: Content) -> Iterator[Patch]:
    start = 8
    while (end := start + 8 + int.from_bytes(content[start : start + 4])) + 4 <= len(content):
        kind = content[start + 4 : start + 8]
        chunk = b""
        if kind == b"eXIf":
            chunk = without_place(content[start + 4 : end])
        elif kind in _PNG_TEXTS and content[start + 8 : end].startswith(_PNG_KEYWORDS):
            chunk = _PNG_UNUSED + bytes(end - start - 8)
        if chunk:
            yield Patch(start + 4, chunk + zlib.crc32(chunk).to_bytes(4))
        start = end + 4


def _in_ogg(content: Content) -> Iterator[Patch]:
    start = 0
    while content[start : start + 4] == b"OggS":
        lengths = start + _OGG_HEADER_BYTES
        body = lengths + int.from_bytes(content[lengths - 1 : lengths])
        page = content[start : body + sum(content[lengths:body])]
        if patches := list(_in_text(page)):
            blanked = patched(page, [*patches, Patch(_OGG_CHECKSUM, b"", zeros=4)])
            yield Patch(start, blanked)
            yield Patch(start + _OGG_CHECKSUM, _ogg_checksum(blanked))
        start += len(page)


def _ogg_checksum(page: bytes) -> bytes:
    """Its bits run the other way from zlib's."""
    checksum = 0
    for byte in page:
        checksum ^= byte << 24
        for _ in range(8):
            checksum <<= 1
            if checksum >> 32:
                checksum ^= _OGG_POLYNOMIAL
    return checksum.to_bytes(4, "little")
