"""Whatever a team does, in whatever order, each wording that someone made is accounted for.

For a longer search: TEAM_SEEDS=500 pytest tests/translation/test_team_through_edits.py
"""

import os
import random
import re
import shutil
import subprocess
from contextlib import suppress

import pytest
from harness import needs_msgfmt, snapshot

STEPS = 14
WORDING = re.compile(r"ш(\d+)v\d+")


class Killed(BaseException):
    pass


class Team:
    """The source's texts are `s<topic>r<revision>`, and each wording is `ш<topic>v<serial>`."""

    def __init__(self, i18n, monkeypatch, seed):
        self.i18n, self.monkeypatch, self.chance = i18n, monkeypatch, random.Random(seed)
        self.serial = 10
        self.lessons = {"a": ["s1r0", "s2r0", "s3r0"], "b": ["s4r0", "s5r0"]}
        self.edits = {}  # by PO file: what its translator has typed, by the source's text
        self.seen = {}  # by PO file: the wordings that it was exported with
        self.save()
        i18n.export("bg")
        i18n.fill(lambda message: self.wording(message.id))
        i18n.succeed("import", "work.po")
        if seed % 2:  # as if typed by hand, so that the lock has no history
            (i18n.site.root / "courses/c/translations.lock").unlink()
            i18n.succeed("accept")
        self.hand_out()

    def wording(self, source):
        self.serial += 1
        return f"ш{re.search(r'[0-9]+', source)[0]}v{self.serial}"

    def save(self):
        for name, (title, *paragraphs) in self.lessons.items():
            self.i18n.site.lesson(f"en/{name}.md", "\n\n".join(paragraphs), title=title)

    def wordings(self, folder="courses/c/bg"):
        files = (self.i18n.site.root / folder).rglob("*.md")
        return {found[0] for file in files for found in WORDING.finditer(file.read_text("utf-8"))}

    def hand_out(self):
        self.i18n.export("bg")
        for name in self.chance.sample(["x.po", "y.po", "z.po"], 2):
            shutil.copy("work.po", name)
            self.edits[name], self.seen[name] = {}, self.wordings()

    def some_file(self):
        return self.chance.choice(sorted(self.edits))

    def translate(self):
        name = self.some_file()
        sources = [message.id for message in self.i18n.catalogue(name) if message.id]
        typed = {source: self.wording(source) for source in self.chance.sample(sources, 2)}
        self.edits[name] |= typed
        self.i18n.fill(typed, name)
        if self.chance.random() < 0.7:
            self.take_in(name)

    def edit_by_hand(self):
        path = f"bg/{self.chance.choice('ab')}.md"
        old = self.chance.choice([found[0] for found in WORDING.finditer(self.i18n.read(path))])
        self.i18n.edit(path, old, self.wording(old))

    def edit_source(self):
        texts = self.lessons[self.chance.choice("ab")]
        at = self.chance.randrange(1, len(texts))
        self.serial += 1
        edit = self.chance.choice(["reword", "add", "drop"])
        if edit == "add":
            texts.insert(at, f"s{self.serial}r0")
        elif edit == "drop" and len(texts) > 2:
            del texts[at]
        else:
            texts[at] = f"{texts[at].partition('r')[0]}r{self.serial}"
        self.save()

    def msgmerge(self):
        name = self.some_file()
        self.i18n.export("bg")
        subprocess.run(["msgmerge", "-qNU", "--backup=none", name, "work.po"], check=True)
        kept = {message.id for message in self.i18n.catalogue(name)}
        self.edits[name] = {key: text for key, text in self.edits[name].items() if key in kept}
        self.seen[name] |= {message.string for message in self.i18n.catalogue(name)} - {
            *self.edits[name].values()
        }

    def replace_header(self):
        file = self.i18n.site.root / self.some_file()
        text = re.sub(r"Version: coursegen \w+", "Version: course", file.read_text("utf-8"))
        file.write_text(text.replace("Language: bg\\", "Language: bg_BG\\"), "utf-8")

    def killed_import(self, name):
        left = self.chance.randint(1, 4)
        rename = os.replace

        def replace(*paths):
            nonlocal left
            left -= 1
            if left <= 0:
                raise Killed
            rename(*paths)

        with self.monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(os, "replace", replace)
            self.i18n.run("import", name)

    def take_in(self, name=None):
        name = name or self.some_file()
        before = self.wordings()
        if self.chance.random() < 0.3:
            self.killed_import(name)
        outcome = self.i18n.run("import", name)
        after = self.wordings()
        typed = self.edits[name]
        assert after - before <= set(typed.values()), "a message that nobody changed was written"
        for lost in before - after - self.wordings("set-aside"):
            assert lost in self.seen[name], "unseen words went, and no copy is kept"
            assert len(after - before) > 0, "words went, and none came"
        for source, text in typed.items():
            is_named = text in outcome.err or source in outcome.err
            assert text in after or is_named or "not-lined-up" in outcome.err
        self.check_places()
        done = snapshot(self.i18n.site.root / "courses")
        self.i18n.run("import", name)
        assert snapshot(self.i18n.site.root / "courses") == done

    def check_places(self):
        states = self.i18n.states()
        for name, texts in self.lessons.items():
            assert states[f"bg/{name}"] != "untracked"
            if states[f"bg/{name}"] == "current":
                topics = [re.search(r"\d+", text)[0] for text in texts]
                assert WORDING.findall(self.i18n.read(f"bg/{name}.md")) == topics


@pytest.mark.slow
@needs_msgfmt
@pytest.mark.parametrize("seed", range(int(os.environ.get("TEAM_SEEDS", 12))))
def test_no_wording_is_lost_or_brought_back(i18n, monkeypatch, seed):
    team = Team(i18n, monkeypatch, seed)
    others = [team.hand_out, team.edit_by_hand, team.edit_source, team.msgmerge]
    steps = [*others, *others, team.replace_header, team.take_in, *[team.translate] * 5]
    for _ in range(STEPS):
        team.chance.choice(steps)()
    # And one translator can finish it all.
    i18n.export("bg")
    i18n.fill(lambda message: team.wording(message.id))
    i18n.succeed("import", "work.po", "--rebuild")
    assert [i18n.states()[f"bg/{name}"] for name in "ab"] == ["current"] * 2
    team.check_places()
