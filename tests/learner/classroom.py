"""A small course in English and Arabic, and a learner who takes it in a browser."""

import json
import re

import pytest
from playwright.sync_api import expect

PREFIX = "coursegen:/ml/:"
CODE = "[data-exercise] textarea[data-code]"
PYTHON = {
    "kind": "python",
    "prompt": "Set x.",
    "starter": "x = 0",
    "solution": "x = 1",
    "checks": [{"id": "x", "test": "x == 1"}],
    "checkLabels": {"x": "x is 1"},
}
FILL = {
    "kind": "fill",
    "prompt": "Fill.",
    "language": "python",
    "template": "x = {{0}}",
    "blanks": [{"answers": ["7"]}],
}


def question(name):
    return {
        "id": name,
        "q": f"Q-{name}",
        "options": [{"text": "right"}, {"text": "wrong"}],
        "answer": 0,
    }


def write_outline(site, basics=("one", "two"), pass_mark=75):
    sections = [
        {"id": "basics", "title": "Basics", "lessons": basics},
        {"id": "more", "lessons": ["three", "setup"]},
    ]
    site.write(
        "courses/c/course.yaml", {"title": "Course C", "passMark": pass_mark, "sections": sections}
    )


def write_course(site):
    write_outline(site)
    site.lesson(
        "en/one.md", "See [a term](term:zebra).", quiz=[question("a"), question("b")], exercise=FILL
    )
    site.lesson("en/two.md", exercise=PYTHON)
    site.lesson("en/three.md")
    site.lesson("en/setup.md", kind="page")
    site.lesson("ar/one.md", "انظر [المصطلح](term:zebra).", title="الأول")
    site.lesson("ar/two.md", "نص.", title="الثاني")
    assessments = {
        "checkpoints": {"basics": [question("k")]},
        "final": [question(name) for name in "wxyz"],
    }
    site.write("courses/c/en/_assessments.yaml", assessments)
    terms = [
        ("zebra", "Zebra", "حمار", "one"),
        ("apple", "apple", "تفاحة", "one"),
        ("moon", "Moon", "قمر", "two"),
    ]
    site.write(
        "courses/c/en/_glossary.yaml",
        [
            {"id": name, "term": term, "definition": f"About {name}", "lesson": at}
            for name, term, _, at in terms
        ],
    )
    site.write(
        "courses/c/ar/_glossary.yaml",
        [{"id": name, "term": term, "definition": f"تعريف {name}"} for name, _, term, _ in terms],
    )
    assert site.problems() == []


def numbers(locator):
    """Those in an element's text, whatever its language and digits."""
    return [int(digits) for digits in re.findall(r"\d+", locator.text_content())]


class Learner:
    def __init__(self, page, url, lang):
        self.page, self.url, self.lang = page, url, lang
        page.set_default_timeout(15_000)
        # The code editor would otherwise be fetched from its CDN.
        page.context.route(re.compile("^https:"), lambda route: route.abort())

    def open(self, path):
        self.page.goto(f"{self.url}{self.lang}/{path}")
        return self._once_ready()

    def switch_to(self, lang):
        self.page.evaluate("window.isSamePage = true")
        self.page.locator(".switcher summary").click()
        self.page.locator(f".switcher a[hreflang={lang}]").click()
        self.page.wait_for_url(f"{self.url}{lang}/**")
        self.lang = lang
        return self._once_ready()

    def go_back_to_cached_page(self):
        """Playwright loses track of such a page, so only `evaluate` and the keyboard reach it."""
        self.page.evaluate("history.back()")
        self.page.wait_for_function("window.isSamePage")

    def _once_ready(self):
        ready = "[data-action=finish], [data-result], [data-flashcards], [data-overview]"
        for element in self.page.locator(ready).all():
            expect(element).to_be_visible()
        return self

    def in_new_tab(self, lang=None, url=None):
        return Learner(self.page.context.new_page(), url or self.url, lang or self.lang)

    def button(self, action):
        return self.page.locator(f"main [data-action={action}]")

    def answer(self, name, text="right"):
        fieldset = self.page.locator("[data-quiz] fieldset", has_text=f"Q-{name}")
        fieldset.get_by_label(text).first.check()
        fieldset.locator("[data-action=check]").click()

    def finish(self, lesson):
        self.open(f"c/{lesson}/").button("finish").click()
        expect(self.button("finish")).to_have_attribute("aria-pressed", "true")

    def mark(self, lesson, kind):
        return self.page.locator(f"[data-entry='{lesson}'] [data-mark={kind}]")

    def score(self, lesson):
        return numbers(self.mark(lesson, "score"))

    def stored(self):
        return self.page.evaluate("({...localStorage})")

    def value(self, key):
        return json.loads(self.stored()[PREFIX + key])["value"]


in_both_directions = pytest.mark.parametrize("learner", ["en", "ar"], indirect=True)
