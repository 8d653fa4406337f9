"""Finds where a photo or a recording says that it was made, and blanks just that.

Nothing is encoded again, so a picture that is a program's data keeps every pixel. Exif and XMP
look the same in any container, so they are found by their own marks.
"""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from coursegen.assets.boxes import Content
from coursegen.assets.films import as_film, film_patches
from coursegen.model.compiled import Patch

_EXIF = re.compile(rb"II\*\0|MM\0\*|II\+\0\x08\0\0\0|MM\0\+\0\x08\0\0")
_BIG_TIFF = 43
_GPS_DIRECTORY = 0x8825
# Any other has one.
_BYTES_OF_TYPE = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}

# The group is the position: in XMP, in two makes of a drone's subtitles, and in a receiver's log.
_LABELLED = (
    re.compile(rb""":(?:GPS|Gps|GPSDest)?L(?:atitude|ongt?itude)(?:=["']|>)([^"'<]{1,80})"""),
    re.compile(rb"\[l(?:atitude|ongt?itude) ?: ?([-+.\d]{1,20})"),
    re.compile(rb"\((?:(?<=GPS\()|(?<=GPS \()|(?<=HOME\())([-+.,:\d NSEWm]{12,80})"),
    re.compile(rb"\$G[A-Z](?:RMC|GGA|GLL),([-.,\dA-Z]{12,80})"),
)
# As a phone tags a film, which a converter carries over into any format: `+42.69+023.32/`.
_COORDINATES = re.compile(rb"[+-]\d\d\.\d{1,15}[+-]\d{1,3}\.\d{1,15}")
_NAMES_A_PLACE = re.compile(rb"location|\xa9xyz", re.IGNORECASE)
_LONGEST_NAME = 48
_DASHCAM_LOG = re.compile(rb"freeGPS (?<=\0...freeGPS )", re.DOTALL)  # after its size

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
    logs = list(_in_dashcam_logs(content))
    if film := as_film(content):
        return [*logs, *film_patches(film)]
    return [*logs, *_in_exif(content), *_in_text(content)]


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
        with suppress(EOFError):
            yield from _Exif(content, header.start()).gps_patches()


class _Entry(NamedTuple):
    tag: int
    size: int  # of its value, in bytes
    field: bytes  # the value if that fits, or else its offset


class _Exif:
    """Directories of tagged values, whose offsets count from `start`. A TIFF file is one too."""

    def __init__(self, content: Content, start: int) -> None:
        self._content = content
        self._start = start
        self._order: Literal["little", "big"] = "little" if content[start] == ord("I") else "big"
        # The bytes of an offset, and of a directory's count. BigTIFF has more of both.
        self._width, self._count_width = 4, 2
        if self._number(2, 2) == _BIG_TIFF:
            self._width = self._count_width = 8
        self._entry_width = 4 + 2 * self._width

    def gps_patches(self) -> Iterator[Patch]:
        """Each page has a directory, which ends with the offset of the next."""
        seen = {0}
        page = self._number(self._width, self._width)
        while page not in seen:
            seen.add(page)
            for entry in self._entries(page):
                if entry.tag == _GPS_DIRECTORY and entry.size in (4, self._width):
                    yield from self._emptied(int.from_bytes(entry.field[: entry.size], self._order))
            page = self._number(self._rows(page).stop, self._width)

    def _emptied(self, directory: int) -> Iterator[Patch]:
        if not directory:
            return
        entries = list(self._entries(directory))
        yield Patch(self._start + directory, b"", zeros=self._rows(directory).stop - directory)
        for entry in entries:
            offset = self._start + int.from_bytes(entry.field, self._order)
            if self._width < entry.size <= len(self._content) - offset:
                yield Patch(offset, b"", zeros=entry.size)

    def _rows(self, directory: int) -> range:
        first = directory + self._count_width
        count = self._number(directory, self._count_width)
        return range(first, first + count * self._entry_width, self._entry_width)

    def _entries(self, directory: int) -> Iterator[_Entry]:
        for row in self._rows(directory):
            kind = self._number(row + 2, 2)
            size = self._number(row + 4, self._width) * _BYTES_OF_TYPE.get(kind, 1)
            yield _Entry(self._number(row, 2), size, self._read(row + 4 + self._width, self._width))

    def _number(self, offset: int, size: int) -> int:
        return int.from_bytes(self._read(offset, size), self._order)

    def _read(self, offset: int, size: int) -> bytes:
        start = self._start + offset
        if start + size > len(self._content):
            raise EOFError
        return self._content[start : start + size]


def _in_text(content: Content) -> Iterator[Patch]:
    for pattern in _LABELLED:
        for found in pattern.finditer(content):
            yield Patch(found.start(1), b" " * len(found[1]))
    for found in _COORDINATES.finditer(content):
        if _NAMES_A_PLACE.search(content, max(found.start() - _LONGEST_NAME, 0), found.start()):
            yield Patch(found.start(), b" " * len(found[0]))


def _in_dashcam_logs(content: Content) -> Iterator[Patch]:
    """Most makes put these boxes between the frames, where no track lists them."""
    for found in _DASHCAM_LOG.finditer(content):
        start = found.start() - 4
        end = min(start + int.from_bytes(content[start : found.start()]), len(content))
        yield Patch(start + 8, b"", zeros=max(end - start - 8, 0))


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
