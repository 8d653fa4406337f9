"""A package of a vendored site holds only what its course runs on, and that is enough."""

import pytest
from harness import NODE_MODULES, SiteFolder
from playwright.sync_api import expect
from practice.lab import PATIENCE
from publishing.test_scorm_package import assert_self_contained, unpacked

from coursegen.cli import main

BODIES = {
    "prose": "```python\nimport numpy\n```",
    "js": "```js run\nconsole.log(6 * 7)\n```",
    "sql": "```sql run\nSELECT 6 * 7\n```",
    "turtle": "```python run\nimport turtle\nprint(6 * 7)\n```",
    "numpy": "```python run\nimport numpy\n```",
}


@pytest.fixture(scope="module")
def vendored(tmp_path_factory, wheelhouse):
    site = SiteFolder(tmp_path_factory.mktemp("vendored"))
    for course, body in BODIES.items():
        site.write(f"courses/{course}/en/a.md", f"# Alpha\n\n{body}")
    sources = [f"--from={folder}" for folder in (NODE_MODULES, wheelhouse)]
    assert main(["vendor", "--offline", *sources, str(site.root)]) == 0
    return site


def test_a_course_without_code_has_no_runtime(vendored, command, tmp_path):
    file = tmp_path / "c.zip"
    assert command("export", "scorm", "--course", "prose", "-o", file, vendored.root)[0] == 0
    files = unpacked(file)
    assert_self_contained(files)
    assert [path for path in files if path.startswith(("-/vendor/", "-/practice/"))] == []


@pytest.mark.parametrize(
    ("course", "libraries", "wheels"),
    [
        ("js", {"acorn", "prism"}, []),
        ("sql", {"pyodide", "prism"}, []),
        ("turtle", {"pyodide", "prism"}, ["basthon_turtle"]),
    ],
)
def test_a_trimmed_package_runs(vendored, lms, course, libraries, wheels):
    lms.upload("--course", course, vendored.root)
    vendor = lms.folder / "package/-/vendor"
    assert {folder.name.split("-")[0] for folder in vendor.iterdir()} == libraries
    assert [wheel.name.split("-")[0] for wheel in vendor.rglob("*.whl")] == wheels

    session = lms.launch()
    session.open("Alpha")
    block = session.course.locator("[data-run]")
    block.locator("[data-action=run]").click()
    expect(block).to_contain_text("42", timeout=PATIENCE)
    block.get_by_role("button", name="Edit").click()
    expect(block.locator(".prism-code-editor")).to_be_visible()
    session.leave()
