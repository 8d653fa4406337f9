from xml.etree import ElementTree

import pytest

PLAIN = '<svg xmlns="http://www.w3.org/2000/svg" width="3in" height="1in"><rect class="d-box" width="9" height="9"/></svg>'
STYLED = """<?xml version="1.0"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:i="urn:editor" viewBox="0 0 9 9">
<i:view i:zoom="2"/><style>g > path {fill: #f00}</style><defs><path id="p" d="M0 0h9v9z"/></defs>
<use xlink:href="#p"/><image href="data:image/png;base64,AAAA"/><text aria-label="a &lt; b">a&#160;&amp; b</text>
<foreignObject><div xmlns="http://www.w3.org/1999/xhtml">one<br/>two</div></foreignObject></svg>"""


def published_svg(site):
    [file] = site.output.glob("-/assets/*.svg")
    return ElementTree.parse(file).getroot()


def test_a_colourless_file_is_inlined_and_scales(site, render):
    site.write("courses/c/assets/f.svg", PLAIN)
    page = render(":::figure The caption\n![A box](f.svg)\n:::")
    svg = page.body.select_one("figure svg.themed")
    assert (svg["viewbox"], svg["role"], svg["aria-label"], page.codes) == (
        "0 0 288 96",
        "img",
        "A box",
        [],
    )
    assert not list(site.output.glob("-/assets/*"))


def test_a_coloured_file_stays_a_file_with_all_that_it_draws(site, render):
    site.write("courses/c/assets/f.svg", STYLED)
    page = render(":::figure\n![Red](f.svg)\n:::")
    assert (page.body.img["alt"], page.codes) == ("Red", [])
    parts = {element.tag.partition("}")[2]: element for element in published_svg(site).iter()}
    assert parts["style"].text == "g > path{fill: #f00}"
    assert (parts["use"].get("href"), parts["image"].get("href")) == (
        "#p",
        "data:image/png;base64,AAAA",
    )
    assert parts["text"].text == "a\xa0& b"
    assert (parts["div"].tag, "".join(parts["div"].itertext())) == (
        "{http://www.w3.org/1999/xhtml}div",
        "onetwo",
    )


def test_a_file_cannot_run_script(site, render):
    hostile = (
        '<svg xmlns="http://www.w3.org/2000/svg" onload="a()"><script>b()</script><a href="javascript:c()"><text>t</text></a>'
        '<set attributeName="href" to="javascript:d()"/><style>@import "https://example.org/e.css";</style>'
        '<foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="javascript:f()"/></foreignObject></svg>'
    )
    site.write("courses/c/assets/f.svg", hostile)
    assert set(render("![x](f.svg)").codes) == {"removed-markup"}
    text = ElementTree.tostring(published_svg(site), encoding="unicode")
    assert not any(word in text for word in ("()", "import", "iframe"))
    assert ">t<" in text


@pytest.mark.parametrize(
    "content", ['<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>', "<svg><g></svg>", "<p/>", b"\xff"]
)
def test_an_unreadable_file_is_named(site, render, content):
    site.write("courses/c/assets/f.svg", content)
    assert render(":::figure\n![x](f.svg)\n:::").codes == ["bad-svg"]


def test_figures_keep_their_ids_and_styles_to_themselves(site, render, page, host):
    def figure(colour):
        return (
            f'<svg viewBox="0 0 40 40"><title>{colour}</title><style>rect, p, svg > #b {{fill: {colour}; display: block}}</style>\n\n'
            '<rect id="b" width="9" height="9"/><use href="#b" x="20"/><path d="M0 30h30" marker-end="url(#arrow)"/></svg>'
        )

    rendered = render(
        f'{figure("red")}\n\nText\n\n{figure("blue")}\n\n<svg aria-label="x"><rect width="9" height="9"/></svg>'
    )
    assert rendered.codes == []
    page.goto(f"{host(site.output)}en/c/a/")
    fills = page.eval_on_selector_all(
        "[data-lesson-body] rect", "rects => rects.map(rect => getComputedStyle(rect).fill)"
    )
    assert fills[:2] == ["rgb(255, 0, 0)", "rgb(0, 0, 255)"]
    assert fills[2] not in fills[:2]
    for svg in rendered.body.select("svg")[:2]:
        assert svg.use["href"] == f"#{svg.rect['id']}"
        assert svg.select_one("[marker-end]")["marker-end"] == f"url(#{svg.marker['id']})"
    assert len({rect["id"] for rect in rendered.body.select("rect[id]")}) == 2


def test_a_shape_left_open_does_not_hide_those_after_it(render):
    page = render(
        '<svg aria-label="a"><g><rect width="9" height="9"><circle r="2"><title>t</title></circle><text>b</text></g></svg>'
    )
    assert [shape.name for shape in page.body.g.children] == ["rect", "circle", "text"]
    assert page.body.circle.title.text == "t"
