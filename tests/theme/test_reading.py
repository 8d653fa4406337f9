"""Colour schemes, listings, tabs, figures and print."""

import pytest
from harness import hosted
from playwright.sync_api import expect


def brightness(page, selector, name):
    colour = page.locator(selector).first.evaluate(
        "(element, name) => getComputedStyle(element)[name]", name
    )
    assert colour.startswith("rgb("), colour
    return sum(map(int, colour[4:-1].split(","))) / 3


def test_chosen_scheme_applies_before_any_module_loads(page, gallery_url):
    page.goto(f"{gallery_url}en/")
    assert brightness(page, "body", "backgroundColor") > 200
    page.get_by_role("button", name="Dark mode", pressed=False).click()
    assert brightness(page, "body", "backgroundColor") < 50
    page.route("**/*.js", lambda route: route.abort())
    page.goto(f"{gallery_url}ar/c/")
    assert brightness(page, "body", "backgroundColor") < 50


def test_switching_back_follows_the_system_again(page, gallery_url):
    page.goto(f"{gallery_url}en/")
    for pressed in (False, True):
        page.get_by_role("button", name="Dark mode", pressed=pressed).click()
    page.emulate_media(color_scheme="dark")
    expect(page.get_by_role("button", name="Dark mode", pressed=True)).to_be_visible()
    assert brightness(page, "body", "backgroundColor") < 50


def test_figures_stay_visible_in_the_dark(new_page, gallery_url):
    page = new_page(color_scheme="dark")
    page.goto(f"{gallery_url}en/c/elements/")
    assert brightness(page, "svg.themed text", "fill") > 200
    assert brightness(page, "figure img", "backgroundColor") > 200


@pytest.mark.parametrize(
    "setup", ["", "delete Navigator.prototype.clipboard"], ids=["https", "plain-http"]
)
def test_copy_button_copies_the_code_alone(new_page, gallery_url, setup):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{gallery_url}en/c/elements/")
    page.evaluate(f"clipboard = navigator.clipboard; {setup}; clipboard.writeText('')")
    page.locator("[data-lang=diff] [data-copy]").click()
    expect(page.locator("[data-lang=diff] [role=status]")).to_have_text("Copied")
    assert page.evaluate("clipboard.readText()") == "-before\n+after"


def test_heading_links_to_itself(page, gallery_url):
    page.goto(f"{gallery_url}en/c/elements/")
    page.locator("#figures a").click()
    expect(page).to_have_url(f"{gallery_url}en/c/elements/#figures")


def test_arrow_keys_move_through_tabs_in_reading_order(page, gallery_url):
    page.goto(f"{gallery_url}ar/c/elements/")
    page.get_by_role("tab", name="لينكس").focus()
    for key, text in (("ArrowLeft", "PowerShell"), ("End", "Terminal"), ("ArrowLeft", "الطرفية")):
        page.keyboard.press(key)
        expect(page.get_by_role("tabpanel")).to_contain_text(text)


def test_a_chosen_tab_holds_for_the_page_and_stays_in_its_place(page, site):
    long = "Line.\n\n" * 60
    sets = [("Pip", "Conda"), ("Conda", "Pip"), ("Mac", "Linux")]
    body = "".join(f":::tabs\n### {a}\n{long}### {b}\nShort.\n:::\n\n" for a, b in sets)
    site.lesson("en/a.md", body)
    assert site.build().ok
    with hosted(site.output) as url:
        page.goto(f"{url}en/c/a/")
        page.add_style_tag(content="* { overflow-anchor: none }")  # as in Safari
        tab = page.get_by_role("tab", name="Conda").last
        tab.evaluate("tab => tab.scrollIntoView({block: 'center', behavior: 'instant'})")
        before = tab.bounding_box()["y"]
        tab.click()
        expect(page.get_by_role("tab", selected=True)).to_have_text(["Conda", "Conda", "Mac"])
        assert abs(tab.bounding_box()["y"] - before) < 2


def test_link_to_a_tab_opens_it(page, gallery_url):
    page.goto(f"{gallery_url}en/c/elements/#windows")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Windows")
    expect(page.get_by_text("Use PowerShell.")).to_be_in_viewport()


def test_everything_reads_without_script(new_page, gallery_url):
    page = new_page(java_script_enabled=False)
    page.goto(f"{gallery_url}en/c/elements/")
    assert page.locator("button:visible").count() == 0
    for text in ("Linux", "Use a shell.", "Windows", "Use PowerShell."):
        expect(page.get_by_text(text, exact=True)).to_be_visible()
    expect(page.locator("[data-toc] a").first).to_be_visible()


def test_print_shows_the_whole_lesson_alone_dark_on_white(new_page, gallery_url):
    page = new_page(color_scheme="dark")
    page.goto(f"{gallery_url}en/c/elements/")
    page.get_by_role("tablist").wait_for()
    page.emulate_media(media="print")
    assert page.locator("nav:visible, button:visible").count() == 0
    assert brightness(page, "body", "color") < 50
    for text in ("Use PowerShell.", "The folded answer."):
        expect(page.get_by_text(text)).to_be_visible()
    assert page.locator("pre").first.evaluate("pre => pre.scrollWidth <= pre.clientWidth")
