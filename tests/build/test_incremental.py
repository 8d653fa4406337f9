"""An incremental build gives the bytes and diagnostics of a clean one."""

import os
import random
import shutil
import subprocess
import sys

import pytest
from harness import png, snapshot

from coursegen.pipeline import fingerprints
from coursegen.render.resolver import Resolver

NAMES = ["a", "b", "c", "part/d"]


class Editor:
    def __init__(self, site, rng):
        self.site, self.rng = site, rng

    def lesson(self, lang=None, name=None):
        pick = self.rng.choice
        lang, name = lang or pick(["en", "ar", "bg"]), name or pick(NAMES)
        body = (
            f"## Part {{#{pick('xy')}}}\n\nword{pick('123')} [link](lesson:{pick(NAMES)}#{pick('xy')}) [t](term:{pick('tu')})\n\n"
            f":::figure\n![Figure](f.svg)\n:::\n\n![Photo](p.png)"
        )
        fields = {
            "title": f"Title {pick('12')}",
            "order": pick([1, 2, 3]),
            "draft": self.rng.random() < 0.1,
        }
        if lang == "en":
            fields["quiz"] = [{"q": "Q", "options": ["a", "b"], "answer": pick([0, 1])}]
            fields["aliases"] = pick([[], [f"old-{name}"]])
        self.site.lesson(f"{lang}/{name}.md", body, **fields)

    def toggle(self, path, content):
        file = self.site.root / path
        if file.exists() and self.rng.random() < 0.5:
            file.unlink()
        else:
            self.site.write(path, content)

    def any_file(self, pattern):
        files = sorted(path for path in self.site.root.glob(pattern) if path.is_file())
        return self.rng.choice(files) if files else None

    def figure(self):
        fill = self.rng.choice(["none", "red"])
        svg = f'<svg viewBox="0 0 9 9"><circle r="{self.rng.randrange(9)}" fill="{fill}"/></svg>'
        self.toggle(f"courses/c/{self.rng.choice(['assets', 'en', 'ar'])}/f.svg", svg)

    def photo(self):
        self.toggle("courses/c/assets/p.png", png(tuple(self.rng.randbytes(3))))

    def glossary(self):
        term = {"id": self.rng.choice("tu"), "term": "Term", "definition": "Words", "lesson": "a"}
        self.toggle(f"courses/c/{self.rng.choice(['en', 'ar'])}/_glossary.yaml", [term])

    def theme(self):
        number = self.rng.randrange(9)
        path, content = self.rng.choice(
            [
                ("css/site.css", f"p {{ order: {number} }}"),
                (
                    "templates/lesson.html",
                    f'{{% extends "default/lesson.html" %}}{{% block title %}}{number}{{% endblock %}}',
                ),
                ("locales/ar.po", f'msgid "Courses"\nmsgstr "{number}"\n'),
            ]
        )
        self.toggle(f"themes/default/{path}", content)

    def settings(self):
        languages = self.rng.sample(["en", "ar", "bg"], 3)
        self.toggle(
            "coursegen.yaml",
            {"baseUrl": f"https://example.org/{self.rng.randrange(3)}/", "languages": languages},
        )

    def outline(self):
        lessons = [
            {"id": name, "title": {"bg": str(self.rng.randrange(3))}}
            for name in self.rng.sample(NAMES, 3)
        ]
        self.toggle("courses/c/course.yaml", {"sections": [{"lessons": lessons}]})

    def rename(self):
        if file := self.any_file("courses/c/*/[abc].md"):
            file.replace(file.with_stem(self.rng.choice("abc")))

    def same_size_and_time(self):
        if file := self.any_file("courses/c/*/*.md"):
            before = file.stat()
            file.write_bytes(
                file.read_bytes().replace(b"word", b"Word" if self.rng.random() < 0.5 else b"wOrd")
            )
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    def damage(self):
        if file := self.any_file(
            self.rng.choice(["output/[!.]*/**/*", ".coursegen/blobs/*", ".coursegen/[a-z]*"])
        ):
            file.unlink() if self.rng.random() < 0.5 else file.write_bytes(
                file.read_bytes()[:-5] + b"12345"
            )

    def accept(self):
        from coursegen.cli import main

        main(["i18n", "accept", str(self.site.root)])

    def edit(self):
        edits = [self.lesson] * 4 + [
            self.figure,
            self.photo,
            self.glossary,
            self.theme,
            self.settings,
            self.outline,
        ]
        self.rng.choice(
            [*edits, self.rename, self.same_size_and_time, self.damage, self.damage, self.accept]
        )()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_random_edits(site, tmp_path, seed, monkeypatch):
    if seed:
        # Otherwise files this fresh are always read again, and the shortcut for older ones goes untested.
        monkeypatch.setattr(fingerprints, "_TICK_NANOSECONDS", 20_000_000)
        monkeypatch.setattr("coursegen.targets.site.print_page._LESSONS_WORTH_KEEPING", 1)
    editor = Editor(site, random.Random(seed))
    for name in NAMES:
        editor.lesson("en", name)
    successes = 0
    for step in range(30):
        for _ in range(editor.rng.randrange(1, 3)):
            editor.edit()
        incremental = site.build()
        clean = site.build(output=tmp_path / "clean", cache=False)
        assert incremental.diagnostics == clean.diagnostics, step
        if clean.ok:
            assert snapshot(site.output) == snapshot(tmp_path / "clean"), step
            shutil.rmtree(tmp_path / "clean")
            successes += 1
    assert successes > 20


def test_unchanged_files_keep_their_times(site):
    def times():
        return {
            path.relative_to(site.output).as_posix(): path.stat().st_mtime_ns
            for path in site.output.rglob("*.*")
        }

    for path in ("en/a.md", "en/b.md", "ar/a.md", "ar/b.md"):
        site.lesson(path)
    site.build()
    before = times()
    assert site.build().written == site.build(cache=False).written == 0
    site.lesson("en/a.md", "Edited.")
    site.build()
    pages = {
        path
        for path, time in times().items()
        if time != before.get(path) and path.endswith(".html")
    }
    assert pages == {"en/c/a/index.html", "en/c/-/print/index.html"}


def test_a_build_with_nothing_to_do_loads_no_renderer(site):
    site.lesson("en/a.md")
    site.build()
    script = "import sys, coursegen; coursegen.build(); print({'jinja2', 'markdown_it', 'pygments'} & set(sys.modules))"
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=site.root, text=True)
        == "set()\n"
    )


def test_an_edit_redoes_one_chapter_of_a_long_print_page(site, tmp_path, monkeypatch):
    for number in range(40):
        site.lesson(f"en/l{number}.md", f"Text {number}", quiz=[{"q": "1 + 1?", "accept": ["2"]}])
    site.build(jobs=1)
    site.lesson("en/l7.md", "Edited", quiz=[{"q": "1 + 2?", "accept": ["3"]}])
    shown = set()
    fill = Resolver.__call__

    def noting_fill(html, fragment):
        shown.add(html.unit.id)
        return fill(html, fragment)

    monkeypatch.setattr(Resolver, "__call__", noting_fill)
    site.build(jobs=1)
    assert shown == {"l7"}
    site.build(output=tmp_path / "clean", cache=False, jobs=1)
    assert snapshot(site.output) == snapshot(tmp_path / "clean")


def test_a_long_courses_pages_do_not_grow_with_it(site):
    for number in range(120):
        site.lesson(f"en/l{number}.md")
    site.build()
    entries = {link["data-entry"] for link in site.page("en/l60").select("[data-entry]")}
    assert len(entries) == 50
    assert {"l59", "l60", "l61"} <= entries
