"""A picture that is linked to: in its own format and size, upright, and without metadata."""

from io import BytesIO

from PIL import ImageOps

from coursegen.assets.store import Product
from coursegen.recipes.opening import frame_count, opened_picture
from coursegen.recipes.picture import animation

_NEEDED_TO_DRAW = ("icc_profile", "transparency")
_SAVED_AS = {"MPO": "JPEG", "TIFF": "PNG"}
_SUFFIXES = {"JPEG": "jpg"}
_QUALITY = 92


def make(source: str) -> Product:
    """A lossless format keeps every pixel."""
    with opened_picture(source) as opened:
        if frame_count(opened) > 1:
            return animation(opened)
        own_format = opened.format or ""
        file_format = _SAVED_AS.get(own_format, own_format)
        picture = ImageOps.exif_transpose(opened)
        kept = {key: opened.info[key] for key in _NEEDED_TO_DRAW if key in opened.info}
        picture.info.clear()
        buffer = BytesIO()
        picture.save(buffer, file_format, quality=_QUALITY, **kept)
    suffix = _SUFFIXES.get(file_format, file_format.lower())
    return Product(buffer.getvalue(), facts={"suffix": suffix})
