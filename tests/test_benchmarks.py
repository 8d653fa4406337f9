"""The benchmarks still run, and give every tool the same lessons. Nothing here is timed."""

import re

import pytest

from benchmarks.__main__ import main
from benchmarks.corpus import write
from benchmarks.published import read_published
from benchmarks.stages import STAGES

SOURCE = """---
quiz:
  - {q: Two and two?, options: [four, five], answer: 0}
---
# Sums

- ```python file=sums.py lines=2
  ```

:::instructor
:::tip
Allow ten minutes.
:::
Or more.
:::

Hugo would read {{< this >}} as a command.
"""


@pytest.fixture
def folder(tmp_path):
    course = tmp_path / "site/courses/c"
    write(course / "en/index.md", SOURCE)
    write(course / "en/only-english.md", "# Only English\n")
    write(course / "en/unfinished.md", "---\ndraft: true\n---\n# Unfinished\n")
    write(course / "fr/index.md", "---\nquiz: [{q: Deux et deux ?}]\n---\n# Sommes\n")
    write(course / "assets/sums.py", "hidden = 1\nshown = 2\n")
    return tmp_path / "site"


def test_other_tools_get_what_learners_get(folder):
    pages = {page.address: page for page in read_published(folder).pages}
    assert set(pages) == {"en/c/index", "en/c/only-english", "fr/c/index", "fr/c/only-english"}
    assert pages["fr/c/only-english"].body == "# Only English\n"
    assert pages["fr/c/index"].fields["quiz"][0]["options"] == ["four", "five"]
    body = pages["en/c/index"].body
    assert "lines=2\n  shown = 2\n  ```" in body
    assert body.endswith("```\n\n\nHugo would read {{< this >}} as a command.\n")


@pytest.mark.slow
def test_a_folder_is_compared_and_left_as_it_was(folder, capsys):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}

    before = contents()
    main(["cold", "stages", "rebuild", "--site", str(folder), "--runs", "1"])
    printed = capsys.readouterr().out
    assert "| site | Lesson pages | 4 | " in printed
    assert "| site | Rebuild, one lesson edited | " in printed
    shares = dict(re.findall(r"\| site \| ([^|]+) \| [\d.]+ s, (\d+)% \|", printed))
    assert list(shares) == [stage.name for stage in STAGES]
    assert sum(map(int, shares.values())) == pytest.approx(100, abs=len(STAGES))
    assert contents() == before
