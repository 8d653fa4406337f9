"""Blanks all of an MP4 or QuickTime file that is not known to be for watching or hearing.

Each make of phone, dashcam, drone and action camera notes its route in a box or a track of its
own. Such a box becomes free space of the same size, so that every offset holds and nothing is
encoded again.
"""

import re
from collections.abc import Iterator

from coursegen.assets.boxes import Box, Content, Track, tracks_of
from coursegen.model.compiled import Patch

# What may stay in the file, in its header, and in a track.
_PLAYED_BOXES = {
    b"": b"ftyp styp pdin moov mdat moof mfra sidx ssix".split(),
    b"moov": b"mvhd iods trak mvex pssh cmov".split(),
    b"trak": b"tkhd tref trgr edts mdia tapt txas".split(),
}
_PANORAMA = bytes.fromhex("ffcc8263f8554a938814587a02521fdd")  # the name of a `uuid` box
_PLAYED_TRACKS = (b"vide", b"auxv", b"soun", b"clcp", b"subt", b"tmcd")
_TEXT_TRACKS = (b"text", b"sbtl")

_FRAMING = bytes([*range(32), 255])  # around a cue: its length and its styles
_NOT_OF_WORDS = re.compile(r"[!-@\[-`{-~\ufffd]")
_NOT_ZERO = re.compile(rb"[^\0]")


def as_film(content: Content) -> Box | None:
    """The whole file as a box, if it is a film. AVIF and HEIC are boxes too, and need `meta`."""
    film = Box(content, b"", 0, 0, len(content))
    if any(film.find(b"moov")) and film.read(b"meta")[20:24] != b"pict":
        return film
    return None


def film_patches(film: Box) -> Iterator[Patch]:
    """For what `as_film` returned."""
    frames: list[int] = []
    for track in tracks_of(film):
        if _is_played(track):
            frames += (chunk.start for chunk in track.chunks)
        else:
            yield from _blanked(track, film)
    for box in _unknown_boxes(film):
        # A recorder that misstates the size of `mdat` leaves frames outside it.
        if not any(box.start <= frame < box.end for frame in frames):
            yield from _freed(box)


def loses_subtitles(film: Box) -> bool:
    """Whether a text is blanked. It is most likely a route, but may be a lesson's sums."""
    texts = [track for track in tracks_of(film) if track.handler in _TEXT_TRACKS]
    return not all(map(_is_played, texts))


def _is_played(track: Track) -> bool:
    """Subtitles and chapters are words. A drone's or a dashcam's are figures, or in cipher."""
    if track.handler not in _TEXT_TRACKS:
        return track.handler in _PLAYED_TRACKS
    cues = b"".join(track.box.file[start : start + size] for start, size in track.chunks)
    text = cues.translate(None, _FRAMING).decode(errors="replace")
    return len(_NOT_OF_WORDS.findall(text)) <= len(text) / 4


def _blanked(track: Track, film: Box) -> Iterator[Patch]:
    for start, size in track.chunks:
        if 0 <= start <= film.end - size:
            yield Patch(start, b"", zeros=size)
    # In a fragment, one track's samples may be found by counting on from another's.
    if not any(film.find(b"moof")):
        yield from _freed(track.box)


def _unknown_boxes(parent: Box) -> Iterator[Box]:
    for box in parent.children():
        if box.kind in _PLAYED_BOXES[parent.kind]:
            if box.kind in _PLAYED_BOXES:
                yield from _unknown_boxes(box)
        elif box.file[box.content : box.content + len(_PANORAMA)] != _PANORAMA:
            yield box


def _freed(box: Box) -> Iterator[Patch]:
    if _NOT_ZERO.search(box.file, box.content, box.end):
        yield Patch(box.start + 4, b"free")
        yield Patch(box.content, b"", zeros=box.end - box.content)
