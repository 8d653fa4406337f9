"""The overrides that docs/theming.md describes."""

from playwright.sync_api import expect


def test_site_changes_one_colour(site, host, page):
    site.lesson("en/a.md", "[A link](https://example.org/)")
    site.write(
        "themes/default/css/site.css", ":root { --color-accent: light-dark(#7a2e8e, #dfa8ee); }"
    )
    assert site.problems() == []
    page.goto(f"{host(site.output)}en/c/a/")
    expect(page.get_by_text("A link")).to_have_css("color", "rgb(122, 46, 142)")


def test_site_changes_one_block_of_every_page_and_one_of_lessons(site):
    site.lesson("en/a.md", level="Hard")
    site.write(
        "themes/default/templates/base.html",
        '{% extends "default/base.html" %}{% block credits %}{{ super() }}<p>Our school</p>{% endblock %}',
    )
    site.write(
        "themes/default/templates/lesson.html",
        '{% extends "default/lesson.html" %}'
        '{% block lesson_header %}{{ super() }}<p id="level">{{ params.get("level", "") }}</p>{% endblock %}',
    )
    assert site.problems() == []
    lesson = site.page("en/a")
    assert (lesson.h1.text, lesson.select_one("#level").text) == ("Title", "Hard")
    assert "Our school" in lesson.footer.text
    assert "Our school" in site.page("en/").footer.text


def test_site_adds_a_language_for_templates_and_scripts(site, host, page):
    site.lesson("sw/a.md", quiz=[{"q": "1 + 1?", "accept": ["2"]}])
    site.write(
        "themes/default/locales/sw.po",
        'msgid "Check"\nmsgstr "Kagua"\n\nmsgid "Correct!"\nmsgstr "Sahihi!"\n',
    )
    assert site.problems() == []
    page.goto(f"{host(site.output)}sw/c/a/")
    page.fill("[data-quiz] input", "2")
    page.get_by_role("button", name="Kagua").click()
    expect(page.locator("[data-verdict]")).to_have_text("Sahihi!")


def test_a_fault_in_a_sites_stylesheet_is_located(site):
    site.lesson("en/a.md")
    site.write("themes/default/css/site.css", "a { color: red }\n\nb { color red }\n")
    (problem,) = site.problems()
    assert (problem.path, problem.line, problem.code) == ("themes/default/css/site.css", 3, "theme")


def test_a_sites_direction_selector_still_goes_by_direction(site, host, page):
    site.lesson("ar/a.md", "نص `code`")
    site.write("themes/default/css/site.css", "main :dir(ltr) { color: red }")
    assert site.problems() == []
    page.goto(f"{host(site.output)}ar/c/a/")
    expect(page.locator("main code")).to_have_css("color", "rgb(255, 0, 0)")


def test_a_script_that_the_main_one_starts_can_be_replaced(site):
    site.lesson("en/a.md")
    site.write("themes/default/js/copy.js", "export const ours = 1;")
    assert site.problems() == []
    main = next(site.output.glob("-/theme/*/js/main.js")).read_text("utf-8")
    assert ('"./copy.js"' in main, "clipboard" in main, '"./toc.js"' in main) == (
        True,
        False,
        False,
    )


def test_a_sites_own_directives_and_partials_may_differ_on_every_page(site):
    for name in "ab":
        site.lesson(f"en/{name}.md", f":::tip\nOn *{name}*\n:::", aliases=[f"old-{name}"])
    templates = "themes/default/templates"
    site.write(
        f"{templates}/directives/callout.html",
        "<aside>{{ body | striptags | upper }} in {{ lesson.id }}</aside>",
    )
    site.write(f"{templates}/partials/renamed.html", "<output>{{ page.path }}</output>")
    assert site.problems() == []
    for name in "ab":
        page = site.page(f"en/{name}")
        assert page.aside.text == f"ON {name.upper()} in {name}"
        assert page.output.text == f"en/c/{name}/"
