"""Sections within sections, and the outline of a long course."""

import pytest
from harness import axe_violations
from playwright.sync_api import expect

QUESTION = {"q": "Yes?", "options": ["Yes", "No"], "answer": 0}
NESTED = [
    {"lessons": ["start"]},
    {
        "id": "part",
        "title": {"en": "Algebra", "ar": "الجبر"},
        "lessons": ["why"],
        "sections": [
            {"title": "Terms", "lessons": ["terms"]},
            {"lessons": ["pause"]},
            {"id": "inner", "title": "Equations", "lessons": ["linear"]},
        ],
    },
    {"title": "Only sections", "sections": [{"title": "Shapes", "lessons": ["circle"]}]},
]
IN_ORDER = ["start", "why", "terms", "pause", "linear", "circle"]


@pytest.fixture
def nested(site):
    for name in IN_ORDER:
        site.lesson(f"en/{name}.md", title=name)
    site.lesson("ar/start.md", title="البداية")
    site.write("courses/c/course.yaml", {"sections": NESTED})
    quizzes = {"part": [QUESTION], "inner": [QUESTION]}
    site.write("courses/c/en/_assessments.yaml", {"checkpoints": quizzes, "final": [QUESTION]})
    assert site.problems() == []
    return site


def long_course(site, parts, chapters, lessons):
    sections = []
    for part in range(parts):
        inner = []
        for chapter in range(chapters):
            names = [f"l{part}-{chapter}-{lesson}" for lesson in range(lessons)]
            inner.append({"title": f"Chapter {part}.{chapter}", "lessons": names})
            for name in names:
                site.lesson(f"en/{name}.md", title=name)
        sections.append({"title": f"Part {part}", "sections": inner})
    site.write("courses/c/course.yaml", {"sections": sections})
    assert site.problems() == []


def steps(element):
    links = element.select("[data-entry], [data-assessment]")
    return [link.get("data-entry") or f"({link['data-assessment']})" for link in links]


def test_nested_sections_keep_one_order_everywhere(nested):
    expected = [*IN_ORDER[:-1], "(inner)", "(part)", "circle", "()"]
    assert steps(nested.page("en/terms").select_one("#cg-outline")) == expected
    assert steps(nested.page("en/").select_one("main")) == expected
    contents = nested.page("en/-/print").select(".book-cover ol a")
    assert [link.text for link in contents] == IN_ORDER


def test_an_inner_checkpoint_leads_to_the_outer_one_and_then_on(nested):
    assert nested.page("en/linear").select_one("[rel=next]")["href"].endswith("/checkpoint/inner/")
    inner = nested.page("en/-/checkpoint/inner").select_one("[data-onward]")
    outer = nested.page("en/-/checkpoint/part").select_one("[data-onward]")
    assert inner["href"].endswith("/checkpoint/part/")
    assert outer["href"].endswith("/circle/")


def test_inner_titles_are_offered_to_translators(nested):
    assert nested.run("i18n", "export", "--lang", "ar", "-o", "ar.po").returncode == 0
    exported = (nested.root / "ar.po").read_text("utf-8")
    assert 'msgid "Shapes"' in exported
    assert 'msgid "Equations"' in exported


def test_a_fault_in_an_inner_section_has_its_line(site):
    site.lesson("en/a.md")
    outline = "sections:\n  - lessons: [a]\n    sections:\n      - lessons:\n          - a\n"
    site.write("courses/c/course.yaml", outline)
    [fault] = site.problems()
    assert (fault.code, fault.line) == ("duplicate-id", 5)
    assert fault.field == "sections[0].sections[0].lessons[0]"


def test_every_part_of_a_long_course_is_one_link_from_every_lesson(site):
    long_course(site, parts=8, chapters=4, lessons=5)
    for name in ("l0-0-0", "l4-2-3", "l7-3-4"):
        outline = site.page(f"en/{name}").select_one("#cg-outline")
        linked = {link["href"].split("/")[-2] for link in outline.select("a")}
        assert {f"l{part}-0-0" for part in range(8)} <= linked
        assert {f"{name[:2]}-{chapter}-0" for chapter in range(4)} <= linked
        assert len(outline.select("[data-entry]")) <= 50
        opened = [summary.text for summary in outline.select("[open] > summary")]
        assert opened == [f"Part {name[1]}", f"Chapter {name[1]}.{name[3]}"]


def test_sections_fold_and_pass_axe(nested, host, page):
    url = host(nested.output)
    for path in ("ar/c/", "ar/c/terms/"):
        page.goto(url + path)
        assert axe_violations(page) == []
    page.locator("#cg-outline summary", has_text="الجبر").press("Enter")
    expect(page.locator("#cg-outline [data-entry=linear]")).to_be_hidden()
    expect(page.locator("#cg-outline [data-entry=circle]")).to_be_visible()
