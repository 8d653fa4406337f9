"""Nothing of an instructor's note reaches a learner."""

import gzip
import json
import zipfile

import pytest
from harness import snapshot

from coursegen.cli import main
from coursegen.pipeline.build import Options, open_build
from coursegen.practice.trials import find_trials
from coursegen.serve.preview import Preview

BODY = """Before.[^shared]

:::instructor SECRET title
## SECRET heading
SECRET words[^own] [^shared] and [a key](SECRET.csv) beside [data](data.csv).

:::tip
SECRET nested
:::

</aside></div> SECRET after stray tags

```python run
SECRET = 1
```

[^shared]: SECRET namesake
:::

- :::Instructors
  SECRET misspelt
  :::

<aside class="callout callout-instructor">SECRET in HTML</aside>

After, with [data](data.csv).[^last]

```python run continue
print(1)
```

[^own]: SECRET footnote
[^shared]: Public footnote.
[^last]: Last footnote.
"""
QUIZ = [{"q": "Which?", "accept": ["a"], "why": "So.\n\n:::instructor\nSECRET why\n:::\n"}]


@pytest.fixture
def noted(site):
    site.lesson("en/a.md", BODY, quiz=QUIZ)
    site.lesson("en/plain.md")
    site.write("courses/c/assets/SECRET.csv", "SECRET,1\n")
    site.write("courses/c/assets/data.csv", "a,1\n")
    return site


def leaks(files):
    def plain(content):
        return gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content

    return [
        path
        for path, content in files.items()
        if b"secret" in (path.encode() + plain(content)).lower()
    ]


def test_notes_are_published_only_when_asked_for(noted):
    assert main(["build", "--instructor", "--jobs", "1", str(noted.root)]) == 0
    assert len(noted.page("en/a").select(".callout-instructor")) == 3
    found = " ".join(leaks(snapshot(noted.output)))
    assert all(place in found for place in ("c/a/index.html", "print", "search", ".csv"))

    assert noted.problems() == []
    assert leaks(snapshot(noted.output)) == []
    body = noted.page("en/a").select_one("[data-lesson-body]")
    assert [mark.text for mark in body.select(".footnote-ref")] == ["1", "2"]
    assert [note.text.split()[0] for note in body.select(".footnotes li")] == ["Public", "Last"]
    assert len(list(noted.output.rglob("data.*.csv"))) == 1


def test_a_question_that_only_seems_hidden_by_a_note_stops_the_build(site):
    quiz = [{"id": "exam", "q": "SECRET?", "accept": ["a"]}]
    site.lesson("en/a.md", "Text.\n\n::::instructor\n:::quiz exam\n::::", quiz=quiz)
    site.lesson("en/b.md", "::::instructor\n:::exercise Only a callout\nText.\n:::\n::::")
    found = [(item.path, item.line, item.severity, item.code) for item in site.problems()]
    assert found == [("courses/c/en/a.md", 7, "error", "placed-in-note")]


def test_so_does_one_that_is_placed_or_hidden_with_html(site):
    quiz = [{"id": "exam", "q": "SECRET?", "accept": ["a"]}]
    exercises = [{"id": "exam", "kind": "order", "prompt": "SECRET", "items": ["a", "b"]}]
    note = '<div class="callout callout-instructor">\n\n{}\n\n</div>'
    placed = '<div data-directive="{}" data-argument="exam"></div>'
    for name, fields in (("quiz", {"quiz": quiz}), ("exercise", {"exercise": exercises})):
        record = {"title": "T", "html": note.format(placed.format(name)), **fields}
        site.write(f"courses/c/en/{name}.json", json.dumps(record))
    site.lesson("en/a.md", note.format(":::quiz"), quiz=quiz)
    site.lesson("en/b.md", f":::instructor\n\n{placed.format('quiz')}\n\n:::", quiz=quiz)
    for shows in (False, True):
        with open_build(site.root, Options(jobs=1, shows_instructor_notes=shows)) as build:
            found = sorted((item.path, item.line, item.code) for item in build.diagnostics)
        assert found == [
            ("courses/c/en/a.md", 6, "placed-in-note"),
            ("courses/c/en/b.md", 6, "placed-in-note"),
            ("courses/c/en/exercise.json", 1, "placed-in-note"),
            ("courses/c/en/quiz.json", 1, "placed-in-note"),
        ]


def test_a_package_has_no_notes(noted, tmp_path):
    assert main(["export", "scorm", "-o", str(tmp_path / "c.zip"), str(noted.root)]) == 0
    with zipfile.ZipFile(tmp_path / "c.zip") as package:
        assert leaks({name: package.read(name) for name in package.namelist()}) == []


def test_the_preview_shows_notes_and_check_checks_them(site, tmp_path, capsys):
    site.lesson("en/a.md", "Text.\n\n:::instructor\nSECRET [link](nowhere.md)\n:::")
    assert Preview(str(site.root), str(tmp_path / "preview")).rebuild().ok
    assert "en/c/a/index.html" in leaks(snapshot(tmp_path / "preview"))
    assert main(["check", "--strict", str(site.root)]) == 1
    assert "nowhere.md" in capsys.readouterr().out


def test_only_lessons_with_notes_are_compiled_again_for_the_other_audience(noted):
    totals = []
    for shows in (False, True):
        options = Options(jobs=1, shows_instructor_notes=shows)
        with open_build(noted.root, options, lambda _, __, total: totals.append(total)):
            pass
    assert (totals[0], totals[-1]) == (2, 1)


def test_a_block_for_learners_is_tried_without_the_blocks_in_notes(site):
    site.lesson("en/a.md", ":::instructor\n```sql run\n1\n```\n:::\n```sql run continue\n2\n```")
    with open_build(site.root, Options(jobs=1, shows_instructor_notes=True)) as build:
        assert [trial.program["replays"] for trial in find_trials(build)] == [[], []]
