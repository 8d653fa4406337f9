"""A picture for a page: upright, in sRGB, as WebP, and with nothing but its pixels."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps, ImageSequence

from coursegen.assets.store import Product
from coursegen.recipes.opening import frame_count, opened_picture

_WIDTHS = (400, 800, 1200, 1600)
_MAIN_WIDTH = 1200  # the one size that downloads and packages take
_WIDEST_GRAPHIC = 3200
_LONGEST_WEBP_SIDE = 16383

# Each is tried until a size fits its allowance: 110 kB at the 800 px that a phone takes.
_PHOTO_QUALITIES = (76, 60, 45, 30)
_GRAPHIC_QUALITIES = (92, *_PHOTO_QUALITIES)
_BYTES_PER_SQUARED_WIDTH = 110_000 / 800**2
_MOST_LOSSLESS_BYTES = 600_000

_FLAT_SHARE_OF_A_GRAPHIC = 0.4
_PIXELS_OF_AN_ICON = 256 * 256
_ON_ITS_SIDE = (5, 6, 7, 8)  # orientations in Exif


def make(source: str) -> Product:
    """`variants` are its other sizes, by width. `width` and `height` are the largest's."""
    with opened_picture(source) as opened:
        if frame_count(opened) > 1:
            return animation(opened)
        was_lossy = opened.format in ("JPEG", "MPO")
        _decode_no_more_than_needed(opened)
        ImageOps.exif_transpose(opened, in_place=True)
        picture = in_srgb(opened)
        picture.thumbnail((_WIDEST_GRAPHIC, _LONGEST_WEBP_SIDE), Image.Resampling.LANCZOS)
        if not is_graphic(picture):
            return _in_sizes(picture, _WIDTHS, _PHOTO_QUALITIES)
        if not was_lossy:
            # Scaled down, a screenshot is both blurred and larger, so it has one size.
            exact = _webp(picture, lossless=True, quality=75, method=2)
            if len(exact) <= _MOST_LOSSLESS_BYTES:
                return Product(exact, facts=_facts(picture.size, picture.width))
        return _in_sizes(picture, (*_WIDTHS, _WIDEST_GRAPHIC), _GRAPHIC_QUALITIES)


def animation(opened: Image.Image) -> Product:
    """With every frame, at its own pace."""
    durations = []
    for frame in ImageSequence.Iterator(opened):
        frame.load()
        durations.append(round(frame.info.get("duration", 0)))
    opened.seek(0)
    content = _webp(
        opened,
        save_all=True,
        duration=durations,
        loop=_plays(opened),
        background=(0, 0, 0, 0),
        lossless=opened.format in ("GIF", "PNG"),
        # Without key frames, each frame holds only what changes.
        kmin=0,
        kmax=0,
    )
    return Product(content, facts=_facts(opened.size, opened.width))


def _plays(opened: Image.Image) -> int:
    """How often an animation is shown, or 0 for ever. A GIF counts only the repeats."""
    if opened.format != "GIF":
        return int(opened.info.get("loop", 0))
    if "loop" not in opened.info:
        return 1
    repeats = int(opened.info["loop"])
    return repeats and min(repeats + 1, 0xFFFF)


def _decode_no_more_than_needed(opened: Image.Image) -> None:
    """A JPEG can be read at a half or a quarter of its size, in far less time and memory."""
    if opened.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE:
        opened.draft(None, (1, _WIDTHS[-1]))
    else:
        opened.draft(None, (_WIDTHS[-1], 1))


def in_srgb(opened: Image.Image) -> Image.Image:
    picture = opened
    if opened.mode.startswith("I;16"):
        # Converting would clip all but the darkest greys to white.
        picture = opened.convert("I").point(lambda level: level / 257).convert("L")
    if picture.mode not in ("L", "CMYK", "RGB") or picture.has_transparency_data:
        picture = picture.convert("RGBA")
    mode = "RGB"
    if picture.mode == "RGBA":
        mode = "RGBA"
    if profile := opened.info.get("icc_profile"):
        # A browser ignores a damaged profile too.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode)
            picture = converted or picture
    return picture.convert(mode)


def is_graphic(picture: Image.Image) -> bool:
    """In a diagram or a screenshot, unlike a photo, most pixels are just like their neighbours."""
    pixels = picture.width * picture.height
    if pixels <= _PIXELS_OF_AN_ICON:
        return True
    grey = picture.convert("L")
    steps = ImageChops.difference(grey, ImageChops.offset(grey, 1, 1)).histogram()
    # A clear sky is flat too, but passes through its shades by steps of one.
    is_gradual = steps[1] > steps[0] / 4
    return steps[0] / pixels >= _FLAT_SHARE_OF_A_GRAPHIC and not is_gradual


def _in_sizes(picture: Image.Image, wanted: tuple[int, ...], qualities: tuple[int, ...]) -> Product:
    widths = sorted({min(width, picture.width) for width in wanted}, reverse=True)
    with ThreadPoolExecutor() as threads:
        contents = threads.map(partial(_at_width, picture, qualities), widths)
    variants = {f"w{width}": content for width, content in zip(widths, contents, strict=True)}
    main_width = min(_MAIN_WIDTH, picture.width)
    main = variants.pop(f"w{main_width}")
    return Product(main, facts=_facts(_size_at(picture, widths[0]), main_width), variants=variants)


def _size_at(picture: Image.Image, width: int) -> tuple[int, int]:
    return width, max(1, round(picture.height * width / picture.width))


def _at_width(picture: Image.Image, qualities: tuple[int, ...], width: int) -> bytes:
    scaled = picture.resize(_size_at(picture, width), Image.Resampling.LANCZOS)
    allowance = _BYTES_PER_SQUARED_WIDTH * max(width, _WIDTHS[1]) ** 2
    for quality in qualities:
        content = _webp(scaled, quality=quality, method=3)
        if len(content) <= allowance:
            break
    return content


def _webp(picture: Image.Image, **options: Any) -> bytes:
    buffer = BytesIO()
    picture.save(buffer, "WEBP", icc_profile=b"", exif=b"", xmp=b"", **options)
    return buffer.getvalue()


def _facts(size: tuple[int, int], main_width: int) -> dict[str, Any]:
    width, height = size
    return {"suffix": "webp", "width": width, "height": height, "main_width": main_width}
