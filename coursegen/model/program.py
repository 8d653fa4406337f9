"""Code to run, as the page and `check --run` get it. See the theme's js/practice/protocol.d.ts."""

from typing import Any

from coursegen.model.compiled import Asset, RunBlock

Program = dict[str, Any]


def run_program(run: RunBlock) -> Program:
    """As a page holds it: alone, since js/practice/run-blocks.js finds the earlier blocks there."""
    return {
        "language": run.language,
        "code": {run.language: run.code},
        "files": program_files(run.files),
        "fails": run.fails,
        "isBlock": True,
        "position": run.position,
        "continues": run.continues,
        "isForInstructors": run.is_for_instructors,
    }


def whole_program(runs: list[RunBlock], run: RunBlock) -> Program:
    """Of one of a unit's `runs`, with those that it replays. Its place makes no difference."""
    replayed = []
    if run.continues:
        replayed = [each for each in runs[: run.position] if _builds_on(run, each)]
    return run_program(run) | {
        "position": 0,
        "replays": [{"code": each.code, "fails": each.fails} for each in replayed],
        "files": program_files([file for block in (*replayed, run) for file in block.files]),
    }


def _builds_on(run: RunBlock, earlier: RunBlock) -> bool:
    is_out_of_reach = earlier.is_for_instructors and not run.is_for_instructors
    return earlier.language == run.language and not is_out_of_reach


def program_files(files: list[Asset]) -> list[tuple[str, str]]:
    """Each name in the program's folder, with the file's path in the output."""
    return list({file.name: file.path for file in files}.items())
