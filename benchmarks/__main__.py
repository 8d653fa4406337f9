"""Times coursegen beside Hugo: alternating runs, medians and ratios, printed as Markdown table rows."""

import argparse
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.corpus import SCRIPTS, Corpus, write_corpus
from benchmarks.tools import Tool, coursegen_tool, hugo_tool

_MORE_LANGUAGES = "de fa ja ru es he ko uk fr ur th sr pt ps vi mk tr ckb id be it sd nl kk pl ug"


class Bench:
    def __init__(self, scratch: Path, usual: Corpus, runs: int) -> None:
        self._scratch, self._usual, self._runs = scratch, usual, runs
        self._sites: dict[Corpus, tuple[Tool, Tool]] = {}

    def _tools(self, **changes: Any) -> tuple[Tool, Tool]:
        corpus = replace(self._usual, **changes)
        if corpus not in self._sites:
            ours, hugo = write_corpus(corpus, self._scratch / str(len(self._sites)))
            self._sites[corpus] = coursegen_tool(ours), hugo_tool(hugo)
        return self._sites[corpus]

    def _medians(self, *measures: Callable[[], float], runs: int = 0) -> list[float]:
        rounds = [[measure() for measure in measures] for _ in range(runs or self._runs)]
        return [median(column) for column in zip(*rounds, strict=True)]

    def cold(self) -> None:
        self._tools(courses=1)[0].cold_build()  # leaves Python's bytecode, as an install does
        for work, changes in (
            ("1,000 pages, Markdown", {}),
            ("1,000 pages, JSON", {"format": "json"}),
            ("1,000 pages, distinct code", {"distinct_code": True}),
            ("100 pages", {"courses": 1}),
        ):
            ours, hugo = self._tools(**changes)
            _compare(f"Cold build, {work}", *self._medians(ours.cold_build, hugo.cold_build))

    def rebuild(self) -> None:
        ours, hugo = self._tools()
        ours.build()
        unchanged, edited, full = self._medians(
            ours.build, lambda: bool(ours.edit()) * ours.build(), hugo.cold_build
        )
        _compare("Rebuild, nothing changed", unchanged, full)
        _compare("Rebuild, one lesson edited", edited, full)

    def serve(self) -> None:
        saves: dict[Tool, list[float]] = {tool: [] for tool in self._tools()}

        def first_page(tool: Tool) -> float:
            with tool.serving() as (port, seconds):
                for _ in range(3):
                    time.sleep(2)
                    saves[tool].append(tool.save_to_fresh_page(port))
            return seconds

        ours, hugo = saves
        with ours.serving():
            pass
        _compare(
            "First page from `serve`, warm cache",
            *self._medians(lambda: first_page(ours), lambda: first_page(hugo)),
        )
        _compare("Save to fresh page", median(saves[ours]), median(saves[hugo]))

    def large(self) -> None:
        (ours, hugo), (usual, _) = self._tools(courses=100), self._tools()
        large, small = self._medians(ours.cold_build, usual.cold_build, runs=min(self._runs, 3))
        _compare("Cold build, 10,000 pages (Hugo once)", large, hugo.cold_build())
        _row(
            "10,000 pages against our 1,000",
            f"{large:.2f} s",
            f"{small:.2f} s",
            f"{large / small:.1f}x the time",
        )
        mine, theirs = ours.peak_megabytes(), hugo.peak_megabytes()
        _row(
            "Peak memory, 10,000 pages",
            f"{mine:,.0f} MB",
            f"{theirs:,.0f} MB",
            f"{mine / theirs:.2f} of it",
        )

    def shapes(self) -> None:
        shapes: dict[str, dict[str, Any]] = {
            "": {},
            "One course of 500 lessons": {"courses": 1, "lessons": 500},
            "One site of 30 languages": {
                "courses": 2,
                "languages": (*SCRIPTS, *_MORE_LANGUAGES.split()),
            },
        }
        tools = [self._tools(**changes)[0] for changes in shapes.values()]
        pages = [replace(self._usual, **changes).pages for changes in shapes.values()]
        times = self._medians(*(tool.cold_build for tool in tools))
        sizes = [
            sum(path.stat().st_size for path in (tool.site / "output").rglob("*.*"))
            for tool in tools
        ]
        for index, work in list(enumerate(shapes))[1:]:
            for unit, totals, scale in (("ms", times, 1e3), ("kB", sizes, 1e-3)):
                own, usual = (totals[at] / pages[at] * scale for at in (index, 0))
                _row(
                    f"{work}, a page, against the usual",
                    f"{own:.1f} {unit}",
                    f"{usual:.1f} {unit}",
                    f"{own / usual:.2f}x",
                )

    def commands(self) -> None:
        for size, changes in (
            ("3 lessons", {"courses": 1, "lessons": 3}),
            ("10,000 pages", {"courses": 100}),
        ):
            ours = self._tools(**changes)[0]
            ours.clean()
            for command in (
                "build",
                "build",
                "check",
                "check",
                "check --run",
                "i18n accept",
                "i18n status",
                "i18n export --lang ar -o ar.po",
                "i18n import ar.po",
                "export scorm --course course-000 --lang ar -o course.zip",
            ):
                _row(f"`{command}`, {size}", f"{ours.time(*command.split()):.2f} s", "", "")

    def search(self) -> None:
        from benchmarks.search import measure

        for courses in (10, 100):
            ours = self._tools(courses=courses)[0]
            ours.build()
            for name, value in measure(ours.site / "output").items():
                _row(f"Search, {courses * 100:,} pages: {name}", f"{value:.1f}", "", "")

    def practice(self) -> None:
        from benchmarks.practice import measure

        for name, value in measure().items():
            _row(f"Exercises: {name}", f"{value:.1f}", "", "")


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def _compare(work: str, ours: float, hugo: float) -> None:
    _row(work, f"{ours:.3f} s", f"{hugo:.3f} s", f"{hugo / ours:.2f}x as fast")


def main() -> None:
    parts = [name for name in vars(Bench) if not name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of: {', '.join(parts)} (default: all)"
    )
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", default="1", help="of the corpus's random text")
    parser.add_argument(
        "--words", type=Path, help="a folder of word lists: en.txt, ar.txt, zh.txt, bg.txt"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    _row("Work", "coursegen", "Compared with", "Ratio")
    _row(*["---"] * 4)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            Path(scratch), Corpus(seed=arguments.seed, words=arguments.words), arguments.runs
        )
        for part in arguments.parts or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
