"""Code to run, as the page and `check --run` get it. See the theme's js/practice/protocol.d.ts."""

from typing import Any

from coursegen.model.compiled import Asset, RunBlock

Program = dict[str, Any]


def run_program(runs: list[RunBlock], run: RunBlock) -> Program:
    """Of one of a unit's `runs`, with those that it replays."""
    replayed = [runs[index] for index in run.replays]
    return {
        "language": run.language,
        "code": {run.language: run.code},
        "replays": [{"key": each.key, "code": each.code, "fails": each.fails} for each in replayed],
        "files": program_files([file for block in (*replayed, run) for file in block.files]),
        "fails": run.fails,
        "isBlock": True,
    }


def program_files(files: list[Asset]) -> list[tuple[str, str]]:
    """Each name in the program's folder, with the file's path in the output."""
    return list({file.name: file.path for file in files}.items())
