"""What is published of a photo, a screenshot and an animation."""

import re
import struct
import subprocess
import sys
import zlib
from io import BytesIO
from zipfile import ZipFile

import pytest
from figures.darkroom import SECRET, encoded, phone_metadata, phone_photo, scenery, screenshot
from harness import hosted, snapshot
from offline.downloading import CACHED, download
from PIL import Image, ImageCms, ImageSequence, PngImagePlugin
from playwright.sync_api import expect

from coursegen.cli import main
from coursegen.recipes import picture

PHONE = {"viewport": {"width": 360, "height": 740}, "device_scale_factor": 3}


def published(site, url):
    return Image.open(site.output / url.replace("../", ""))


def shown(site, files, body=None):
    """Builds a lesson that shows each file, and returns its body."""
    for name, content in files.items():
        site.write(f"courses/c/assets/{name}", content)
    site.lesson("en/a.md", body or "\n\n".join(f"![A picture]({name})" for name in files))
    assert site.problems() == []
    return site.page("en/a").select_one("[data-lesson-body]")


def is_near(colour, wanted):
    return all(abs(one - other) < 12 for one, other in zip(colour, wanted, strict=True))


def test_a_photo_is_upright_and_tells_nothing_however_it_is_used(site):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Location", SECRET.decode())
    small = scenery(40, 30)
    files = {
        "p.JPG": phone_photo(),
        "p.png": encoded(small, "PNG", pnginfo=notes, **phone_metadata()),
        "p.webp": encoded(small, "WEBP", **phone_metadata()),
        "p.avif": encoded(small, "AVIF", **phone_metadata()),
        "p.gif": encoded(small, "GIF", comment=SECRET),
        "two.jpg": encoded(small, "MPO", save_all=True, append_images=[small], **phone_metadata()),
    }
    assert all(SECRET in content for content in files.values())
    uses = "".join(f"![A]({name}) [whole]({name})\n\n" for name in files)
    uses += '<video poster="p.JPG"></video><picture><source srcset="p.JPG 2x"><img src="p.JPG" alt="A"></picture>'
    body = shown(site, files, uses)
    assert [path for path, content in snapshot(site.output).items() if SECRET in content] == []
    urls = [body.img["src"], body.a["href"], body.video["poster"], body.source["srcset"].split()[0]]
    for url in urls:
        photo = published(site, url)
        assert (photo.size, dict(photo.getexif())) == ((600, 900), {})
        assert is_near(photo.getpixel((20, 20)), (255, 0, 0))
    assert [published(site, url).format for url in urls] == ["WEBP", "JPEG", "WEBP", "JPEG"]
    assert (body.img["width"], body.img["height"]) == ("600", "900")
    assert published(site, body.select("a")[1]["href"]).tobytes() == small.tobytes()


def test_a_size_that_the_author_states_keeps_the_proportions(site):
    stated = ("{width=100}", "{height=100}", "{width=50%}", "{height=3em}")
    files = {"p.png": encoded(screenshot(400, 200), "PNG")}
    images = shown(site, files, " ".join(f"![A](p.png){each}" for each in stated)).select("img")
    assert [(image["width"], image["height"], image.get("style")) for image in images] == [
        ("100", "50", None),
        ("200", "100", None),
        ("400", "200", "width:50%;"),
        ("400", "200", "width:auto;height:3em;"),
    ]


def test_colours_are_those_that_were_meant(site):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    see_through = Image.new("P", (9, 9))
    files = {
        "profile.jpg": encoded(Image.new("RGB", (9, 9), "red"), "JPEG", icc_profile=swapped),
        "print.jpg": encoded(Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "JPEG"),
        "deep.png": encoded(Image.new("I;16", (9, 9), 0x8000), "PNG"),
        "clear.png": encoded(see_through, "PNG", transparency=0),
    }
    images = [published(site, image["src"]) for image in shown(site, files).select("img")]
    wanted = [(0, 0, 255, 255), (0, 255, 255, 255), (128, 128, 128, 255), (0, 0, 0, 0)]
    for image, colour in zip(images, wanted, strict=True):
        assert is_near(image.convert("RGBA").getpixel((4, 4)), colour)


def test_a_screenshot_keeps_every_pixel_and_a_photo_in_png_does_not(site):
    window = screenshot(1700, 300)
    files = {"s.png": encoded(window, "PNG"), "p.png": encoded(scenery(500, 300), "PNG")}
    sharp, photo = shown(site, files).select("img")
    assert published(site, sharp["src"]).tobytes() == window.tobytes()
    assert not sharp.has_attr("srcset")
    assert [choice.split()[1] for choice in photo["srcset"].split(",")] == ["400w", "500w"]


@pytest.mark.parametrize(("file_format", "loop"), [("GIF", {}), ("PNG", {"loop": 0})])
def test_an_animation_keeps_its_frames_and_its_pace(site, file_format, loop):
    first, *rest = [Image.new("RGB", (9, 9), colour) for colour in ("red", "lime", "blue")]
    content = encoded(
        first, file_format, save_all=True, append_images=rest, duration=[50, 700, 90], **loop
    )
    film = published(site, shown(site, {f"a.{file_format}": content}).img["src"])
    frames = [
        (frame.convert("RGB").getpixel((4, 4)), frame.info["duration"])
        for frame in ImageSequence.Iterator(film)
    ]
    assert frames == [((255, 0, 0), 50), ((0, 255, 0), 700), ((0, 0, 255), 90)]
    assert film.info["loop"] == loop.get("loop", 1)


def png_claiming(side):
    """Its header alone, so that a test of the refusal cannot fill the memory."""
    whole = encoded(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + whole[24:29]
    return whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]


def test_what_cannot_be_used_is_left_out_and_named_at_its_line(site):
    files = {
        "big.png": png_claiming(12_000),
        "bomb.png": png_claiming(60_000),
        "cut.jpg": phone_photo(200, 200)[:3000],
        "phone.heic": b"\0\0\0\x18ftypheic" + SECRET,
    }
    for name, content in files.items():
        site.write(f"courses/c/assets/{name}", content)
    site.lesson("en/a.md", "![A](big.png)\n![A](bomb.png)\n![A](cut.jpg)\n[A](phone.heic)")
    found = [(item.code, item.line, "million pixels" in item.message) for item in site.problems()]
    assert found == [("bad-picture", line, line < 6) for line in (4, 5, 6, 7)]
    assert not list(site.output.glob("-/assets/*"))


def test_a_programs_data_stays_byte_for_byte(site):
    photo = encoded(scenery(200, 200), "JPEG", comment="Read me")
    shown(site, {"p.jpg": photo}, "![A](p.jpg)\n\n```python run files=p.jpg\nprint(1)\n```")
    [data] = site.output.glob("-/assets/*.jpg")
    assert data.read_bytes() == photo


def test_a_name_may_hold_spaces(site):
    dot = encoded(Image.new("RGB", (9, 9)), "JPEG")
    text = '![cat](my pic.JPG) ![*a* dog](my pic (1).jpg "Rex"){width=5} Wow![1](see it. Now) `![a](b c.png)`'
    body = shown(site, {"my pic.JPG": dot, "my pic (1).jpg": dot}, text)
    found = [(image["alt"], image.get("title"), image["width"]) for image in body.select("img")]
    assert found == [("cat", None, "9"), ("a dog", "Rex", "5")]
    assert body.text.strip() == "Wow![1](see it. Now) ![a](b c.png)"


def test_a_picture_is_made_once_and_a_package_takes_one_size(site, monkeypatch):
    calls, make = [], picture.make
    monkeypatch.setattr(picture, "make", lambda source: calls.append(source) or make(source))
    site.lesson("ar/a.md", "![A](p.jpg)")
    shown(site, {"p.jpg": phone_photo()})
    shown(site, {}, "Edited. ![A](p.jpg)")
    assert len(list(site.output.glob("-/assets/*"))) == 2
    monkeypatch.chdir(site.root)
    assert main(["export", "scorm", "--course", "c", "--lang", "en", "-o", "c.zip"]) == 0
    with ZipFile("c.zip") as package:
        [name] = [name for name in package.namelist() if name.startswith("-/assets/")]
        page = package.read("en/c/a/index.html").decode()
        assert Image.open(BytesIO(package.read(name))).size == (600, 900)
    assert (name in page, "srcset" in page, len(calls)) == (True, False, 1)


def test_a_site_without_figures_loads_none_of_their_libraries(site):
    site.lesson("en/a.md")
    program = "import coursegen, sys; assert coursegen.build('.').ok; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=site.root, text=True)
    assert {"PIL", "merman", "jinja2"} & set(loaded.split()) == {"jinja2"}


def test_three_photos_are_light_on_a_phone_and_show_offline(site, new_page):
    landscape = scenery(4000, 3000)
    files = {
        f"p{turn}.jpg": encoded(landscape, "JPEG", quality=90, **phone_metadata(turn))
        for turn in (1, 6, 8)
    }
    shown(site, files)
    page = new_page(**PHONE)
    load_all = """images => Promise.all(images.map(image => {
        image.loading = "eager";
        return image.decode().then(() => image.currentSrc);
    }))"""
    with hosted(site.output) as url:
        page.goto(f"{url}en/c/a/")
        page.eval_on_selector_all("main img", load_all)
        entries = page.evaluate("performance.getEntries().map(entry => entry.encodedBodySize ?? 0)")
        assert 100_000 < sum(entries) <= 400_000
        download(page, f"{url}en/c/")
    assert sum(".webp" in address for address in page.evaluate(CACHED)) == 3
    page.set_viewport_size({"width": 1200, "height": 800})
    page.goto(f"{url}en/c/a/")
    assert all(".w1600." in source for source in page.eval_on_selector_all("main img", load_all))


def press_print(page):
    """Returns what counts the times that the page was sent to the printer."""
    page.evaluate("""() => {
        const counts = document.body.dataset;
        counts.prints = 0;
        addEventListener("beforeprint", () => counts.prints++);
    }""")
    page.get_by_role("button", name="Print").click()
    return page.locator("body")


def test_printing_waits_for_each_picture_to_arrive_or_fail(site, page, host):
    shown(site, {f"{width}.png": encoded(screenshot(width, 90), "PNG") for width in (100, 200)})
    held = []
    page.route(re.compile(r"/[12]00\."), lambda route: held.append(route))
    page.goto(f"{host(site.output)}en/c/-/print/", wait_until="domcontentloaded")
    body = press_print(page)
    page.get_by_role("button", name="Print").click()
    bar = page.get_by_role("progressbar")
    expect(bar).to_have_attribute("max", "2")
    held[0].abort()
    expect(bar).to_have_attribute("value", "1")
    expect(body).to_have_attribute("data-prints", "0")
    held[1].continue_()
    expect(body).to_have_attribute("data-prints", "1")
    expect(bar).to_have_count(0)


def test_a_tall_screenshot_prints_on_one_page(site, page, host, tmp_path):
    shown(site, {"s.png": encoded(screenshot(700, 4000), "PNG")})
    page.goto(f"{host(site.output)}en/c/-/print/")
    expect(press_print(page)).to_have_attribute("data-prints", "1")
    page.pdf(path=tmp_path / "book.pdf", format="A4")
    listing = subprocess.check_output(["pdfimages", "-list", tmp_path / "book.pdf"], text=True)
    [row] = [line.split() for line in listing.splitlines() if " image " in line]
    across, down = int(row[12]), int(row[13])
    assert across == pytest.approx(down, rel=0.01)
    assert 7 < 4000 / down < 10  # in inches
