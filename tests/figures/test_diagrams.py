"""A `mermaid` fence becomes a figure."""

import sys

import pytest

from coursegen.recipes import diagram

FLOW = "flowchart TD\n  A[Heat] --> B{Boils?}"
# For each label: its words, how far it sticks out of its shape, and both their lightnesses.
NODES = """nodes => nodes.map(node => {
    const [shape, text] = [node.querySelector("rect, polygon, path"), node.querySelector("text, p")];
    const [outer, inner] = [shape, text].map(part => part.getBoundingClientRect());
    const lightness = part => {
        const canvas = document.createElement("canvas").getContext("2d");
        canvas.fillStyle = getComputedStyle(part)[part.matches('p') ? 'color' : 'fill'];
        canvas.fillRect(0, 0, 1, 1);
        return canvas.getImageData(0, 0, 1, 1).data[1];
    };
    const overhang = Math.max(outer.left - inner.left, inner.right - outer.right);
    return {overhang, shape: lightness(shape), text: lightness(text)};
})"""


def fence(code, options=""):
    return f"```mermaid {options}\n{code}\n```\n"


def test_a_diagram_is_a_named_figure_that_runs_nothing(site):
    site.write("courses/c/assets/d.mmd", FLOW)
    hostile = (
        'flowchart TD\n  A["Hot <img src=x onerror=alert(1)>"]\n  click A "https://example.org/"'
    )
    blocks = [
        fence(f"{FLOW}\n  accTitle: Boiling"),
        f":::figure Caption\n{fence(FLOW)}:::\n",
        fence(FLOW, "title=Titled"),
        fence("", "file=d.mmd"),
        fence("%%{init: {'htmlLabels': true}}%%\n" + hostile),
    ]
    site.lesson("en/a.md", "\n".join(blocks))
    assert {item.code for item in site.problems()} == {"removed-markup"}
    body = site.page("en/a").select_one("[data-lesson-body]")
    names = [svg["aria-label"] for svg in body.select("figure > svg[role=img]")]
    assert names[:4] == ["Boiling", "Caption", "Titled", "Heat Boils?"]
    assert [caption.text for caption in body.select("figcaption")] == ["Caption", "Titled"]
    assert body.select("pre, figure figure, [onerror], [src], [href]") == []
    ids = [element["id"] for element in body.select("[id]")]
    assert len(ids) == len(set(ids))


def test_a_fault_has_its_line_and_the_text_is_kept(site):
    site.lesson(
        "en/a.md", "Text.\n\n" + fence("flowchart TD\n  A --> B\n  B -> [oops") + fence("drawing")
    )
    problems = site.problems()
    assert [(item.code, item.line) for item in problems] == [
        ("bad-diagram", 9),
        ("bad-diagram", 12),
    ]
    assert "B -> [oops" in site.page("en/a").select_one("pre").text


def test_without_the_library_the_message_says_what_to_install(site, monkeypatch):
    monkeypatch.setitem(sys.modules, "merman", None)
    site.lesson("en/a.md", fence(FLOW))
    [problem] = site.problems()
    assert (problem.line, 'pip install "merman' in problem.hint) == (4, True)


def test_a_text_edit_draws_nothing_again(site, monkeypatch):
    calls, make = [], diagram.make
    monkeypatch.setattr(
        diagram, "make", lambda text, **options: calls.append(text) or make(text, **options)
    )
    for words in ("One.", "Two.", "Three."):
        site.lesson("en/a.md", f"{words}\n\n{fence(FLOW)}")
        assert site.problems() == []
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("lang", "label"),
    [("ar", "سخّن الماء حتى يغلي ثم سجّل الدرجة"), ("zh", "把水加热到沸腾然后记录温度计上的读数")],
)
def test_labels_fit_and_can_be_read_in_light_and_dark(site, new_page, host, lang, label):
    flow = f"flowchart LR\n  A[{label}] --> B([{label}]) --> C[{label}]"
    blocks = [flow, f"stateDiagram-v2\n  A: {label}", f"{flow}\n  style A fill:#ff9"]
    site.lesson(f"{lang}/a.md", "".join(map(fence, blocks)))
    assert site.problems() == []
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.goto(f"{host(site.output)}{lang}/c/a/")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    def are_dark():
        nodes = page.eval_on_selector_all(".node", NODES)
        for node in nodes:
            assert node["overhang"] < 0 and abs(node["shape"] - node["text"]) > 150, nodes
        return [node["shape"] < 100 for node in nodes]

    assert are_dark() == [True] * 4 + [False] * 3
    page.evaluate("document.documentElement.dataset.scheme = 'light'")
    assert are_dark() == [False] * 7


def test_a_timeline_wraps_words_that_have_no_spaces(site):
    entry = "公元前221年秦始皇统一六国，建立了中国历史上第一个中央集权的王朝"
    title = "中国历史上的重要朝代以及它们的主要成就"
    site.lesson("en/a.md", fence(f"timeline\n  title {title}\n  秦 : {entry}"))
    assert site.problems() == []
    drawing = site.page("en/a").select_one("svg.drawing")
    _, *lines = [line.text.strip() for line in drawing.select("tspan")]
    assert lines == ["公元前221年秦始皇统", "一六国，建立了中国", "历史上第一个中央集", "权的王朝"]
    assert title in drawing.text
