"""Finds every distinct program in a site. Translations mostly share theirs."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import msgpack

from coursegen.model.digest import digest_of
from coursegen.model.lesson import Lesson, Summary
from coursegen.model.paths import lesson_path
from coursegen.model.program import Program, exercise_program, run_program, starter_code
from coursegen.model.runtime import OUTPUT_LIMIT
from coursegen.pipeline.build import Build
from coursegen.practice.grader.protocol import Request
from coursegen.practice.grader.python import imported_modules

Role = Literal["solution", "starter", "block"]


class Trial(NamedTuple):
    """A program, and the first place that has it."""

    role: Role
    program: Program
    files: dict[str, Path]  # by name in the working folder
    path: str
    line: int
    page: str

    @property
    def language(self) -> str:
        return str(self.program["language"])

    def request(self) -> Request:
        program = self.program
        return {
            "language": self.language,
            "code": program["code"][self.language],
            "replays": program.get("replays", []),
            "checks": program.get("checks", []),
            "helpers": [
                path.read_text("utf-8", "replace")
                for name, path in self.files.items()
                if name.endswith(".py")
            ],
            "orderMatters": program.get("orderMatters", False),
            "stdin": "",
            "outputLimit": OUTPUT_LIMIT,
        }

    def modules(self) -> list[str]:
        """What it imports, other than its own files."""
        names = imported_modules(self.request()) if self.language == "python" else []
        return [name for name in names if f"{name}.py" not in self.files]


def find_trials(build: Build) -> list[Trial]:
    """It may compile the site again, so call it before adding to the build's diagnostics."""
    return build.retry_on_cache_loss(lambda: _distinct_trials(build))


def _distinct_trials(build: Build) -> list[Trial]:
    trials: dict[str, Trial] = {}
    for course, units in build.catalogue.versions.items():
        for versions in units.values():
            for summary in versions.values():
                if summary.blob:
                    lesson = msgpack.decode(build.cache.get(summary.blob), type=Lesson)
                    for trial in _trials_of(lesson, summary, course, Path(build.root)):
                        trials.setdefault(digest_of(trial.role, trial.program), trial)
    return list(trials.values())


def _trials_of(lesson: Lesson, summary: Summary, course: str, root: Path) -> Iterator[Trial]:
    sources = {asset.path: root / asset.source for asset in summary.assets}

    def trial(role: Role, program: Program, line: int) -> Trial:
        files = {name: sources[path] for name, path in program["files"]}
        return Trial(
            role, program, files, lesson.path, line, lesson_path(lesson.lang, course, lesson.id)
        )

    for run in lesson.runs:
        yield trial("block", run_program(lesson, run), run.line)
    if (exercise := lesson.exercise) and exercise.solution:
        program, starter = exercise_program(exercise), starter_code(exercise)
        text = (root / lesson.path).read_text("utf-8", "replace")
        yield trial(
            "solution",
            program | {"code": starter | exercise.solution},
            _line_of_key(text, "solution"),
        )
        yield trial("starter", program | {"code": starter}, _line_of_key(text, "starter"))


def _line_of_key(text: str, key: str) -> int:
    match = re.search(rf"""\b{key}(File)?["']?\s*:""", text)
    return text.count("\n", 0, match.start()) + 1 if match else 1
