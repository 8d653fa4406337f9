"""Pages outside any course, and what a language's home page shows."""

import json

from bs4 import BeautifulSoup
from harness import axe_violations, png


def at(site, path):
    return BeautifulSoup((site.output / path / "index.html").read_text("utf-8"), "html.parser")


def with_pages(site):
    site.lesson("en/a.md", "[Who](page:about#team)")
    site.lesson("ar/a.md", "[من](page:about)", title="درس")
    site.write("pages/en/index.md", "# Welcome\n\n[About](about.md), [course](course:c).\n")
    site.write("pages/en/about.md", "# About\n\n## Team\n\n![Us](us.png) [A](../c/a/)\n")
    site.write("pages/assets/us.png", png())


def test_pages_link_fall_back_and_stay_out_of_the_courses(site):
    with_pages(site)
    site.write("coursegen.yaml", "baseUrl: https://example.org/\n")
    assert site.run("check", "--strict").returncode == 0
    assert site.problems() == []
    assert site.page("en/a").select_one(".prose a")["href"] == "../../../en/about/#team"
    arabic = at(site, "ar/about")
    assert "الصفحة" in arabic.select_one("[data-notice=fallback]").text
    assert arabic.select_one(".prose a")["href"] == "../../ar/c/a/"
    assert not arabic.select("#cg-outline, .pager, [data-action=finish]")
    home = at(site, "en")
    assert home.h1.text == "Welcome"
    assert [card["data-card"] for card in home.select("[data-card]")] == ["c"]
    sitemap = (site.output / "sitemap.xml").read_text()
    assert sitemap.count("<loc>https://example.org/en/</loc>") == 1
    assert "en/about/" in sitemap
    assert "ar/about/" not in sitemap
    assert not [path for path in site.output.rglob("*") if "_pages" in path.name]


def test_a_page_is_translated_through_po_and_goes_out_of_date(site):
    with_pages(site)
    assert site.run("i18n", "export", "--lang", "ar", "-o", "ar.po").returncode == 0
    po = site.root / "ar.po"
    text = po.read_text("utf-8").replace('"Team"\nmsgstr ""', '"Team"\nmsgstr "الفريق"')
    text = text.replace('"About"\nmsgstr ""', '"About"\nmsgstr "من نحن"')
    picture = "![Us](us.png) [A](../c/a/)"
    text = text.replace(f'"{picture}"\nmsgstr ""', f'"{picture}"\nmsgstr "{picture} هنا"')
    po.write_text(text, "utf-8")
    assert site.run("i18n", "import", "ar.po").returncode == 0
    assert "الفريق" in (site.root / "pages/ar/about.md").read_text("utf-8")
    assert site.problems() == []
    assert not at(site, "ar/about").select("[data-notice]")
    site.write("pages/en/about.md", "# About\n\n## Team\n\nWe have moved.\n")
    assert site.problems() == []
    assert "الصفحة" in at(site, "ar/about").select_one("[data-notice=outdated]").text


def test_a_page_can_be_drafted_for_translation(site):
    with_pages(site)
    assert site.run("new", "translation", "pages/about", "--lang", "ar").returncode == 0
    assert "## Team" in (site.root / "pages/ar/about.md").read_text("utf-8")


def test_a_home_page_with_a_text_keeps_the_sites_description(site):
    with_pages(site)
    site.write("coursegen.yaml", "baseUrl: https://example.org/\ndescription: By the river.\n")
    assert site.problems() == []
    assert at(site, "en").select_one("[name=description]")["content"] == "By the river."
    assert "<loc>https://example.org/ar/</loc>" not in (site.output / "sitemap.xml").read_text()


def test_a_page_cannot_take_a_courses_address(site):
    site.lesson("en/a.md")
    site.write("pages/en/C.md", "# C\n")
    assert [(each.path, each.code) for each in site.problems()] == [
        ("pages/en/C.md", "url-collision")
    ]


def test_a_site_may_still_be_built_into_a_folder_called_pages(site):
    site.lesson("en/a.md")
    site.write("coursegen.yaml", "output: pages\n")
    assert site.problems() == []
    assert site.problems() == []


def test_a_site_with_one_course_opens_on_it(site):
    site.lesson("en/a.md")
    site.write("coursegen.yaml", json.dumps({"baseUrl": "https://example.org/"}))
    assert site.problems() == []
    home = at(site, "en")
    assert home.select_one("[data-start]")["href"] == "../en/c/a/"
    assert home.select_one("[rel=canonical]")["href"] == "https://example.org/en/c/"
    site.write("courses/other/en/x.md", "# X\n")
    assert site.problems() == []
    assert len(at(site, "en").select("[data-card]")) == 2


def test_pages_pass_axe_and_raise_no_errors(site, host, page):
    with_pages(site)
    assert site.problems() == []
    url = host(site.output)
    errors = []
    page.on("pageerror", errors.append)
    for path in ("en/", "ar/about/"):
        page.goto(url + path)
        assert axe_violations(page) == []
    assert errors == []
