"""A site of one's own, from settings alone: logo, icon, previews, accent, links and scripts."""

import json
import random
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from harness import axe_violations, png
from PIL import Image
from playwright.sync_api import expect

from coursegen.render.accent import accent_css

LOGO = '<svg viewBox="0 0 9 9" onload="alert(1)"><circle cx="4" cy="4" r="4" fill="red"/></svg>'


def settings(site, **keys):
    site.lesson("en/a.md")
    site.lesson("ar/a.md", title="درس")
    site.write("coursegen.yaml", {"baseUrl": "https://example.org/ml/"} | keys)


def published(site, url):
    return site.output / re.sub(r"^(\.\./)+|^https://example.org/ml/", "", url)


def photo_with_position():
    exif = Image.Exif()
    exif.get_ifd(0x8825)[2] = (42.0, 41.0, 0.0)
    buffer = BytesIO()
    Image.new("RGB", (2400, 1260), "teal").save(buffer, "JPEG", exif=exif)
    return buffer.getvalue()


def test_pictures_are_published_sanitised_and_sized(site):
    settings(site, logo="assets/logo.svg", icon="icon.png", image="shore.jpg")
    site.write("assets/logo.svg", LOGO)
    site.write("icon.png", png())
    site.write("assets/shore.jpg", photo_with_position())
    assert site.problems() == []
    page = site.page("ar/a")
    logo = published(site, page.select_one(".brand img")["src"]).read_text()
    assert "<circle" in logo
    assert "onload" not in logo
    touch_icon = page.select_one("[rel=apple-touch-icon]")["href"]
    assert Image.open(published(site, touch_icon)).size == (192, 192)
    preview = Image.open(published(site, page.select_one("[property='og:image']")["content"]))
    assert (preview.size, dict(preview.getexif())) == ((1200, 630), {})
    icons = json.loads((site.output / "en/-/site.webmanifest").read_text())["icons"]
    assert Image.open(published(site, icons[-1]["src"])).size == (512, 512)


def test_a_package_shows_the_logo_and_runs_no_counter(site):
    settings(site, logo="logo.svg", scripts=[{"src": "https://stats.example/count.js"}])
    site.write("logo.svg", LOGO)
    assert site.run("export", "scorm", "-o", "c.zip").returncode == 0
    with ZipFile(site.root / "c.zip") as package:
        page = package.read("en/c/a/index.html").decode()
        assert re.search(r'<img src="[./]*([^"]+)', page)[1] in package.namelist()
    assert "stats.example" not in page


def test_a_course_has_its_own_preview(site):
    settings(site, image="shore.jpg")
    site.write("shore.jpg", photo_with_position())
    site.write("courses/c/course.yaml", "image: cover.png\n")
    site.write("courses/c/assets/cover.png", png())
    assert site.problems() == []
    assert site.page("en/a").select_one("[property='og:image']")["content"].endswith(".png")
    assert '.jpg">' in (site.output / "index.html").read_text()


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("logo: lost.png", "missing-file"),
        ("logo: ../outside.png", "missing-file"),
        ("icon: coursegen.yaml", "bad-value"),
        ("image: logo.svg", "bad-value"),
        ("accent: #7a2e8e", "bad-value"),
        ("accent: 'red; color: blue'", "bad-value"),
        ("links: [{title: Run, url: 'javascript:alert(1)'}]", "broken-link"),
        ("links: [{title: Lost, url: c/lost}]", "broken-link"),
        ("scripts: [{src: 'http://example.org/a.js'}]", "bad-value"),
        ("scripts: [{src: 'https://example.org/a.js; img-src *'}]", "bad-value"),
        ("scripts: [{src: 'https://example.org/a.js', connect: '*'}]", "bad-value"),
        ("scripts: [{src: 'https://example.org/a.js', attributes: {onload: x}}]", "bad-value"),
        ("mute: [missing-altt]", "bad-value"),
        ("mute: [syntax]", "bad-value"),
    ],
)
def test_a_bad_setting_is_named_at_its_line(site, line, code):
    site.lesson("en/a.md")
    site.write("../outside.png", png())
    site.write("coursegen.yaml", f"title: School\n{line}\n")
    assert [(each.path, each.line, each.code) for each in site.problems()] == [
        ("coursegen.yaml", 2, code)
    ]


def test_header_links_open_in_the_readers_language(site):
    links = [
        {"title": {"en": "About", "ar": "من نحن"}, "url": "about"},
        {"title": "English only", "url": "other/x"},
        {"title": "<b>Forum</b>", "url": "https://forum.example.org/?a=1&b=2"},
    ]
    settings(site, links=links)
    site.write("pages/en/about.md", "# About\n")
    site.write("courses/other/en/x.md", "# X\n")
    assert site.problems() == []
    assert [(a.text, a["href"]) for a in site.page("ar/a").select(".header-links details a")] == [
        ("من نحن", "../../../ar/about/"),
        ("English only", "../../../en/other/x/"),
        ("<b>Forum</b>", "https://forum.example.org/?a=1&b=2"),
    ]


def contrast(first, second):
    def luminance(colour):
        channels = [value / 255 for value in colour]
        red, green, blue = [
            each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
            for each in channels
        ]
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    darker, lighter = sorted(map(luminance, (first, second)))
    return lighter / darker


def test_any_accent_is_readable_on_its_own_tint_in_both_schemes():
    colours = random.Random(1)
    typed = ["white", "black", "yellow", "blue"]
    typed += [f"#{colours.randrange(1 << 24):06x}" for _ in range(200)]
    for colour in typed:
        shades = map(bytes.fromhex, re.findall(r"#(\w{6})", accent_css(colour)))
        for shade, page in zip(shades, (b"\xfc\xfb\xf7", b"\x18\x21\x24"), strict=True):
            tint = [0.1 * own + 0.9 * under for own, under in zip(shade, page, strict=True)]
            assert contrast(shade, tint) >= 4.5, colour


def test_a_pale_accent_with_logo_and_links_passes_axe_on_a_phone(site, host, new_page):
    settings(site, accent="#ffee00", logo="logo.svg", links=[{"title": "Course", "url": "c"}])
    site.write("logo.svg", LOGO)
    assert site.problems() == []
    url = host(site.output)
    for scheme in ("light", "dark"):
        page = new_page(viewport={"width": 360, "height": 700}, color_scheme=scheme)
        page.goto(f"{url}ar/c/a/")
        page.click(".header-links summary")
        assert axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("link", name="Course", exact=True).click()
        colour = page.locator("[data-start]").evaluate("a => getComputedStyle(a).backgroundColor")
        red, green, blue = map(int, re.findall(r"\d+", colour))
        assert red >= green > blue == 0


def test_only_a_named_script_runs_and_it_reaches_only_its_host(site, host, page):
    script = {
        "src": "https://stats.example/count.js?v=2",
        "connect": "https://stats.example",
        "attributes": {"data-site": 'a"b'},
    }
    settings(site, scripts=[script])
    assert site.problems() == []
    counter = """
      const site = document.currentScript.dataset.site;
      const reach = (url) => fetch(url).then(() => "sent", () => "blocked");
      const load = (url) => import(url).then(() => "ran", () => "blocked");
      Promise.all([
        reach("https://stats.example/hit"),
        reach("https://other.example/hit"),
        load("https://stats.example/more.js"),
      ]).then((outcomes) => { document.title = [site, ...outcomes].join(" "); });
    """

    def answer(route):
        body = counter if "count.js" in route.request.url else ""
        headers = {"Access-Control-Allow-Origin": "*"}
        route.fulfill(body=body, content_type="text/javascript", headers=headers)

    page.route("https://*.example/**", answer)
    page.goto(f"{host(site.output)}en/c/a/")
    expect(page).to_have_title('a"b sent blocked blocked')
