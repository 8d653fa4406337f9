"""Code to run, as the page and `check --run` both get it. The theme's `js/practice/protocol.d.ts` describes it."""

from typing import Any

from coursegen.model.lesson import Asset, Exercise, Lesson, RunBlock

Program = dict[str, Any]


def starter_code(exercise: Exercise) -> dict[str, str]:
    """A part that only the solution has starts empty."""
    languages = ("python", "sql", "html", "css", "js")
    return {
        name: exercise.starter.get(name, "")
        for name in languages
        if name in exercise.starter | exercise.solution
    }


def exercise_program(exercise: Exercise) -> Program:
    """Without its code, which the learner supplies."""
    checks = [{"id": check.id, "test": check.test} for check in exercise.checks]
    return {
        "language": (exercise.mode or exercise.kind) if exercise.graded else "",
        "checks": [{"id": "rows", "test": exercise.solution.get("sql", "")}]
        if exercise.kind == "sql"
        else checks,
        "files": _files(exercise.files),
        "orderMatters": exercise.order_matters,
    }


def run_program(lesson: Lesson, run: RunBlock) -> Program:
    replayed = [lesson.runs[index] for index in run.replays]
    return {
        "language": run.language,
        "code": {run.language: run.code},
        "replays": [block.code for block in replayed],
        "files": _files([file for block in (*replayed, run) for file in block.files]),
        "fails": run.fails,
    }


def _files(files: list[Asset]) -> list[tuple[str, str]]:
    return list({file.name: file.path for file in files}.items())
