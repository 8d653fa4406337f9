"""What an import does alike for every format."""

import threading
from io import BytesIO

import pytest
import yaml
from harness import png
from importing.moving import Move
from PIL import Image

from coursegen.importing import run
from coursegen.publish.lock import locked

BOOK = {"book.toml": '[book]\ntitle = "Knots"', "src/SUMMARY.md": "- [A](a.md)"}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path fill="%s" d="M0 0h9v9z"/></svg>'
MATERIAL = "site_name: Bread\nextra_css: [a.css]\ntheme: {logo: logo.svg, favicon: i.ico, palette: [{primary: %s}]}"
DOCUSAURUS = """export default {
  title: "Tea", favicon: "img/i.png", themeConfig: {navbar: {logo: {src: "/img/logo.svg"}}},
  presets: [["classic", {theme: {customCss: require.resolve("./a.css")}}]],
}"""


def icon_file():
    buffer = BytesIO()
    Image.new("RGB", (32, 32), "teal").save(buffer, "ICO")
    return buffer.getvalue()


def material(primary, logo):
    return {
        "mkdocs.yml": MATERIAL % primary,
        "docs/index.md": "# A",
        "docs/logo.svg": logo,
        "docs/i.ico": icon_file(),
        "docs/a.css": "/* --md-primary-fg-color: red */ :root { --md-primary-fg-color: #123456 }",
    }


@pytest.mark.parametrize(
    ("files", "look"),
    [
        (material("deep purple", SVG % "red"), ("assets/logo.svg", "assets/icon.png", "#673ab7")),
        (
            material("custom", SVG % '#fff" stop-color="#000'),
            ("assets/logo.png", "assets/icon.png", "#123456"),
        ),
        (material("teal", "Not a picture"), (None, "assets/icon.png", "#009688")),
        (
            {
                "docusaurus.config.js": DOCUSAURUS,
                "docs/a.md": "# A",
                "static/img/logo.svg": SVG % "red",
                "static/img/i.png": png(),
                "a.css": ":root { --ifm-color-primary-dark: red; --ifm-color-primary: #006d69; }",
            },
            ("assets/logo.svg", "assets/icon.png", "#006d69"),
        ),
        (
            {**BOOK, "src/a.md": "# A", "theme/favicon.svg": SVG % "red"},
            (None, "assets/icon.svg", None),
        ),
    ],
)
def test_a_new_site_gets_the_old_ones_look(tmp_path, files, look):
    move = Move(tmp_path, files).run()
    settings = yaml.safe_load((move.site.root / "coursegen.yaml").read_text("utf-8"))
    assert tuple(map(settings.get, ("logo", "icon", "accent"))) == look
    assert all((move.site.root / name).is_file() for name in filter(None, look[:2]))


def test_links_that_leave_the_course_lead_to_the_old_site_once_it_is_named(tmp_path):
    move = Move(
        tmp_path, {**BOOK, "src/a.md": "# A\n\n[a](../std/a.html) [b](all.pdf) [c](c.html)"}
    )
    assert move.run().listed("Links beyond the course, left") == [
        "src/a.md:3: ../std/a.html",
        "src/a.md:3: all.pdf",
    ]
    move.run("--force", "--old-url", "https://a.example/book")
    wanted = "[a](https://a.example/std/a.html) [b](https://a.example/book/all.pdf) [c](c.html)"
    assert wanted in move.text("en/a.md")
    assert "--old-url takes" in move.run("--force", "--old-url", "a.example", status=2).printed


def test_hidden_lines_and_a_fence_that_seems_unclosed_are_named(tmp_path):
    text = "# A\n\n```rust\n# use a;\nb\n```\n\n```py\na\n\nSo:\n\n```py\nb\n```\n\n```\n```py\n```"
    move = Move(tmp_path, {**BOOK, "src/a.md": text}).run()
    assert move.listed("Hidden lines") == ["src/a.md:3"]
    assert move.listed("Code that holds the start") == ["src/a.md:8"]


def test_a_translators_notice_on_every_page_puts_no_page_behind(tmp_path):
    files = {"en/_toctree.yml": "[{local: a}, {local: b}, {local: c}]", "de/_toctree.yml": "[]"}
    notice = "<Tip>\n\nVon Freiwilligen übersetzt.\n\n</Tip>"
    for name, german in {"a": "Eins ![Bild](x.png)", "b": "Zwei\n\nMehr", "c": ""}.items():
        files[f"en/{name}.mdx"] = f"# {name}\n\nText {name} ![](x.png)\n"
        files[f"de/{name}.mdx"] = f"# {name}\n\n{notice}\n\n{german}\n"
    states = Move(tmp_path, files).run().states("de")
    assert [states[name] for name in "abc"] == ["current", "outdated", "outdated"]


def test_an_import_into_a_site_waits_for_its_turn(tmp_path, monkeypatch):
    move = Move(tmp_path, {**BOOK, "src/a.md": "# A"}).run()
    lesson = move.site.root / "courses/c/en/a.md"
    is_waiting = threading.Event()

    def announced(folder):
        is_waiting.set()
        return locked(folder)

    monkeypatch.setattr(run, "locked", announced)
    choices = run.Choices("c", may_replace=True)
    second = threading.Thread(
        target=run.import_course, args=(str(move.old.root), str(move.site.root), choices)
    )
    with locked(str(move.site.root)):
        second.start()
        assert is_waiting.wait(60)
        lesson.write_text("Written by the command whose turn it is.")
    second.join(60)
    assert lesson.read_text() == "# A\n"


def test_a_title_below_an_old_anchor_is_not_shown_twice(tmp_path):
    move = Move(tmp_path, {**BOOK, "src/a.md": '<a id="old"></a>\n\n## Knots\n\nTie.'}).run()
    assert move.text("en/a.md") == '# Knots\n\n<a id="old"></a>\n\nTie.\n'


def test_a_book_in_no_known_language_is_not_taken_for_english(tmp_path):
    move = Move(tmp_path, {**BOOK, "book.toml": '[book]\nlanguage = "français"'})
    assert "'français' is no language's tag" in move.run(status=2).printed


def test_an_empty_page_is_named(tmp_path):
    move = Move(tmp_path, {"en/_toctree.yml": "- local: a", "en/a.mdx": "# A", "en/b.mdx": ""})
    assert move.run().listed("Empty pages") == ["en/b.mdx:1"]


def test_a_chapter_keeps_its_minutes_and_one_with_only_notes_gets_its_contents(tmp_path):
    files = {
        "src/SUMMARY.md": "- [A](a.md)\n  - [B](b.md)",
        "src/a.md": "# A\n\n<details>\nSay.\n</details>",
        "src/b.md": "---\nminutes: 20\n---\n# B",
    }
    move = Move(tmp_path, BOOK | files).run()
    assert move.text("en/a.md").endswith(":::\n\n- [B](b.md)\n")
    assert move.front("en/b.md") == {"readMinutes": 20}
