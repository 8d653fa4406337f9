import json

import pytest
from bs4 import BeautifulSoup
from harness import axe_violations


def test_each_state(i18n):
    site = i18n.site
    for path in ("en/a.md", "en/b.md", "ar/a.md", "ar/b.md", "bg/a.md", "bg/only.md"):
        site.lesson(path)
    site.lesson("bg/b.md", draft=True)
    site.lesson("en/unfinished.md", draft=True)
    i18n.succeed("accept", "a", "--lang", "ar", site.root)
    i18n.succeed("accept", "c/b")
    site.lesson("en/b.md", "Other text.")
    assert i18n.states() == {
        "en/a": "source", "ar/a": "current", "bg/a": "untracked",
        "en/b": "source", "ar/b": [("section:", "changed")], "bg/b": "missing",
        "en/only": "missing", "ar/only": "missing", "bg/only": "no-source",
    }  # fmt: skip
    assert [
        i18n.run("status", *options).status for options in ([], ["--strict"], ["--strict", "a"])
    ] == [0, 1, 0]


def test_one_paragraph_marks_one_section_of_one_lesson_in_each_translation(tea):
    for path in ("ar/tea.md", "en/other.md", "ar/other.md"):
        tea.site.write(f"courses/c/{path}", tea.read("en/tea.md"))
    tea.succeed("accept")
    tea.edit("en/tea.md", "a little", "for a minute")
    changed = {name: state for name, state in tea.states().items() if isinstance(state, list)}
    assert changed == {
        "ar/tea": [("section:Water", "changed")],
        "bg/tea": [("section:Water", "changed")],
    }
    assert 'c/tea (ar, bg): section "Water"' in tea.succeed("status")


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("title: Tea", "title: Good tea", [("title", "changed")]),
        ("Which leaf?", "What leaf?", [("question:1", "changed")]),
        ("answer: 1", "answer: 0", [("question:1", "changed")]),
        ("quiz:\n", "quiz:\n  - {q: New, accept: [a]}\n", [("question:1", "added")]),
        ("Finish it.", "End it.", [("exercise", "changed")]),
        ("boil(100)", "  boil(100)", [("section:Water", "changed")]),
        ("## Water", "## Hot water", [("section:Hot water", "changed")]),
        ("## Leaves", "## Cups\n\nWarm.\n\n## Leaves", [("section:Cups", "added")]),
        ("Tea is a drink.\n", "", [("section:", "removed")]),
        ("water\nin a", "water in\n  a", "current"),
        ("\n", "\r\n", "current"),
        ("---\ntitle: Tea", "\ufeff---\norder: 3\ntitle: 'Tea'", "current"),
        ("[Green, Black]", "[{text: Green}, {text: Black}]", "current"),
        ("a drink.", "a drink. <!-- check this -->", "current"),
    ],
)
def test_what_counts_as_a_change(tea, old, new, changes):
    tea.edit("en/tea.md", old, new)
    assert tea.states()["bg/tea"] == changes


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"markdown": "网格搜索很慢"}, {"markdown": "网格\n搜索很慢"}),
        ({"markdown": "> one two\n> three"}, {"markdown": "> one\n> two three"}),
        ({"html": "<h2>A</h2><p>one two</p>"}, {"html": "<h2>A</h2>\n<p>\n  one\n  two\n</p>\n"}),
    ],
)
def test_wrapping_stales_nothing(i18n, before, after):
    for lang in ("en", "bg"):
        i18n.site.write(f"courses/c/{lang}/a.json", before)
    i18n.succeed("accept")
    i18n.site.write("courses/c/en/a.json", after)
    assert i18n.states()["bg/a"] == "current"


def test_moved_sections(i18n):
    for lang in ("en", "bg"):
        i18n.site.lesson(f"{lang}/a.md", "## A\n\n## B\n\nC\n---")
    i18n.succeed("accept")
    i18n.site.lesson("en/a.md", "## A\n\nC\n---\n\n## B")
    assert i18n.states()["bg/a"] == [("section:C", "moved"), ("section:B", "moved")]


def test_a_figure_file_counts_but_its_line_ends_do_not(i18n):
    for lang in ("en", "bg"):
        i18n.site.lesson(f"{lang}/a.md", "Start.\n\n## Pot\n\n![A pot](pot.svg)")
    i18n.site.write("courses/c/en/pot.svg", "<svg>\n<text>Pot</text>\n</svg>")
    i18n.succeed("accept")
    i18n.edit("en/pot.svg", "\n", "\r\n")
    assert i18n.states()["bg/a"] == "current"
    i18n.edit("en/pot.svg", "Pot", "Pan")
    assert i18n.states()["bg/a"] == [("section:Pot", "changed")]


def test_glossary_assessments_and_course_texts(tea):
    tea.site.write(
        "courses/c/course.yaml", "title: {en: Drinks, bg: Напитки}\ndescription: Hot ones\n"
    )
    for lang in ("en", "bg"):
        tea.site.write(
            f"courses/c/{lang}/_glossary.yaml",
            [{"id": "pot", "term": "Pot", "definition": "A vessel."}],
        )
        tea.site.write(
            f"courses/c/{lang}/_assessments.yaml",
            {"final": [{"id": "x", "q": "Why?", "accept": ["a"]}]},
        )
    tea.succeed("accept")
    tea.edit("en/_glossary.yaml", "vessel", "jug")
    tea.edit("en/_assessments.yaml", "Why", "How")
    states = tea.states()
    assert states["bg/_glossary"] == [("term:pot", "changed")]
    assert states["bg/_assessments"] == [("final:x", "changed")]
    assert states["bg/_course"] == [("description", "added")]


def test_reports_keep_an_authors_words_as_text(tea, page):
    tea.edit("en/tea.md", "## Water", "## <b>a|b</b> @all \x1b[2J")
    assert "\x1b" not in tea.succeed("status")
    markdown = tea.succeed("status", "--format", "markdown")
    assert (
        r"\<b\>a\|b\</b\>" in markdown
        and "@all" not in markdown
        and "| tea | · source | ↻ outdated |" in markdown
    )
    html = tea.succeed("status", "--format", "html")
    assert "<b>a|b</b>" in BeautifulSoup(html, "html.parser").select_one("td.outdated li").text
    page.set_content(html)
    assert axe_violations(page) == []


def test_wrong_names_are_usage_errors(tea):
    for arguments, words in (
        (["teas"], "Did you mean 'tea'?"),
        (["--lang", "fr"], "not one of the site's"),
    ):
        outcome = tea.run("accept", *arguments)
        assert outcome.status == 2 and words in outcome.err


def test_an_unreadable_lesson_is_located_and_nothing_is_accepted(tea):
    before = tea.read("translations.lock")
    tea.edit("en/tea.md", "a drink", "a fine drink")
    tea.site.write("courses/c/en/bad.json", '{\n"title": }')
    result = tea.site.run("i18n", "accept")
    assert result.returncode == 1 and "courses/c/en/bad.json:2: error[syntax]" in result.stderr
    assert tea.read("translations.lock") == before
    assert len(json.loads(tea.run("status", "--format", "json").out)) == 2


def test_a_finished_draft_is_all_still_to_do(tea):
    tea.edit("bg/tea.md", "title: Чай", "title: Чай\ndraft: true")
    assert "bg: 0% translated" in tea.succeed("status")
