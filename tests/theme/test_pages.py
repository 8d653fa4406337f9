"""What must hold on every kind of page: accessibility, valid HTML, a narrow screen and the size budgets."""

import gzip
import subprocess

import pytest
from bs4 import BeautifulSoup
from harness import NODE_MODULES, axe_violations

IN_EACH_LANGUAGE = ["", "c/", "c/elements/", "c/questions/"]
PAGES = ["", "404.html", "ar/404.html", "ar/c/english-only/"] + [
    f"{lang}/{path}" for lang in ("en", "ar") for path in IN_EACH_LANGUAGE
]
STUDY = ["glossary", "flashcards", "checkpoint/tuning", "final", "print"]
EXERCISES = [
    "sql-queries",
    "dom-events",
    "js-functions",
    "order-steps",
    "spot-the-bug",
    "fill-blanks",
    "choose-well",
]
EXAMPLE_PAGES = [
    *("ar/search/", "ar/-/progress/", "ar/-/offline/", "ar/ml-crash-course/overfitting/"),
    *(f"ar/ml-crash-course/-/{name}/" for name in STUDY),
    *(f"ar/web-and-data/{name}/" for name in EXERCISES),
]

# Folded and graded parts have colours of their own.
SHOW_EVERYTHING = """() => {
  document.querySelectorAll("main details").forEach((details) => details.open = true);
  document.querySelectorAll("[data-question]").forEach((question) => {
    question.querySelector("input").click();
    question.querySelector("[data-action=check]").click();
  });
}"""


@pytest.mark.parametrize("path", PAGES)
def test_page_is_accessible_quiet_and_fits_a_phone(page, gallery_url, path):
    page.goto(gallery_url + path)
    for button in page.locator("[data-question] [data-action=check]").all():
        button.wait_for()
    page.evaluate(SHOW_EVERYTHING)
    for scheme, width in (("light", 1400), ("dark", 320)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert axe_violations(page) == []
    assert page.errors == []


def test_study_pages_and_exercises_are_quiet_and_fit_a_phone(new_page, example_url):
    page = new_page(viewport={"width": 320, "height": 600}, service_workers="block")
    for path in EXAMPLE_PAGES:
        page.goto(example_url + path)
        assert (page.evaluate("document.documentElement.scrollWidth"), page.errors) == (320, []), (
            path
        )
        # The other kinds meet axe in their own tests.
        if path.endswith(("sql-queries/", "dom-events/", "overfitting/")):
            assert axe_violations(page) == []


def test_open_menus_are_accessible(new_page, gallery_url):
    page = new_page(viewport={"width": 320, "height": 600})
    page.goto(f"{gallery_url}ar/c/elements/")
    for opener in ("[data-menu] summary", "[popovertarget=cg-outline]"):
        page.click(opener)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert axe_violations(page) == []


@pytest.mark.npm
def test_pages_are_valid_html(gallery, example):
    files = [
        gallery.output / (path if path.endswith(".html") else f"{path}index.html") for path in PAGES
    ]
    files.append(gallery.output / "en/c/old-name/index.html")
    files += [example.output / path / "index.html" for path in EXAMPLE_PAGES]
    jar = NODE_MODULES / "vnu-jar/build/dist/vnu.jar"
    result = subprocess.run(
        ["java", "-Xss4m", "-jar", jar, "--errors-only", *files], capture_output=True, text=True
    )
    assert (result.returncode, result.stdout + result.stderr) == (0, "")


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_lesson_stays_within_its_budgets_and_its_host(new_page, example, example_url, lang):
    page, urls = new_page(service_workers="block"), set()
    page.on("request", lambda request: urls.add(request.url))
    page.goto(f"{example_url}{lang}/ml-crash-course/overfitting/", wait_until="networkidle")
    assert [url for url in urls if not url.startswith(example_url)] == []
    assert page.errors == []

    def gzipped(suffix):
        files = [
            example.output / url.removeprefix(example_url) for url in urls if url.endswith(suffix)
        ]
        return sum(len(gzip.compress(file.read_bytes())) for file in files)

    assert 0 < gzipped(".js") <= 15_000
    assert 0 < gzipped(".css") <= 12_000
    # Each module that the quiz needs is named by the page, so none waits for another.
    named = page.evaluate(
        "[...document.querySelectorAll('script[src], [rel=modulepreload]')].map(tag => tag.src ?? tag.href)"
    )
    assert {"dom.js", "kinds.js", "storage.js"} <= {url.rpartition("/")[2] for url in named}
    assert len(named) == len(set(named))


def test_head_describes_the_lesson(gallery):
    head = gallery.page("en/elements").head
    meta = {
        tag.get("property") or tag.get("name"): tag.get("content") for tag in head.select("meta")
    }
    url = "https://example.org/ml/en/c/elements/"
    assert head.title.text == meta["og:title"] == "Every element of a lesson · Every element"
    assert meta["description"] == meta["og:description"] == 'Text, code, "figures" & tables.'
    assert head.select_one("[rel=canonical]")["href"] == meta["og:url"] == url
    assert {link["hreflang"]: link["href"] for link in head.select("[rel=alternate]")} == {
        "en": url,
        "ar": url.replace("/en/", "/ar/"),
    }
    assert "robots" not in meta


def test_not_found_page_is_not_indexed(gallery):
    page = BeautifulSoup((gallery.output / "404.html").read_text("utf-8"), "html.parser")
    assert page.select_one("meta[name=robots]")["content"] == "noindex"
    assert not page.select("[rel=canonical]")


def test_footer_gives_credits_licence_and_the_file_to_edit(gallery):
    footer = gallery.page("ar/english-only").footer
    assert [name.text for name in footer.select("bdi")] == [
        "Model-written",
        "Model-translated",
        "CC BY 4.0",
    ]
    assert footer.a["href"] == "https://example.org/edit/courses/c/en/english-only.md"


def test_titles_stay_text(site):
    title = '"><script>alert(1)</script>'
    site.lesson("en/a.md", title=title, aliases=["b"])
    assert site.problems() == []
    for page in (site.page("en/a"), site.page("en/b"), site.page("en/")):
        assert title in page.main.text
        assert not [script for script in page.select("script") if "alert" in script.text]
    assert site.page("en/a").select_one("[property='og:title']")["content"].startswith(title)
