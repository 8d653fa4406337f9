"""Each example in the manual's page on exercises builds, and is proved."""

import pytest
from harness import NODE_MODULES, REPOSITORY
from markdown_it import MarkdownIt
from practice.proving import check

from coursegen.content.exercise import KINDS


@pytest.mark.browser
def test_there_is_an_example_of_each_kind_and_all_are_proved(site):
    manual = (REPOSITORY / "docs" / "exercises.md").read_text("utf-8")
    fences = [token for token in MarkdownIt().parse(manual) if token.type == "fence"]
    for number, fence in enumerate(fences):
        lesson = f"courses/c/en/{number}.md"
        if path := fence.info.partition("file=")[2]:
            site.write(f"courses/c/{path}", fence.content)
        elif fence.info == "yaml":
            site.write(lesson, f"---\ntitle: Example\n{fence.content}---\n")
        elif fence.info == "markdown" and not fence.content.startswith("---"):
            site.lesson(f"en/{number}.md", fence.content)
        elif fence.info == "markdown":
            site.write(lesson, fence.content.replace("---\n", "---\ntitle: Example\n", 1))
    (site.root / "node_modules").symlink_to(NODE_MODULES)
    status, found, summary = check(site, "--strict")
    assert (status, found) == (0, {})
    assert "12 verified" in summary
    examples = "".join(fence.content for fence in fences if fence.info == "yaml")
    assert [kind for kind in KINDS if f"kind: {kind}\n" not in examples] == []
