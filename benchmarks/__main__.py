"""Times coursegen beside Hugo in alternating runs. Prints medians and ratios as Markdown rows."""

import argparse
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any, NamedTuple

from benchmarks.corpus import SCRIPTS, Corpus, write_corpus
from benchmarks.tools import Tool, coursegen_tool, hugo_tool

_MORE_LANGUAGES = "de fa ja ru es he ko uk fr ur th sr pt ps vi mk tr ckb id be it sd nl kk pl ug"
_SAVES = 40
_COMMANDS = (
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
)


class _Tools(NamedTuple):
    ours: Tool
    hugo: Tool


class Bench:
    """Each public method is a part of the benchmark, and prints its own rows."""

    def __init__(self, scratch: Path, usual: Corpus, runs: int) -> None:
        self._scratch = scratch
        self._usual = usual
        self._runs = runs
        self._sites: dict[Corpus, _Tools] = {}

    def _tools(self, **changes: Any) -> _Tools:
        """Each on its own copy of the usual corpus, with `changes`."""
        corpus = replace(self._usual, **changes)
        if corpus not in self._sites:
            ours, hugo = write_corpus(corpus, self._scratch / str(len(self._sites)))
            self._sites[corpus] = _Tools(coursegen_tool(ours), hugo_tool(hugo))
        return self._sites[corpus]

    def _medians(self, *measures: Callable[[], float], runs: int = 0) -> list[float]:
        """The measures take turns, so that a busy spell slows them alike."""
        rounds = [[measure() for measure in measures] for _ in range(runs or self._runs)]
        return [median(column) for column in zip(*rounds, strict=True)]

    def cold(self) -> None:
        """Builds with no cache and no earlier output."""
        self._tools(courses=1).ours.cold_build()  # leaves Python's bytecode, as an install does
        for work, changes in (
            ("1,000 pages, Markdown", {}),
            ("1,000 pages, JSON", {"format": "json"}),
            ("1,000 pages, distinct code", {"distinct_code": True}),
            ("100 pages", {"courses": 1}),
        ):
            ours, hugo = self._tools(**changes)
            _compare(f"Cold build, {work}", *self._medians(ours.cold_build, hugo.cold_build))

    def rebuild(self) -> None:
        """Our builds with a warm cache, against Hugo's full one."""
        ours, hugo = self._tools()

        def build_after_edit() -> float:
            ours.edit()
            return ours.build()

        ours.build()
        unchanged, edited, full = self._medians(ours.build, build_after_edit, hugo.cold_build)
        _compare("Rebuild, nothing changed", unchanged, full)
        _compare("Rebuild, one lesson edited", edited, full)

    def serve(self) -> None:
        """The preview's first page, and the wait from a save to the fresh page."""
        ours, hugo = self._tools()

        def first_page(tool: Tool) -> float:
            with tool.serving() as (_, seconds):
                return seconds

        first_page(ours)  # warms the cache
        first_pages = self._medians(lambda: first_page(ours), lambda: first_page(hugo))
        _compare("First page from `serve`, warm cache", *first_pages)
        _compare("Save to fresh page", self._mean_save(ours), self._mean_save(hugo))

    def _mean_save(self, tool: Tool) -> float:
        """Hugo rebuilds on a half-second tick, so a fixed pause would catch one phase of it."""
        pauses = Random(self._usual.seed)
        saves = []
        with tool.serving() as (port, _):
            time.sleep(2)
            for _save in range(_SAVES):
                time.sleep(pauses.uniform(0.6, 1.1))
                saves.append(tool.save_to_fresh_page(port))
        return mean(saves)

    def large(self) -> None:
        """Time and memory for 10,000 pages."""
        ours, hugo = self._tools(courses=100)
        usual = self._tools().ours
        large, small = self._medians(ours.cold_build, usual.cold_build, runs=min(self._runs, 3))
        _compare("Cold build, 10,000 pages (Hugo once)", large, hugo.cold_build())
        growth = f"{large / small:.1f}x the time"
        _row("10,000 pages against our 1,000", f"{large:.2f} s", f"{small:.2f} s", growth)
        our_peak = ours.peak_megabytes()
        hugo_peak = hugo.peak_megabytes()
        share = f"{our_peak / hugo_peak:.2f} of it"
        _row("Peak memory, 10,000 pages", f"{our_peak:,.0f} MB", f"{hugo_peak:,.0f} MB", share)

    def shapes(self) -> None:
        """What a page costs in a very long course and among many languages."""
        languages = (*SCRIPTS, *_MORE_LANGUAGES.split())
        shapes: dict[str, dict[str, Any]] = {
            "usual": {},
            "One course of 500 lessons": {"courses": 1, "lessons": 500},
            "One site of 30 languages": {"courses": 2, "languages": languages},
        }
        tools = {name: self._tools(**changes).ours for name, changes in shapes.items()}
        times = self._medians(*(tool.cold_build for tool in tools.values()))
        costs = {}
        for name, seconds in zip(shapes, times, strict=True):
            pages = replace(self._usual, **shapes[name]).pages
            size = sum(path.stat().st_size for path in (tools[name].site / "output").rglob("*.*"))
            costs[name] = {"ms": seconds * 1000 / pages, "kB": size / 1000 / pages}
        usual = costs.pop("usual")
        for name, by_unit in costs.items():
            work = f"{name}, a page, against the usual"
            for unit, cost in by_unit.items():
                ratio = f"{cost / usual[unit]:.2f}x"
                _row(work, f"{cost:.1f} {unit}", f"{usual[unit]:.1f} {unit}", ratio)

    def commands(self) -> None:
        """Each command once. The second `build` and `check` have a warm cache."""
        for size, changes in (
            ("3 lessons", {"courses": 1, "lessons": 3}),
            ("10,000 pages", {"courses": 100}),
        ):
            ours = self._tools(**changes).ours
            ours.clean()
            for command in _COMMANDS:
                seconds = ours.time(*command.split())
                _row(f"`{command}`, {size}", f"{seconds:.2f} s", "", "")

    def search(self) -> None:
        """Search in a browser, on 1,000 and 10,000 pages."""
        from benchmarks.search import measure

        for courses in (10, 100):
            ours = self._tools(courses=courses).ours
            ours.build()
            for name, value in measure(ours.site / "output").items():
                _row(f"Search, {courses * 100:,} pages: {name}", f"{value:.1f}", "", "")

    def practice(self) -> None:
        """A learner's waits for Python in a browser."""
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
    unknown = set(arguments.parts) - set(parts)
    if unknown:
        parser.error(f"no such part: {', '.join(unknown)}")
    _row("Work", "coursegen", "Compared with", "Ratio")
    _row("---", "---", "---", "---")
    corpus = Corpus(seed=arguments.seed, words=arguments.words)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), corpus, arguments.runs)
        for part in arguments.parts or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
