"""Each engine draws formulas as TeX does, by the boxes that it gives their parts."""

import pytest
from harness import SiteFolder

FORMULAS = {
    "brackets": r"\left( \frac{\frac{a}{b}}{\frac{c}{d}} \right)",
    "aligned": r"\begin{aligned} a &= b + c \\ ddd &= e \end{aligned}",
    "overline": r"\overline{A \cup B}",
    "boxed": r"\boxed{x = 2}",
    "rules": r"\begin{array}{c|c} a & b \\ \hline c & d \end{array}",
    "function": r"a \sin{x}",
    "cancel": r"\cancel{x}",
    "tag": r"x = 1 \tag{3}",
    "word": r"v_{سسسسس} + v_{س}",
    "phrase": r"\text{طول X الكلي}",
    "long": "y = " + " + ".join(f"a_{{{index}}} x^{{{index}}}" for index in range(14)),
}
BOXES = """return [...document.querySelectorAll(arguments[0])].map((part) => {
    const { left, right, width, height } = part.getBoundingClientRect();
    return { left, right, width, height };
})"""
BORDER = "return parseFloat(getComputedStyle(document.querySelector(arguments[0]))[arguments[1]])"
LEFT_OF_LETTER = """const range = new Range();
const text = document.querySelector("#phrase mtext").firstChild;
range.setStart(text, arguments[0]);
range.setEnd(text, arguments[0] + 1);
return range.getBoundingClientRect().left"""
STRIKE = "return getComputedStyle(document.querySelector('menclose')).backgroundImage"
IS_FONT_LOADED = "return [...document.fonts].map((font) => font.status).join() === 'loaded'"


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("formulas"))
    blocks = [f'<div id="{name}">\n\n$${tex}$$\n\n</div>' for name, tex in FORMULAS.items()]
    site.lesson("ar/a.md", "\n\n".join(blocks))
    assert site.problems() == []
    return site.output


def test_formulas_in_arabic_on_a_phone(engine, visit, sheet):
    reader = visit(sheet)
    reader.open_on_phone("ar/c/a/")
    reader.until(lambda: reader.script(IS_FONT_LOADED), "the font")

    def boxes(selector):
        return reader.script(BOXES, selector)

    reader.until(lambda: boxes("#brackets mo")[0]["height"] > 40, "tall brackets")
    first, second = boxes("#aligned mtd > mo:first-child")
    assert first["left"] == pytest.approx(second["left"], abs=1)
    assert boxes("#aligned mtd:first-child > mi")[0]["right"] == pytest.approx(
        boxes("#aligned mtd:first-child > mi")[-1]["right"], abs=2
    )
    assert reader.script(BORDER, "#overline math > mrow", "borderTopWidth") > 0
    assert len(boxes("#overline math > mrow mi")) == 2
    assert reader.script(BORDER, "#boxed math > mrow", "borderLeftWidth") > 0
    assert reader.script(BORDER, "#rules mtr + mtr > mtd", "borderTopWidth") > 0
    assert reader.script(BORDER, "#rules mtd", "borderRightWidth") > 0
    # The other engines strike it through themselves.
    assert ("gradient" in reader.script(STRIKE)) == (engine == "chromium")
    factor, function, argument = boxes("#function mi")
    assert function["left"] - factor["right"] > 2 and argument["left"] - function["right"] > 2
    assert boxes("#tag .math-tag")[0]["left"] > boxes("#tag mn")[0]["right"] + 30
    word, letter = boxes("#word mtext")
    assert word["width"] < 4.5 * letter["width"], "joined letters are narrower than lone ones"
    assert reader.script(LEFT_OF_LETTER, 0) > reader.script(LEFT_OF_LETTER, 7)
    terms = boxes("#long mi")
    assert min(term["left"] for term in terms) >= 0 and max(term["right"] for term in terms) <= 360
