"""Makes the pictures that the tests publish."""

import random
from io import BytesIO

from PIL import ExifTags, Image, ImageDraw

SECRET = b"MyKitchen"


def encoded(picture, file_format, **options):
    buffer = BytesIO()
    picture.save(buffer, file_format, **options)
    return buffer.getvalue()


def scenery(width, height, seed=0):
    """Detail at every scale, as in foliage, which compresses badly."""
    rng = random.Random(seed)
    picture = None
    for step in (3, 8, 30, 120):
        size = (width // step + 1, height // step + 1)
        noise = Image.frombytes("RGB", size, rng.randbytes(size[0] * size[1] * 3))
        noise = noise.resize((width, height), Image.Resampling.BILINEAR)
        picture = Image.blend(picture or noise, noise, 0.4)
    return picture


def phone_metadata(orientation=1):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: SECRET.decode()}
    return {"exif": exif.tobytes(), "xmp": SECRET, "comment": SECRET}


def phone_photo(width=900, height=600):
    """Taken with the phone upright, so stored on its side. Its top left corner is red."""
    picture = scenery(width, height)
    picture.paste("red", (0, height - 100, 100, height))
    # A motion photo has its film after the picture's end.
    return encoded(picture, "JPEG", **phone_metadata(orientation=6)) + SECRET


def screenshot(width, height):
    picture = Image.new("RGB", (width, height), "white")
    draw = ImageDraw.Draw(picture)
    for top in range(0, height, 60):
        draw.text((10, top), f"Line {top} of a window, in thin red letters", fill="red")
    return picture
