"""A lesson with a list of exercises, as its learners and its readers on paper meet it."""

import json
from collections import Counter

import pytest
from harness import NODE_MODULES, SiteFolder, axe_violations, hosted
from learner.classroom import CODE, FILL, PREFIX, PYTHON
from playwright.sync_api import expect

CHOICE = {"kind": "choice", "options": ["yes", "no"], "correct": ["yes"]}
BUG = {"kind": "spot-bug", "language": "python", "code": "a = 1\nb = (", "bugLines": [2]}
ORDER = {"kind": "order", "items": ["boil", "pour"]}
SCRIPT = PYTHON | {
    "kind": "web",
    "mode": "js",
    "starter": {"js": "let x = 0"},
    "solution": {"js": "let x = 1"},
    "checks": [{"id": "x", "test": "return x === 1"}],
}
KINDS = {"choice": CHOICE, "bug": BUG, "order": ORDER, "fill": FILL, "python": PYTHON}
BODY = "Intro.\n\n## Water\n\n:::exercise order2\n\n## Leaves\n\n:::exercise fill1\n:::\n\nEnd."


def stored(page, key):
    return page.evaluate("key => JSON.parse(localStorage.getItem(key))?.value", PREFIX + key)


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("school"))
    twice = [kind | {"id": f"{name}{copy}"} for name, kind in KINDS.items() for copy in (1, 2)]
    twice[0]["title"] = "Agree"
    site.lesson("en/all.md", BODY, exercise=twice)
    site.lesson("en/pair.md", exercise=[CHOICE | {"id": "a"}, CHOICE | {"id": "b"}])
    site.lesson("en/lone.md", ":::exercise Practice\nTry it.\n:::", exercise=FILL)
    site.lesson("ar/lone.md", "نص.")
    assert site.problems() == []
    return site


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_ids_and_input_names_are_unique_and_each_reference_finds_its_own(school, lang):
    page = school.page(f"{lang}/all")
    assert max(Counter(element["id"] for element in page.select("[id]")).values()) == 1
    names = Counter()
    for box in page.select("[data-exercise]"):
        names.update({field["name"] for field in box.select("input[name]")})
        for attribute in ("for", "aria-labelledby", "aria-describedby"):
            assert all(box.find(id=each[attribute]) for each in box.select(f"[{attribute}]"))
    assert len(names) == 6 and max(names.values()) == 1


def test_the_page_its_toc_and_the_book_have_them_in_one_order(school):
    page = school.page("en/all")
    placed = page.select("[data-lesson-body] [data-exercise]")
    assert [box["data-exercise"] for box in placed] == ["order2", "fill1"]
    toc = page.select("[data-toc] a")
    entries = ["Water", "Exercise 1", "Leaves", "Exercise 2", "Exercise 3: Agree"]
    assert [link.text for link in toc][:5] == entries
    anchors = [f"#{box['id']}" for box in page.select("[data-exercise]")]
    assert [link["href"] for link in toc if "Exercise" in link.text] == anchors
    assert len(anchors) == 10

    book = school.page("en/-/print")
    chapter = book.select_one(".book-chapter")
    assert [heading.text for heading in chapter.select("h2, h3")][:5] == entries
    keys = [heading.text for heading in book.select(".book-key h3")]
    assert keys[:10] == [f"Exercise {number}" for number in range(1, 11)]


def test_without_ids_the_directive_is_a_callout(school):
    assert "Try it." in school.page("en/lone").select_one(".callout").text


def test_faults_are_located(site):
    site.write(
        "courses/c/en/a.md",
        """---
title: A
exercise:
  - {id: one, kind: order, items: [a, b]}
  - {kind: order, items: [a, b]}
  - {id: one, kind: order, items: [a, b]}
  - {id: "run:0", kind: order, items: [a, b]}
---
:::exercise onee

:::exercise one

:::exercise one
""",
    )
    site.lesson("bg/a.md", exercise=[{"id": "two", "prompt": "Две."}])
    assert sorted((item.path[10:], item.line, item.code) for item in site.problems()) == [
        ("bg/a.md", 2, "translation-mismatch"),
        ("en/a.md", 5, "missing-key"),
        ("en/a.md", 6, "duplicate-id"),
        ("en/a.md", 7, "bad-value"),
        ("en/a.md", 9, "unknown-exercise"),
        ("en/a.md", 13, "unknown-exercise"),
    ]


def test_a_lesson_is_finished_once_all_are_solved(school, page):
    with hosted(school.output) as url:
        page.goto(f"{url}ar/c/all/")
        assert axe_violations(page) == []
        page.goto(f"{url}en/c/pair/")
        finish = page.locator("[data-action=finish]")
        badge = page.locator("[data-entry=pair] [data-mark=solved]")
        for name, is_last in (("b", False), ("a", True)):
            box = page.locator(f"[data-exercise={name}]")
            box.get_by_label("yes").check()
            box.locator("[data-action=check]").click()
            expect(box).to_have_attribute("data-state", "pass")
            expect(finish).to_have_attribute("aria-pressed", str(is_last).lower())
            expect(badge).to_have_count(int(is_last))
        expect(page.locator("input:checked")).to_have_count(2)
        page.goto(f"{url}en/-/progress/")
        expect(page.locator("dl div", has_text="Exercises solved").locator("dd")).to_have_text("2")


def test_work_on_a_lone_exercise_follows_it_to_any_place_in_a_list(site, new_page, host):
    area = PYTHON | {"starter": "area = 0", "solution": "area = width * height"}
    other_fill = FILL | {"blanks": [{"answers": ["8"]}]}
    old_and_new = {
        "fill": (FILL, other_fill),
        "choice": (CHOICE, CHOICE | {"options": ["up", "down"], "correct": ["up"]}),
        "twins": (FILL, FILL),
        "checked": (SCRIPT, SCRIPT | {"checks": [{"id": "x", "test": "return x === 2"}]}),
        "only-code": (area, FILL),
        "alike": (area, PYTHON),
        "only-mark": (FILL, other_fill),
    }
    for name, (old, _) in old_and_new.items():
        site.lesson(f"en/{name}.md", exercise=old)
    assert site.run("vendor", "--offline", f"--from={NODE_MODULES}").returncode == 0
    assert site.build().ok
    url, page = host(site.output), new_page(service_workers="block")
    answers = {"fill": "7", "choice": None, "twins": "7", "checked": "let x = 1"}
    for name, answer in answers.items():
        page.goto(f"{url}en/c/{name}/")
        if answer:
            page.locator(f".blanks input, {CODE}").fill(answer)
        else:
            page.get_by_label("yes").check()
        page.locator("[data-action=check]").click()
        expect(page.locator("[data-exercise]")).to_have_attribute("data-state", "pass")
    # The first release stored code and marks, and no answers or verdicts.
    code = {"python": "area = height * width"}
    first_release = {f"solved:c/{name}": True for name in ("only-code", "alike", "only-mark")}
    for key, value in (first_release | {"code:c/only-code": code, "code:c/alike": code}).items():
        entry = json.dumps({"version": 1, "at": 1, "value": value})
        page.evaluate("([key, entry]) => localStorage.setItem(key, entry)", [PREFIX + key, entry])

    for name, (old, new) in old_and_new.items():
        site.lesson(f"en/{name}.md", exercise=[new | {"id": "new"}, old | {"id": "old"}])
    assert site.build().ok
    old = page.locator("[data-exercise=old]")
    for name in old_and_new:
        page.goto(f"{url}en/c/{name}/")
        if name in ("fill", "choice", "checked"):
            expect(old).to_have_attribute("data-state", "pass")
        elif name in ("only-code", "alike"):
            expect(old.locator("[data-code]")).to_have_value(code["python"])
        else:
            page.wait_for_load_state("networkidle")
    keys = [key.removeprefix(PREFIX) for key in page.evaluate("Object.keys(localStorage)")]
    assert [key for key in keys if key.endswith("//new")] == []
    assert {key.removeprefix("solved:c/") for key in keys if key.startswith("solved:")} == {
        *("fill//old", "choice//old", "checked//old", "only-code//old"),
        *("twins", "alike", "only-mark"),
    }
    page.goto(f"{url}en/-/progress/")
    expect(page.locator("dl div", has_text="Exercises solved").locator("dd")).to_have_text("7")


def test_work_on_a_lone_exercise_is_kept_when_it_gets_an_id(site, new_page, host):
    site.lesson("en/a.md", exercise=FILL)
    assert site.build().ok
    url, page = host(site.output), new_page(service_workers="block")
    page.goto(f"{url}en/c/a/")
    page.locator(".blanks input").fill("7")
    page.locator("[data-action=check]").click()
    expect(page.locator("[data-exercise]")).to_have_attribute("data-state", "pass")
    site.lesson("en/a.md", exercise=FILL | {"id": "old"})
    assert site.build().ok
    page.goto(f"{url}en/-/progress/")
    assert (stored(page, "solved:c/a//old"), stored(page, "solved:c/a")) == (True, None)
