"""A figure that a phone shrinks can be opened at its own size."""

from figures.darkroom import encoded, screenshot
from harness import axe_violations, png
from playwright.sync_api import expect

WIDE = '<svg viewBox="0 0 680 200"><title>Wide</title><text x="9" y="99" font-size="14">Label</text></svg>'


def test_it_opens_by_keyboard_or_by_touch_and_only_where_it_is_shrunk(site, new_page, host):
    site.write("courses/c/assets/s.png", encoded(screenshot(700, 300), "PNG"))
    site.write("courses/c/assets/dot.png", png())
    site.lesson(
        "en/a.md", f"{WIDE}\n\n![A window](s.png)\n\n[![Linked](s.png)](s.png) ![Dot](dot.png)"
    )
    site.lesson("en/b.md", "![Dot](dot.png)")
    assert site.problems() == []
    assert "enlarge" not in str(site.page("en/b"))
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(f"{host(site.output)}en/c/a/")
    buttons = page.get_by_role("button", name="Enlarge")
    expect(buttons).to_have_count(2)

    buttons.first.press("Enter")
    drawing = page.get_by_role("dialog", name="Wide").locator("svg")
    expect(drawing).to_have_css("width", "680px")
    assert drawing.locator("text").bounding_box()["height"] >= 14
    before = page.evaluate("document.activeElement.scrollLeft")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("before => document.activeElement.scrollLeft > before", arg=before)
    assert axe_violations(page) == []
    page.keyboard.press("Escape")
    expect(buttons.first).to_be_focused()

    page.get_by_alt_text("A window").click()
    expect(page.locator("dialog img")).to_have_css("width", "700px")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.set_viewport_size({"width": 1400, "height": 800})
    expect(buttons).to_have_count(0)
    assert page.errors == []
