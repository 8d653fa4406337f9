"""Python with no connection, on a site that holds its own copy of it."""

import json

from harness import NODE_MODULES, hosted
from playwright.sync_api import expect
from practice.lab import PATIENCE

EXERCISE = {
    "kind": "python",
    "prompt": "Add up the file.",
    "starter": "total = 0",
    "solution": "total = sum(map(int, open('numbers.txt')))",
    "files": ["numbers.txt"],
    "checks": [{"id": "total", "test": "total == 6"}],
    "checkLabels": {"total": "The total"},
}


def test_an_exercise_is_solved_offline_on_a_vendored_site(site, page):
    site.write("courses/c/assets/numbers.txt", "1\n2\n3\n")
    site.write("courses/prose/en/a.md", "# No code")
    for lang in ("en", "ar"):
        site.lesson(f"{lang}/a.md", exercise=EXERCISE)
    assert site.run("vendor", "--offline", f"--from={NODE_MODULES}").returncode == 0
    assert site.problems() == []
    assert json.loads((site.output / "en/prose/-/offline.json").read_bytes())["includes"] == [
        "en/-/offline.json"
    ]
    with hosted(site.output) as url:
        for lang in ("en", "ar"):
            page.goto(f"{url}{lang}/c/")
            page.click("[data-action=download]")
            page.wait_for_selector("[data-download][data-state=saved]")
            assert page.locator("[data-remote]:visible").count() == 0
    for lang in ("en", "ar"):
        page.goto(f"{url}{lang}/c/a/")
        code = page.locator("textarea[data-code]").last
        code.focus()
        expect(code).to_have_class("pce-textarea")
        code.fill(EXERCISE["solution"])
        page.click("[data-exercise] [data-action=check]")
        page.wait_for_selector("[data-check=total][data-state=pass]", timeout=PATIENCE)
