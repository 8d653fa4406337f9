"""Diagrams and pictures, in each engine."""

import time
from io import BytesIO

from harness import png
from PIL import Image

DIAGRAMS = """```mermaid
flowchart LR
  A[سخّن الماء!] -->|نعم| B[سجّل الدرجة] --> C[把水加热] --> D[Wait] --> E[Again] --> F[And again] --> G[Stop]
```

```mermaid
stateDiagram-v2
  state "سخّن الماء حتى يغلي ثم سجّل الدرجة!" as A
  A --> B: 把水加热
```

```mermaid
pie
  "ماء" : 1
  "水" : 2
```
"""


def test_a_diagram_turns_dark_and_opens_larger(visit, site):
    site.write("courses/c/assets/dot.png", png())
    site.lesson("ar/a.md", f"![نقطة](dot.png)\n\n{DIAGRAMS}")
    assert site.problems() == []
    visitor = visit(site.output)
    visitor.open("ar/c/a/")
    visitor.until(
        lambda: visitor.script("return document.querySelector('main img').naturalWidth") == 9
    )
    light = visitor.style(".pieCircle", "fill")
    visitor.script("document.documentElement.dataset.scheme = 'dark'")
    assert (light, visitor.style(".pieCircle", "fill")) == ("rgb(159, 214, 204)", "rgb(29, 92, 85)")
    shrunk = visitor.box("main .drawing")["width"]
    visitor.click(".enlarge button")
    assert visitor.box("dialog .drawing")["width"] > shrunk * 1.25
    visitor.press("ESCAPE")
    visitor.wait_until_gone("dialog")


def test_a_course_is_printed_with_the_picture_at_its_end(visit, site):
    site.write("courses/c/assets/dot.png", png())
    site.lesson("en/a.md", "Text.\n\n" * 400 + "![A dot](dot.png)")
    assert site.problems() == []
    visitor = visit(site.output, pace=lambda path: time.sleep(1 if "/dot." in path else 0))
    visitor.open("en/c/-/print/")
    # A real print dialog would stop the driver.
    visitor.script("window.print = () => { window.printedWidth = document.images[0].naturalWidth }")
    visitor.click("[data-print]")
    visitor.until(lambda: visitor.script("return 'printedWidth' in window"))
    assert visitor.script("return printedWidth") == 9


def test_a_label_reads_from_the_right_across_its_parts(visit, site):
    parts = {"الأول ": (255, 0, 0), "pH": (0, 255, 0), " الثالث": (0, 0, 255), "!": (255, 0, 255)}
    spans = "".join(f'<tspan fill="rgb{colour}">{part}</tspan>' for part, colour in parts.items())
    site.lesson(
        "ar/a.md",
        f'<svg viewBox="0 0 600 90"><text x="9" y="60" font-size="60">{spans}</text></svg>',
    )
    assert site.problems() == []
    visitor = visit(site.output)
    visitor.open("ar/c/a/")
    shot = Image.open(BytesIO(visitor.driver.get_screenshot_as_png())).convert("RGB")
    columns = shot.transpose(Image.Transpose.TRANSPOSE).tobytes()
    pixels = list(zip(columns[::3], columns[1::3], columns[2::3], strict=True))
    lefts = [pixels.index(colour) for colour in parts.values()]
    assert lefts == sorted(lefts, reverse=True)
