"""Opens a picture for the recipes that publish one, and refuses what they cannot use."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from PIL import Image

from coursegen.model.codes import Code
from coursegen.model.document import Unreadable
from coursegen.model.limits import MAX_ANIMATION_PIXELS, MAX_PICTURE_PIXELS

# Pillow reads many more, some of them by running other programs.
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF", "ICO")


@contextmanager
def opened_picture(source: str | IO[bytes]) -> Iterator[Image.Image]:
    """Raises `Unreadable`, from its header if it is too large, and later if it is damaged."""
    try:
        with warnings.catch_warnings():
            # Pillow warns of damaged metadata, and of sizes that are checked here.
            warnings.simplefilter("ignore")
            with Image.open(source, formats=_FORMATS) as picture:
                _check_size(picture)
                yield picture
    except Image.DecompressionBombError:
        raise _too_large(MAX_PICTURE_PIXELS) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        message = "It is damaged, or is not a JPEG, PNG, GIF, WebP or AVIF picture."
        raise Unreadable(Code.BAD_PICTURE, message, 0, "Save it again as JPEG or PNG.") from None


def frame_count(picture: Image.Image) -> int:
    """Of an animation. A phone's JPEG may hold further pictures, which are no frames."""
    if picture.format in ("MPO", "TIFF"):
        return 1
    return getattr(picture, "n_frames", 1)


def _check_size(picture: Image.Image) -> None:
    pixels = picture.width * picture.height
    if pixels > MAX_PICTURE_PIXELS:
        raise _too_large(MAX_PICTURE_PIXELS)
    if pixels * frame_count(picture) > MAX_ANIMATION_PIXELS:
        raise _too_large(MAX_ANIMATION_PIXELS)


def _too_large(limit: int) -> Unreadable:
    message = f"It has more than {limit // 1_000_000} million pixels."
    hint = "Scale it down. For a long animation, use a video."
    return Unreadable(Code.BAD_PICTURE, message, 0, hint)
