"""After a save, a preview reads only the saved files, and still shows what a fresh one would."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from coursegen.pipeline import build, fingerprints
from coursegen.serve.preview import Preview
from coursegen.serve.watcher import Watcher

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><circle r="{}"/></svg>'


def files_of(preview):
    return {name: Path(preview.folder, name).read_bytes() for name in preview.state.files}


def link_outside(site):
    outside = site.root.parent / "private.md"
    outside.write_text("# Private")
    (site.root / "courses/c/en/b.md").unlink()
    os.symlink(outside, site.root / "courses/c/en/b.md")


def change_logo_and_lesson(site):
    site.write("unwatched/logo.svg", LOGO.format(2))
    site.lesson("en/b.md", "Other words")


CHANGES = {
    "logo": (False, change_logo_and_lesson),
    "words": (True, lambda site: site.lesson("en/a.md", "Other words", title="Renamed")),
    "broken link": (True, lambda site: site.lesson("ar/b.md", "[To](lesson:a#nowhere)")),
    "new use of a file": (True, lambda site: site.lesson("en/b.md", "[Data](data.csv)")),
    "settings": (False, lambda site: site.write("courses/c/course.yaml", "title: Other")),
    "asset": (False, lambda site: site.write("courses/c/assets/data.csv", "3,4,5")),
    "new lesson": (False, lambda site: site.lesson("en/new.md")),
    "lost lesson": (False, lambda site: (site.root / "courses/c/ar/b.md").unlink()),
    "symbolic link": (False, link_outside),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_rebuild_equals_a_fresh_preview(site, tmp_path, monkeypatch, name):
    is_in_place, change = CHANGES[name]
    # Files count as settled at once, as a course's are.
    monkeypatch.setattr(fingerprints, "_TICK_NANOSECONDS", 0)
    site.lesson("en/a.md", "[Data](data.csv)")
    site.lesson("en/b.md")
    site.lesson("ar/b.md")
    site.write("courses/c/course.yaml", "title: First")
    site.lesson("no language/a.md")
    site.write("coursegen.yaml", "logo: unwatched/logo.svg")
    site.write("unwatched/logo.svg", LOGO.format(1))
    site.write("courses/c/assets/data.csv", "1,2")
    preview = Preview(str(site.root), str(tmp_path / "kept"))
    with closing(Watcher(str(site.root), poll=True)) as watcher, monkeypatch.context() as patch:
        preview.rebuild()
        before = files_of(preview)
        change(site)
        assert watcher.wait()
        if is_in_place:
            patch.delattr(build, "load_groundwork")
        result = preview.rebuild(edited=watcher.edited())

    (site.root / ".coursegen").rename(tmp_path / "old-cache")
    fresh = Preview(str(site.root), str(tmp_path / "fresh"))
    assert result.diagnostics == fresh.rebuild().diagnostics
    assert files_of(preview) == files_of(fresh) != before
