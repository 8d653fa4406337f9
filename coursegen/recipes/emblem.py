"""A logo, an icon or a link's preview: small, and in a format that apps and crawlers all read."""

from io import BytesIO

from PIL import Image, ImageOps

from coursegen.assets.store import Product
from coursegen.recipes.opening import opened_picture
from coursegen.recipes.picture import in_srgb

_QUALITY = 82


def make(source: str, *, width: int, height: int, is_padded: bool = False) -> Product:
    """It fits within that size. A padded one has just that size."""
    with opened_picture(source) as opened:
        is_photo = opened.format in ("JPEG", "MPO") and not is_padded
        ImageOps.exif_transpose(opened, in_place=True)
        picture = in_srgb(opened)
    if is_padded:
        picture = ImageOps.pad(picture.convert("RGBA"), (width, height), Image.Resampling.LANCZOS)
    picture.thumbnail((width, height), Image.Resampling.LANCZOS)
    picture.info.clear()
    buffer = BytesIO()
    picture.save(buffer, "JPEG" if is_photo else "PNG", quality=_QUALITY)
    return Product(buffer.getvalue(), facts={"suffix": "jpg" if is_photo else "png"})
