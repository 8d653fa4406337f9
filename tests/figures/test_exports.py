"""SVG as other tools write it looks the same once it is sanitised."""

from base64 import b64encode
from io import BytesIO, StringIO

from PIL import Image, ImageChops

from coursegen.markup import drawing

ROOT = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="400" height="240"'
XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'
ICON = b64encode(f'{ROOT}><circle cx="99" cy="99" r="90" fill="teal"/></svg>'.encode()).decode()

LIKE_MERMAID = f"""{ROOT} id="m" aria-roledescription="flowchart-v2">
<style>#m p{{margin:0}} #m [data-look="neo"] rect{{fill:#ecf;stroke:#93d}}</style>
<g data-look="neo" data-id="A"><rect name="A" width="120" height="50"/><foreignObject x="9" y="9" width="100" height="24"
><div {XHTML} style="display:table-cell;white-space:nowrap;line-height:1.5"><span><p>Heat it</p></span></div></foreignObject></g></svg>"""

LIKE_DRAW_IO = f"""{ROOT} host="app" content="&lt;mxfile/&gt;">
<style>@import url("https://example.org/font.css");</style>
<switch><foreignObject width="100%" height="100%" requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"
><div {XHTML}><font color="#cc0000" face="monospace" size="5">Red</font> <u>lined</u><br/><ul><li>One</li><li>Two</li></ul>
<hr/><table border="1" cellpadding="4"><tbody><tr><td colspan="2" align="center">A</td></tr><tr><td>B</td><td bgcolor="gold">C</td></tr></tbody></table></div
><h3 {XHTML}>Beside</h3></foreignObject><text y="20">Red li...</text></switch>
<image x="250" y="120" width="120" height="90" xlink:href="data:image/svg+xml;base64,{ICON}"/>
<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>
<a xlink:href="https://example.org/" target="_blank"><text y="99">Text is not SVG</text></a></switch></svg>"""

LIKE_INKSCAPE = f"""{ROOT} xmlns:i="urn:editor" i:version="1" zoomAndPan="magnify" font-size="24" xml:space="preserve">
<switch><foreignObject requiredExtensions="urn:editor" width="1" height="1"/><rect width="50" height="9" fill="red"/></switch>
<text x="9" y="40">الأول <tspan fill="red">الثاني</tspan> الثالث</text>
<text x="9" y="80">مر<tspan fill="red">حب</tspan>ا</text>
<text x="9" y="120" dx="0 9 0 9">שלום</text>
<text x="9" y="160">The word   ماء means water</text>
<text style="direction:rtl"><tspan x="390" y="190">سطر أول.</tspan><tspan x="390" y="220">سطر ثان!</tspan></text></svg>"""


def from_matplotlib():
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4, 2.5))
    bars, grid = figure.subplots(1, 2)
    bars.bar([1, 2], [3, 4], hatch="//", label="$x^2$")
    bars.legend()
    grid.imshow([[0, 1], [2, 3]])
    text = StringIO()
    figure.savefig(text, format="svg")
    return text.getvalue()


def test_each_export_is_the_same_to_the_pixel_and_raises_no_warning(site, page):
    exports = [LIKE_MERMAID, LIKE_DRAW_IO, LIKE_INKSCAPE, from_matplotlib()]
    for index, export in enumerate(exports):
        site.write(f"courses/c/assets/{index}.svg", export)
    site.lesson("en/a.md", " ".join(f"![A]({index}.svg)" for index in range(len(exports))))
    assert site.problems() == []

    def drawn(content):
        page.set_content(
            f'<img width="400" src="data:image/svg+xml;base64,{b64encode(content).decode()}">'
        )
        return Image.open(BytesIO(page.locator("img").screenshot())).convert("RGB")

    for index, export in enumerate(exports):
        [file] = site.output.glob(f"-/assets/{index}.*.svg")
        before = drawn(export.encode())
        assert len(before.getcolors(100_000)) > 20
        difference = ImageChops.difference(before, drawn(file.read_bytes())).convert("L")
        assert sum(difference.histogram()[24:]) == 0, index


def test_a_file_states_its_dimensions(site):
    sizes = [
        'width="3in" height="1in"',
        'viewBox="0 0 20 10"',
        'width="100%" style="max-width: 90px" viewBox="0 0 90 30"',
    ]
    for index, size in enumerate(sizes):
        site.write(
            f"courses/c/assets/{index}.svg", f'<svg xmlns="http://www.w3.org/2000/svg" {size}/>'
        )
    site.lesson("en/a.md", "![A](0.svg) ![A](1.svg) ![A](2.svg)")
    assert site.problems() == []
    stated = [(image["width"], image["height"]) for image in site.page("en/a").select("main img")]
    assert stated == [("288", "96"), ("720", "360"), ("90", "30")]


def test_a_drawing_that_many_lessons_hold_is_filtered_once_for_all(site, monkeypatch):
    calls, begin = [], drawing.Drawing.__init__
    monkeypatch.setattr(
        drawing.Drawing,
        "__init__",
        lambda *given, **named: calls.append(1) or begin(*given, **named),
    )
    site.write("courses/c/assets/f.svg", f'{ROOT}><path id="p" d="M0 0h9"/><use href="#p"/></svg>')
    for index in range(6):
        site.lesson(f"en/l{index}.md", ":::figure A line\n![](f.svg)\n:::")
    assert site.problems() == []
    assert len(calls) == 2  # as a file, to see whether it has colours, and for pages
    drawings = site.page("en/-/print").select("svg.drawing")
    assert len({svg.path["id"] for svg in drawings}) == 6
    assert all(svg.use["href"] == f"#{svg.path['id']}" for svg in drawings)


def test_embedded_fonts_are_kept_and_hide_nothing_from_the_filter(site):
    faces = [f'src:url("data:font/woff2;base64,{data}")' for data in ("x1", "QUJD/+A=", "x0")]
    rules = "".join(f"@font-face{{{face}}}" for face in faces)
    rules += 'a{content:";base64,A/url"} b{x:y;base64,A/url("https://example.org/")}'
    rules += 'i{x:(;base64,x3("https://example.org/"))}'
    site.write("courses/c/assets/a.svg", f"{ROOT}><style>{rules}</style></svg>")
    site.lesson("en/a.md", "![A](a.svg)")
    site.build()
    [file] = site.output.glob("-/assets/a.*.svg")
    published = file.read_text("utf-8")
    assert "}@font-face{".join(faces) in published
    assert 'url("https:' not in published
