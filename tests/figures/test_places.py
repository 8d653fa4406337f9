"""No way of publishing a photo or a recording tells where it was made."""

import base64
import re
import shutil
import struct
import subprocess
from io import BytesIO

import pytest
from figures.darkroom import SECRET, encoded, phone_metadata, scenery
from harness import snapshot
from PIL import ExifTags, Image, PngImagePlugin

from coursegen.assets.places import without_place

LATITUDE = b"42.6977"
PLACE = "+42.6977+023.3219/"
XMP = b'<x exif:GPSLatitude="42.6977N"><drone-dji:GpsLatitude>42.6977</drone-dji:GpsLatitude></x>'


def photo(file_format, **options):
    exif = Image.Exif()
    exif.load(phone_metadata(orientation=3)["exif"])
    content = encoded(scenery(24, 16), file_format, exif=exif, xmp=XMP, **options)
    assert SECRET in content
    return content


def assert_differs_only_by_its_place(published, original):
    assert (SECRET in published, LATITUDE in published) == (False, False)
    Image.open(BytesIO(published)).verify()
    after, before = Image.open(BytesIO(published)), Image.open(BytesIO(original))
    assert after.getexif().get_ifd(ExifTags.IFD.GPSInfo) == {}
    assert after.getexif()[ExifTags.Base.Orientation] == 3
    assert after.tobytes() == before.tobytes()
    assert "42.6977" not in str(after.info)


def address(content, kind="jpeg"):
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def embedded_photos(content):
    for kind, payload in re.findall(rb"data:image/(jpeg|svg\+xml);base64,([\w+/=\s]+)", content):
        if kind == b"jpeg":
            yield base64.b64decode(payload)
        else:
            yield from embedded_photos(base64.b64decode(payload))


def test_a_photo_inside_a_drawing_or_an_address(site):
    jpeg = photo("JPEG")
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><title>A</title>{}</svg>'
    # Inkscape breaks the address into lines.
    lines = re.sub(r"(.{76})", r"\1&#10;", address(jpeg))
    pasted = drawing.format(f'<image href="{lines}"/>')
    plain = drawing.format(f'<image href="{address(jpeg)}"/>')
    nested = f'<image href="{address(plain.encode(), "svg+xml")}"/>'
    styled = f"<style>g {{background: url({address(jpeg)})}}</style>"
    site.write("courses/c/assets/a.svg", pasted)
    site.write("courses/c/assets/b.svg", drawing.format(nested + styled))
    body = f"![A](a.svg) ![B](b.svg) ![C]({address(jpeg)})\n\n{plain}\n\n"
    site.lesson("en/a.md", f'{body}<p style="background: url({address(jpeg)})">D</p>')
    assert site.problems() == []
    files = [site.output / "en/c/a/index.html", *site.output.glob("-/assets/*.svg")]
    photos = [one for file in files for one in embedded_photos(file.read_bytes())]
    assert len(photos) == 6
    for published in photos:
        assert_differs_only_by_its_place(published, jpeg)


def test_a_photo_that_is_data_keeps_its_name_and_every_pixel(site):
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", XMP, zip=True)
    files = {
        # A motion photo has its film after the picture's end.
        "a.JPG": photo("JPEG") + b"\xa9xyz\0\x12\x15\xc7" + PLACE.encode(),
        "b.png": photo("PNG", pnginfo=notes),
        "c.webp": photo("WEBP"),
        "d.avif": photo("AVIF"),
        "e.tif": photo("TIFF"),
        "f.tif": photo("TIFF", big_tiff=True),
    }
    for name, content in files.items():
        site.write(f"courses/c/assets/{name}", content)
    program = "```python run files=a.JPG,b.png,c.webp,d.avif\nprint(1)\n```"
    site.lesson("en/a.md", f"[A scan](e.tif) [A large one](f.tif)\n\n{program}")
    assert site.problems() == []
    for name, content in files.items():
        [published] = site.output.glob(f"-/assets/{name[0]}[.-]*")
        assert_differs_only_by_its_place(published.read_bytes(), content)
    assert "a.JPG" in str(site.page("en/a"))


def test_a_later_page_of_a_big_endian_bigtiff():
    def directory(tag, kind, count, field, following):
        return struct.pack(">QHHQ8sQ", 1, tag, kind, count, field, following)

    start = b"MM\0+\0\x08\0\0" + (16).to_bytes(8) + directory(256, 3, 1, b"\0\1", 52)
    # Its pointer is shorter than the field, and it names the first page as the next.
    pages = start + directory(ExifTags.IFD.GPSInfo, 4, 1, (88).to_bytes(4), 16)
    gps = directory(2, 5, 3, (124).to_bytes(8), 0) + LATITUDE.ljust(24, b"1")
    assert without_place(pages + gps + b"pixels") == pages + bytes(len(gps)) + b"pixels"


def box(kind, *contents):
    return (sum(map(len, contents)) + 8).to_bytes(4) + kind + b"".join(contents)


def table(kind, *numbers):
    return box(kind, struct.pack(f">{len(numbers) + 1}I", 0, *numbers))


def track(handler, *tables):
    media = box(b"hdlr", bytes(8), handler), box(b"minf", box(b"stbl", *tables))
    return box(b"trak", box(b"mdia", *media))


def test_an_action_cameras_route(site):
    pictures = track(
        b"vide", table(b"stsz", 5, 1), table(b"stsc", 1, 1, 1, 1), table(b"stco", 1, 8)
    )
    # Two samples in its first chunk, and one in its second.
    chunks = table(b"stsc", 2, 1, 2, 1, 2, 1, 1), table(b"stco", 2, 13, 27)
    route = track(b"meta", table(b"stsz", 0, 3, 4, 5, 4), *chunks)
    film = box(b"mdat", b"frameGPS1GPS22frameGPS3frame") + box(b"moov", pictures, route)
    site.write("courses/c/assets/a.mp4", film)
    site.lesson("en/a.md", "![A ride](a.mp4)")
    assert site.problems() == []
    [published] = site.output.glob("-/assets/*")
    frames = box(b"mdat", b"frame", bytes(9), b"frame", bytes(4), b"frame")
    free = box(b"free", bytes(len(route) - 8))
    assert published.read_bytes() == frames + box(b"moov", pictures, free)


def one_chunk(handler, start, content):
    sizes = table(b"stsz", len(content), 1)
    return track(handler, sizes, table(b"stsc", 1, 1, 1, 1), table(b"stco", 1, start))


@pytest.mark.parametrize(
    ("handler", "sample", "stays"),
    [
        (b"data", b"Any words at all", False),
        (b"text", b"\0\x22$GPRMC,101500,A,4241.86,N,02319.31", False),
        (b"text", b"\0\0\0\x18PNDM" + struct.pack(">4xii", 509403993, 278240954), False),
        (b"sbtl", b"\0\x22Latitude 42.6977 Longitude 23.3219", False),
        (b"sbtl", b"\0\x25So the ratio is about 3.14, isn't it?", True),
        (b"sbtl", b"\0\x09" + "你好！".encode(), True),
    ],
)
def test_only_tracks_for_people_stay(handler, sample, stays):
    film = box(b"mdat", sample) + box(b"moov", one_chunk(handler, 8, sample))
    assert (sample in without_place(film), without_place(film) == film) == (stays, stays)


def test_the_teacher_is_told_of_subtitles_that_look_like_a_route(site):
    for name, cue in {"sums": b"\0\x0b12 + 7 = 19", "words": b"\0\x0cAdd them up."}.items():
        film = box(b"mdat", cue) + box(b"moov", one_chunk(b"sbtl", 8, cue))
        site.write(f"courses/c/assets/{name}.mp4", film)
    site.lesson("en/a.md", "![Words](words.mp4)\n\n![Sums](sums.mp4)")
    [warning] = site.problems()
    assert warning.message == "A subtitle track in 'sums.mp4' was removed."
    assert ".vtt" in warning.hint


def test_a_dashcams_boxes_and_trailer():
    log = (256).to_bytes(4) + b"freeGPS " + LATITUDE.ljust(244)
    extras = box(b"gps ", LATITUDE) + box(b"uuid", bytes(16), LATITUDE)
    header = box(b"moov", one_chunk(b"vide", 8, b"frame"), extras)
    ends = box(b"free", box(b"gps ", LATITUDE)), box(b"gps0", LATITUDE), b"a trailer " + LATITUDE
    film = box(b"mdat", b"frame", log, b"frame") + header + b"".join(ends)
    published = without_place(film)
    assert (LATITUDE in published, published.count(b"frame")) == (False, 2)
    assert one_chunk(b"vide", 8, b"frame") in published
    # The power failed before the header was written.
    assert LATITUDE not in without_place(box(b"mdat", b"frame", log))


def test_what_plays_is_left_alone():
    header = box(b"moov", one_chunk(b"vide", 200, b"frame"))
    frames_outside_mdat = (header + box(b"mdat")).ljust(200, b"x") + b"frame"
    animation = encoded(scenery(8, 8), "AVIF", save_all=True, append_images=[scenery(8, 8)])
    assert b"moov" in animation
    for content in (frames_outside_mdat, animation):
        assert without_place(content) == content


def ffmpeg(*arguments):
    command = ["ffmpeg", "-v", "error", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True, timeout=60)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
def test_a_converted_recording_still_plays(site):
    cue = "ISO 100, GPS (23.3219, 42.6977, 18), HOME(23.3219,42.6977) [latitude: 42.6977]"
    route = site.write("courses/c/assets/b.srt", f"1\n00:00:00,000 --> 00:00:00,200\n{cue}\n")
    tagged = ["-metadata", f"location={PLACE}"]
    subtitled = ["-map", "1", "-map", "0", "-c:s", "mov_text"]
    options = {
        **{f"a.{suffix}": tagged for suffix in ("ogg", "opus", "mp3", "flac")},
        "b.webm": tagged,
        "c.mp4": subtitled,
        "d.mp4": [*subtitled, "-movflags", "empty_moov"],
        "e.mp4": [*subtitled, "-movflags", "empty_moov+omit_tfhd_offset"],
        "f.mp4": [*subtitled, "-movflags", "empty_moov+default_base_moof"],
    }
    sources = [site.write(f"courses/c/assets/{name}", b"") for name in options]
    outputs = [word for file in sources for word in (*options[file.name], file)]
    ffmpeg("-y", "-f", "lavfi", "-i", "sine=d=0.2", "-i", route, *outputs)
    assert all(LATITUDE in file.read_bytes() for file in sources)
    site.lesson("en/a.md", " ".join(f"![A]({file.name})" for file in sources))
    told = {problem.message for problem in site.problems()}
    assert told == {f"A subtitle track in '{name}.mp4' was removed." for name in "cdef"}
    assert [path for path, content in snapshot(site.output).items() if LATITUDE in content] == []
    assert "ISO 100" in next(site.output.glob("-/assets/*.vtt")).read_text()
    for source in sources:
        [published] = site.output.glob(f"-/assets/{source.stem}.*{source.suffix}")
        before, after = (ffmpeg("-i", file, "-f", "md5", "-") for file in (source, published))
        assert (after.stdout, after.stderr) == (before.stdout, b"")
