import pytest
from playwright.sync_api import expect

PHONE = {"width": 320, "height": 600}


def test_switching_language_stays_on_the_lesson_under_a_sub_path(page, gallery_url):
    page.goto(gallery_url)
    page.click("main a[hreflang=en]")
    page.get_by_role("link", name="Every element").click()
    page.click("[data-start]")
    page.click("a[rel=next]")
    page.click("[data-menu] summary")
    page.get_by_role("link", name="العربية").click()
    expect(page).to_have_url(f"{gallery_url}ar/c/questions/")


def test_site_in_one_language_has_nothing_to_choose(site, host, page):
    site.lesson("bg/a.md")
    assert site.build().ok
    url = host(site.output)
    page.goto(url, wait_until="commit")
    expect(page).to_have_url(f"{url}bg/")
    assert page.locator("[data-menu]").count() == 0


def test_switcher_fits_thirty_languages_on_a_phone(site, host, new_page):
    codes = (
        "en ar bg bn cs da de el es fa fi fr he hi hu id it ja ko nl pl pt ro ru sv sw th tr uk zh"
    )
    for code in codes.split():
        site.lesson(f"{code}/a.md")
    assert site.build().ok
    page, url = new_page(viewport=PHONE), host(site.output)
    page.goto(f"{url}ar/c/a/")
    page.click("[data-menu] summary")
    box = page.locator("[data-menu] ul").bounding_box()
    assert 0 <= box["x"] <= 320 - box["width"]
    assert box["y"] + box["height"] <= 600
    page.keyboard.press("Escape")
    expect(page.locator("[data-menu] ul")).to_be_hidden()
    page.keyboard.press("Enter")
    page.click("[data-menu] a[hreflang=zh]")
    expect(page).to_have_url(f"{url}zh/c/a/")


def test_outline_opens_on_a_phone_without_script(new_page, gallery_url):
    page = new_page(viewport=PHONE, java_script_enabled=False)
    page.goto(f"{gallery_url}ar/c/elements/")
    expect(page.locator("#cg-outline")).to_be_hidden()
    page.click("[popovertarget=cg-outline]")
    page.click("#cg-outline [data-entry=questions]")
    expect(page).to_have_url(f"{gallery_url}ar/c/questions/")


def test_long_outline_shows_the_current_lesson_and_links_to_the_rest(site, host, page):
    for number in range(1, 61):
        site.lesson(f"en/l{number}.md", title=f"Lesson {number}")
    assert site.build().ok
    page.goto(f"{host(site.output)}en/c/l58/")
    expect(page.locator("#cg-outline [aria-current=page]")).to_be_in_viewport()
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator("main [data-entry]")).to_have_count(60)


def test_toc_follows_the_reader(page, gallery_url):
    page.goto(f"{gallery_url}ar/c/elements/")
    page.locator("[data-toc]").get_by_text("التنبيهات").click()
    expect(page.locator("[data-toc] [aria-current]")).to_have_text("التنبيهات")
    header = page.locator(".site-header").bounding_box()
    assert page.locator("#التنبيهات").bounding_box()["y"] >= header["height"]


def test_first_tab_stop_skips_to_the_content(page, gallery_url):
    page.goto(f"{gallery_url}en/c/elements/")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    assert page.locator("main :focus").count() == 1


@pytest.mark.parametrize("has_script", [True, False])
def test_old_address_leads_to_the_lesson(new_page, gallery_url, has_script):
    page = new_page(java_script_enabled=has_script)
    page.goto(f"{gallery_url}en/c/old-name/#figures", wait_until="commit")
    expect(page).to_have_url(f"{gallery_url}en/c/elements/{'#figures' * has_script}")


@pytest.mark.parametrize("base_url", ["", "https://example.org/deep/ml/"])
def test_one_not_found_page_speaks_the_language_of_the_path(site, host, page, base_url):
    site.write(
        "coursegen.yaml", {"languages": ["en", "ar"]} | ({"baseUrl": base_url} if base_url else {})
    )
    site.write("themes/default/locales/ar.po", 'msgid "Page not found"\nmsgstr "لا صفحة هنا"\n')
    site.lesson("en/a.md")
    site.lesson("ar/a.md")
    assert site.build().ok
    url, requests = host(site.output, "/deep/ml/"), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{url}ar/missing/en/")
    assert requests == [page.url]
    assert page.locator("h1").all_inner_texts() == [page.title()] == ["لا صفحة هنا"]
    assert page.evaluate("[document.documentElement.lang, document.dir]") == ["ar", "rtl"]
    expect(page.locator("main a")).to_have_css("text-decoration-line", "none")
    page.click("main a")
    expect(page).to_have_url(f"{url}ar/")


def test_not_found_page_falls_back_on_the_browsers_language(new_page, gallery_url):
    page = new_page(locale="ar-EG")
    page.goto(f"{gallery_url}missing")
    expect(page.locator("main a")).to_have_attribute("href", "/ml/ar/")


def test_the_open_outline_shields_the_page_and_closes_when_the_focus_leaves(new_page, gallery_url):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto(url := f"{gallery_url}ar/c/elements/")
    outline, card = page.locator("#cg-outline"), page.locator("a[rel=next]")
    card.scroll_into_view_if_needed()
    page.tap("[popovertarget=cg-outline]")
    box = card.bounding_box()
    page.touchscreen.tap(box["x"] + 8, box["y"] + box["height"] / 2)
    expect(outline).to_be_hidden()
    page.tap("[popovertarget=cg-outline]")
    expect(outline).to_be_visible()
    assert page.url == url
    card.focus()
    expect(outline).to_be_hidden()


def test_focusing_the_header_keeps_the_reading_place(page, gallery_url):
    page.goto(f"{gallery_url}en/c/elements/")
    page.evaluate("scrollTo({top: 900, behavior: 'instant'})")
    for _ in range(4):
        page.keyboard.press("Tab")
    assert page.evaluate("[document.activeElement.closest('header') !== null, scrollY]") == [
        True,
        900,
    ]
