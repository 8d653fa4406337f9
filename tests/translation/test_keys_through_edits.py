"""After any edits to a source or its translation, by any route of translation, what is marked right is right.

For a longer search: KEY_SEEDS=2000 pytest tests/translation/test_keys_through_edits.py
"""

import json
import os
import random
import re

import pytest
import yaml
from translation.subjects import (
    EXERCISES,
    QUESTIONS,
    Subject,
    move_texts,
    reword,
    translated,
    typed_translation,
)

from coursegen.cli import main
from coursegen.content.unit import decode_unit
from coursegen.pipeline.build import Options, open_build

HOMES = ["quiz", "exercises", "final", "quiz", "lone", "checkpoint"]
STEPS = 12
# In the one that is named, an import writes half of a question into an untracked translation.
SEEDS = sorted({*range(int(os.environ.get("KEY_SEEDS", 30))), 174})


class Story:
    """An author and a translator take turns on one unit."""

    def __init__(self, i18n, seed):
        self.i18n, self.chance = i18n, random.Random(seed)
        self.home = HOMES[seed % len(HOMES)]
        self.is_lesson = self.home not in ("final", "checkpoint")
        self.unit = "a" if self.is_lesson else "_assessments"
        self.file = i18n.site.root / f"courses/c/bg/{self.unit}.json"
        self.lock = i18n.site.root / "courses/c/translations.lock"
        self.has_ids = self.home == "exercises" or self.chance.random() < 0.5
        self.everyone = {}  # by number, with those that the source has dropped
        self.subjects = [self.new_subject() for _ in range(1 if self.home == "lone" else 3)]
        self.is_ahead = False  # of the lock: the file has changed, and no command has seen it
        self.has_own_keys = False  # that the translator answers for, rather than the source
        self.is_from_draft = False  # and no command has seen its words since
        sections = [{"id": "s", "lessons": ["a"]}]
        i18n.site.write("courses/c/course.yaml", {"source": "en", "sections": sections})
        i18n.site.write("courses/c/en/a.json", {"title": "A", "markdown": "Text."})
        i18n.site.write("courses/c/bg/a.json", {"title": "А", "markdown": "Текст."})
        self.file.unlink(missing_ok=True)
        self.save()

    def new_subject(self):
        kind = self.chance.choice(EXERCISES if self.home in ("exercises", "lone") else QUESTIONS)
        number = 100 + len(self.everyone)
        truth, layout = self.chance.sample("abc", 3), self.chance.sample("abc", 3)
        self.everyone[number] = Subject(number, kind, truth, layout)
        return self.everyone[number]

    def write(self, lang, records):
        lesson = {"title": lang, "markdown": lang}
        data = {
            "quiz": lesson | {"quiz": records},
            "exercises": lesson | {"exercise": records},
            "lone": lesson | {"exercise": records[0]},
            "final": {"final": records},
            "checkpoint": {"checkpoints": {"s": records}},
        }
        self.i18n.site.write(f"courses/c/{lang}/{self.unit}.json", data[self.home])

    def save(self):
        self.write("en", [subject.record(self.has_ids) for subject in self.subjects])

    def state(self):
        return self.i18n.states().get(f"bg/{self.unit}", "missing")

    def edit_source(self):
        chance, subjects = self.chance, self.subjects
        at = chance.randrange(len(subjects))
        edit = chance.choice(
            [
                "options",
                "options",
                "move",
                "move",
                "replace",
                "add",
                "drop",
                "ids",
                "reword",
                "correct",
                "correct",
            ]
        )
        if edit == "options":
            chance.shuffle(subjects[at].layout)
        elif edit == "move":
            chance.shuffle(subjects)
        elif edit == "replace":
            subjects[at] = self.new_subject()
        elif edit == "add" and self.home != "lone":
            subjects.insert(chance.randint(0, len(subjects)), self.new_subject())
        elif edit == "drop" and len(subjects) > 1:
            del subjects[at]
        elif edit == "ids" and self.home != "exercises":
            self.has_ids = not self.has_ids
        elif edit == "correct":
            self.correct(subjects[at])
        else:
            subjects[at].revision += 1
        if self.is_ahead:
            # The lock cannot see a source return to the accepted revision behind such a file.
            for subject in subjects:
                subject.revision += 1
        self.save()

    def correct(self, subject):
        """The author had the key wrong. Only the lock can tell a translation of that."""
        if self.has_own_keys or self.state() == "untracked":
            return
        self.chance.shuffle(subject.truth)
        if self.chance.random() < 0.5:
            self.chance.shuffle(subject.layout)

    def type_in(self):
        has_ids = self.home == "exercises" or self.chance.random() < 0.5
        self.has_own_keys = self.chance.random() < 0.25
        records = [subject.record(self.has_ids) for subject in self.subjects]
        self.forget_draft()
        self.write("bg", [typed_translation(each, has_ids, self.has_own_keys) for each in records])
        self.is_ahead = self.chance.random() < 0.5
        if not self.is_ahead:
            self.i18n.succeed("accept", f"c/{self.unit}", "--lang", "bg")
            assert all(self.check())

    def forget_draft(self):
        self.is_from_draft = False
        for suffix in (".md", ".yaml"):
            self.file.with_suffix(suffix).unlink(missing_ok=True)

    def draft(self):
        self.file.unlink(missing_ok=True)
        self.forget_draft()
        assert main(["new", "translation", f"c/{self.unit}", "--lang", "bg"]) == 0
        self.is_ahead = self.has_own_keys = False
        self.is_from_draft = True
        is_overtaken = self.chance.random() < 0.5
        if is_overtaken:
            self.edit_source()
        (draft,) = self.file.parent.glob(f"{self.unit}.*")
        data = yaml.safe_load(translated(draft.read_text("utf-8")).split("\n---\n")[0])
        draft.unlink()
        del data["draft"]
        self.rewrite(data | ({"markdown": "bg"} if self.is_lesson else {}))
        assert all(self.check()) or is_overtaken
        if self.chance.random() < 0.5:
            self.move_by_hand()

    def rewrite(self, data):
        self.i18n.site.write(f"courses/c/bg/{self.unit}.json", data)

    def own_records(self):
        """The translation's data, and the list of its questions or exercises."""
        data = json.loads(self.file.read_bytes()) if self.file.exists() else {}
        records = data.get("quiz") or data.get("final") or data.get("checkpoints", {}).get("s")
        records = records or data.get("exercise") or []
        return data, [records] if isinstance(records, dict) else records

    def move_by_hand(self):
        """The translator shuffles options or questions, and may reword them all as well."""
        data, records = self.own_records()
        # An answer of the translator's own holds as it is typed, until the lock has seen it.
        is_unseen = self.is_ahead or self.state() == "untracked"
        if not records or (self.has_own_keys and is_unseen):
            return
        moved = records
        if self.chance.random() < 0.3:
            self.chance.shuffle(records)
        else:
            moved = [self.chance.choice(records)]
            move_texts(moved[0], self.chance, only_options=self.is_from_draft or is_unseen)
        if self.chance.random() < 0.6:
            for record in moved:
                record |= reword(record)
        self.rewrite(data)

    def mend_typo(self):
        """In one option of a translation that is in order, which must cost readers nothing."""
        if self.state() != "current" or self.is_ahead or not all(self.check()):
            return
        self.i18n.run("accept")
        data, records = self.own_records()
        if records:
            record = self.chance.choice(records)
            record |= json.loads(re.sub(r"(\d{3}b)", r"\1!", json.dumps(record), count=1))
            self.rewrite(data)
            assert all(self.check())

    def review(self, share=None):
        """Through a PO file, which the translator may not finish, and the author may overtake."""
        share = share or self.chance.choice([0.3, 0.7, 1])
        self.i18n.export("bg")

        def translate(message):
            is_due = message.fuzzy or not message.string
            # A translator who looks at a whole copy of their own mends all that is out of place.
            if self.has_own_keys and not is_due:
                return translated(message.id)
            return is_due and self.chance.random() < share and translated(message.id)

        self.i18n.fill(translate)
        if share < 1 and not self.has_own_keys and self.chance.random() < 0.3:
            self.edit_source()
        self.i18n.run("import", "work.po")

    def interrupted_import(self):
        """The lesson is written, and neither the lock nor its journal is left."""
        if self.has_own_keys:
            return  # only the journal would know that its own answers no longer fit
        before = self.lock.read_bytes() if self.lock.exists() else b'{"version":1}\n'
        self.review(1)
        self.lock.write_bytes(before)
        self.is_ahead = True

    def accept_everything(self):
        if self.state() != "untracked":
            self.i18n.run("accept")

    def check(self):
        """For each thing shown, whether it is the translation. Nothing is, if the build fails."""
        with open_build(self.i18n.site.root, Options(use_cache=False)) as build:
            if not build.ok:
                return [False]
            summary = build.catalogue.versions["c"][self.unit].shown("bg")
            unit = decode_unit(build.cache.get(summary.blob))
        if self.is_lesson:
            shown = [*unit.quiz, *unit.exercises]
        else:
            (shown,) = unit.quizzes.values()
        are_translated = []
        for each in shown:
            asked = re.search(r"([nб])(\d{3}) asks", getattr(each, "q", None) or each.prompt)
            subject = self.everyone[int(asked[2])]
            assert subject.is_right(each), (subject, each)
            are_translated.append(asked[1] == "б")
        return are_translated


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_marked_right_has_the_right_words(i18n, seed):
    story = Story(i18n, seed)
    routes = [story.type_in, story.draft, story.review, story.interrupted_import]
    steps = [*routes, story.review, story.review, story.accept_everything, *[story.edit_source] * 6]
    steps += [story.move_by_hand, story.move_by_hand, story.mend_typo]
    story.chance.choice(routes)()
    for _ in range(STEPS):
        story.chance.choice(steps)()
        story.check()
    # And the cure works.
    story.forget_draft()
    story.file.unlink(missing_ok=True)
    story.review(1)
    assert story.check() == [True] * len(story.subjects)
