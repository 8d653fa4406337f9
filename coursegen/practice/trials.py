"""Finds every distinct program in a site. Translations mostly share theirs."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from coursegen.content.exercises.program import ProgramExercise
from coursegen.content.unit import decode_unit
from coursegen.content.units.lesson import Lesson
from coursegen.load.records import line_finder
from coursegen.model.compiled import Summary
from coursegen.model.digest import digest_of
from coursegen.model.paths import lesson_path
from coursegen.model.program import Program, whole_program
from coursegen.model.runtime import ADDED_MODULES, OUTPUT_LIMIT, SECONDS, SECONDS_WITH_PACKAGES
from coursegen.pipeline.build import Build
from coursegen.practice.grader.imports import imported_modules
from coursegen.practice.grader.protocol import Request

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
        """What to ask the Python or SQL grader."""
        program = self.program
        return {
            "language": self.language,
            "code": program["code"][self.language],
            "replays": program.get("replays", []),
            "checks": program.get("checks", []),
            "helpers": {
                name: path.read_text("utf-8-sig", "replace")
                for name, path in self.files.items()
                if name.endswith(".py")
            },
            "testFile": program.get("testFile", ""),
            "module": program.get("module", ""),
            "isBlock": program.get("isBlock", False),
            "orderMatters": program.get("orderMatters", False),
            "stdin": "",
            "outputLimit": OUTPUT_LIMIT,
        }

    def job(self) -> dict[str, object]:
        """What to send a child process: the request, and where its files are."""
        files = {name: str(path.absolute()) for name, path in self.files.items()}
        return {"request": self.request(), "files": files}

    def modules(self) -> list[str]:
        """What it imports, other than its own files."""
        if self.language != "python":
            return []
        return imported_modules(self.request())

    def time_limit(self) -> float:
        """The seconds that a learner has."""
        packages = {name.partition(".")[0] for name in self.modules()}
        if packages <= sys.stdlib_module_names - ADDED_MODULES.keys():
            return SECONDS
        return SECONDS_WITH_PACKAGES


def find_trials(build: Build) -> list[Trial]:
    """It may compile the site again, so call it before adding to the build's diagnostics."""
    return build.retry_on_cache_loss(lambda: _distinct_trials(build))


def _distinct_trials(build: Build) -> list[Trial]:
    trials: dict[str, Trial] = {}
    for course, units in build.catalogue.versions.items():
        for versions in units.values():
            if not versions.is_lesson:
                continue
            for summary in versions.by_lang.values():
                for trial in trials_of(build, course, summary):
                    trials.setdefault(digest_of(trial.role, trial.program), trial)
    return list(trials.values())


def trials_of(build: Build, course: str, summary: Summary) -> Iterator[Trial]:
    """Of one language of a lesson."""
    if not summary.blob:
        return
    lesson: Lesson = decode_unit(build.cache.get(summary.blob))
    sources = {asset.path: Path(build.root, asset.source) for asset in summary.assets}
    page = lesson_path(lesson.lang, course, lesson.id)

    def trial(role: Role, program: Program, line: int) -> Trial:
        files = {name: sources[path] for name, path in program["files"]}
        return Trial(role, program, files, lesson.path, line, page)

    for run in lesson.runs:
        yield trial("block", whole_program(lesson.runs, run), run.line)
    line_of = line_finder(build.root, lesson.path)
    for exercise in lesson.exercises:
        if not isinstance(exercise, ProgramExercise) or not exercise.solution:
            continue
        program = exercise.program
        if not exercise.graded:
            program["language"] = ""
        solved = program | {"code": exercise.editors | exercise.solution}
        yield trial("solution", solved, line_of(exercise.places["solution"], None))
        unsolved = program | {"code": exercise.editors}
        yield trial("starter", unsolved, line_of(exercise.places["starter"], None))
