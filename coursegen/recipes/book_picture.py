"""A picture for an e-book: as JPEG, PNG or GIF, since many e-readers cannot show WebP."""

from io import BytesIO
from typing import IO, Any

from PIL import Image, ImageOps, ImageSequence

from coursegen.assets.store import Product
from coursegen.recipes.opening import frame_count, opened_picture
from coursegen.recipes.picture import in_srgb, is_graphic

_LARGEST = (1600, 2400)  # a large e-reader's screen, within the 4 million pixels that shops take
_QUALITY = 82
_MOST_LOSSLESS_BYTES = 600_000


def make(source: str | IO[bytes]) -> Product:
    """Upright, on white, and with nothing but its pixels."""
    with opened_picture(source) as opened:
        if frame_count(opened) > 1:
            return _animation(opened)
        was_lossy = opened.format in ("JPEG", "MPO")
        opened.draft(None, (_LARGEST[0], _LARGEST[0]))
        ImageOps.exif_transpose(opened, in_place=True)
        picture = _on_white(opened)
    if not was_lossy and is_graphic(picture):
        exact = _saved(picture, "PNG", "png")
        if len(exact.content) <= _MOST_LOSSLESS_BYTES:
            return exact
    return _saved(picture, "JPEG", "jpg", quality=_QUALITY)


def _on_white(opened: Image.Image) -> Image.Image:
    """Dark lines on a clear ground would vanish from a page in night mode."""
    picture = in_srgb(opened)
    picture.thumbnail(_LARGEST, Image.Resampling.LANCZOS)
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture.convert("RGBA"))
    return paper


def _animation(opened: Image.Image) -> Product:
    frames = []
    durations = []
    for frame in ImageSequence.Iterator(opened):
        frames.append(_on_white(frame).quantize(method=Image.Quantize.FASTOCTREE))
        durations.append(round(frame.info.get("duration", 0)))
    first, *others = frames
    return _saved(
        first, "GIF", "gif", save_all=True, append_images=others, duration=durations, loop=0
    )


def _saved(picture: Image.Image, file_format: str, suffix: str, **options: Any) -> Product:
    buffer = BytesIO()
    picture.save(buffer, file_format, **options)
    return Product(buffer.getvalue(), facts={"suffix": suffix})
