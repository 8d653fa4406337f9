"""coursegen beside Hugo and mdBook, on the same pages. A ratio is theirs over ours."""

import json
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

from benchmarks import stages, table
from benchmarks.published import Page, read_published
from benchmarks.rivals import hugo_file, write_hugo, write_mdbook
from benchmarks.sites import Bench, label
from benchmarks.tools import Cost, Tool, hugo_tool, mdbook_tool, wait_for
from coursegen.pipeline.workers import core_count

_RIVALS = ("Hugo", "mdBook")
_MADE_ASSETS = ".coursegen/assets"


def _heading() -> None:
    table.heading("Site", "Work", "coursegen", *_RIVALS, *(f"{name} / ours" for name in _RIVALS))


class Comparison:
    """One site, in each tool that is installed. Figures are kept by the tool's name."""

    def __init__(self, bench: Bench, name: str, with_mdbook: bool = True) -> None:
        self._bench = bench
        self._label = label(name)
        self.ours = bench.copy_of(name)
        self._first = {self.ours.name: self.ours.cold_build(with_memory=True)}
        self._published = read_published(self.ours.site)
        self._hugo = hugo_tool(bench.new_folder())
        mdbook = None
        if with_mdbook:
            mdbook = mdbook_tool(bench.new_folder())
        for rival, write in ((self._hugo, write_hugo), (mdbook, write_mdbook)):
            if rival:
                write(self._published, rival.site)
                self._first[rival.name] = rival.cold_build(with_memory=True)
        self._tools = [tool for tool in (self.ours, self._hugo, mdbook) if tool]
        self._count_output()

    def _row(self, work: str, values: dict[str, float], unit: str = "") -> None:
        """Counts have no unit, and get no ratio."""
        ours = values[self.ours.name]
        amounts = dict.fromkeys(_RIVALS, "skipped")
        ratios = dict.fromkeys(_RIVALS, "")
        for name in values.keys() & _RIVALS:
            amounts[name] = table.amount(values[name], unit)
            if unit:
                ratios[name] = table.ratio(values[name], ours)
        table.row(self._label, work, table.amount(ours, unit), *amounts.values(), *ratios.values())

    def _count_output(self) -> None:
        """Shows that the tools did like work, and stops if one has left a lesson out."""
        pages = self._published.pages
        lessons: dict[str, float] = {}
        listings: dict[str, float] = {}
        everything: dict[str, float] = {}
        for tool in self._tools:
            files = [tool.page_file(page.address) for page in pages]
            missing = [file for file in files if not file.is_file()]
            if missing:
                lack = f"{len(missing)} of {len(files)} pages, such as {missing[0]}"
                raise SystemExit(f"{tool.name} did not write {lack}.")
            lessons[tool.name] = len(files)
            listings[tool.name] = sum(file.read_bytes().count(b"<pre") for file in files)
            everything[tool.name] = len(list(tool.output.rglob("*.html")))
        self._row("Lesson pages", lessons)
        self._row("Listings in them", listings)
        self._row("All HTML files", everything)

    @cached_property
    def _cold(self) -> dict[str, list[Cost]]:
        """The tools take turns, so that a busy spell slows them alike."""
        costs = {name: [first] for name, first in self._first.items()}
        for _run in range(1, self._bench.runs):
            for tool in self._tools:
                costs[tool.name].append(tool.cold_build())
        return costs

    def _cold_medians(self, figure: str) -> dict[str, float]:
        """`figure` is a field of `Cost`."""
        return {name: median(map(attrgetter(figure), costs)) for name, costs in self._cold.items()}

    def cold(self) -> None:
        self._row("**Cold build**", self._cold_medians("seconds"), "s")
        self._row("Its CPU time", self._cold_medians("cpu_seconds"), "s")
        self._row("Its memory", {name: cost.megabytes for name, cost in self._first.items()}, "MB")

    def stages(self) -> None:
        """Where a cold build's CPU time goes, and how fast the libraries alone would let it be."""
        self.ours.clean()
        command = [sys.executable, "-P", stages.__file__, *self.ours.build_arguments]
        printed = subprocess.run(command, cwd=self.ours.site, capture_output=True, check=True)
        shares = defaultdict(float, json.loads(printed.stdout))
        cpu_seconds = self._cold_medians("cpu_seconds")[self.ours.name]
        for stage in stages.STAGES:
            spent = table.amount(shares[stage.name] * cpu_seconds, "s")
            table.row(self._label, stage.name, f"{spent}, {shares[stage.name]:.0%}", *[""] * 4)
        needed = sum(shares[stage.name] for stage in stages.STAGES if stage.is_of_libraries)
        least = {self.ours.name: needed * cpu_seconds / core_count()}
        self._row("The libraries' stages alone", self._cold_medians("seconds") | least, "s")

    def caches(self) -> None:
        """Builds that are colder than the cold one, and warmer."""
        self._against_cold("Cold, on a new machine", self._build_on_new_machine)
        if any((self.ours.site / _MADE_ASSETS).glob("*")):
            self._against_cold("Cold, but with its assets made", self._build_with_assets_kept)

    def rebuild(self) -> None:
        self._against_cold("Rebuild, nothing changed", self.ours.build)
        self._against_cold("Rebuild, one lesson edited", self._build_after_edit)

    def _against_cold(self, work: str, measure: Callable[[], Cost]) -> None:
        """One of our builds against the others' cold ones, since they keep no cache."""
        cold = self._cold_medians("seconds")
        seconds = median(measure().seconds for _ in range(self._bench.runs))
        self._row(work, cold | {self.ours.name: seconds}, "s")

    def _build_on_new_machine(self) -> Cost:
        """As in CI: without the compiled templates."""
        with TemporaryDirectory() as empty:
            return replace(self.ours, temporary_folder=empty).cold_build()

    def _build_after_edit(self) -> Cost:
        _edit(self._lesson.file)
        return self.ours.build()

    def _build_with_assets_kept(self) -> Cost:
        """The others only copy pictures, and draw no diagram, so this is nearer to their work."""
        assets = self.ours.site / _MADE_ASSETS
        kept = shutil.move(assets, self._bench.new_folder())
        self.ours.clean()
        assets.parent.mkdir()
        shutil.move(kept, assets)
        return self.ours.build()

    @cached_property
    def _lesson(self) -> Page:
        """The one to edit: a source, of the middle length."""
        sources = [page for page in self._published.pages if page.is_source]
        pages = [page for page in sources if page.file.suffix == ".md"]
        if not pages:
            raise SystemExit(f"{self._label} has no Markdown lesson to edit.")
        return sorted(pages, key=lambda page: len(page.body))[len(pages) // 2]

    def serve(self) -> None:
        """mdBook is left out: it builds the whole book at each save."""
        files = {self.ours: self._lesson.file}
        if self._hugo:
            files[self._hugo] = hugo_file(self._hugo.site, self._lesson)
        with self.ours.serving() as port:  # a preview has its own entries in the cache
            wait_for(port, self._lesson.address, "</h1>")
        waits = {tool.name: self._waits(tool, file) for tool, file in files.items()}
        self._row("First page from the server", {name: waits[name][0] for name in waits}, "s")
        self._row("From a save to the page", {name: mean(waits[name][1:]) for name in waits}, "s")

    def _waits(self, tool: Tool, file: Path) -> list[float]:
        """For the first page, and then after each save."""
        pauses = Random(self._bench.seed)
        started = time.perf_counter()
        with tool.serving() as port:
            wait_for(port, self._lesson.address, "</h1>")
            waits = [time.perf_counter() - started]
            time.sleep(2)
            for _save in range(self._bench.saves):
                # Hugo rebuilds on a half-second tick, so a fixed pause would catch one phase of it.
                time.sleep(pauses.uniform(0.6, 1.1))
                started = time.perf_counter()
                wait_for(port, self._lesson.address, _edit(file))
                waits.append(time.perf_counter() - started)
        return waits


def _edit(lesson: Path) -> str:
    """Adds a paragraph, and returns its text."""
    marker = f"edit{time.time_ns()}"
    lesson.write_text(f"{lesson.read_text('utf-8')}\n\n{marker}\n", "utf-8")
    return marker


def compare(bench: Bench, parts: list[str]) -> None:
    """`parts` are names of `Comparison`'s methods."""
    _heading()
    for name in bench.sites or ["plain", "long"]:
        comparison = Comparison(bench, name)
        for part in parts:
            getattr(comparison, part)()


def huge(bench: Bench) -> None:
    """10,000 pages, once. mdBook is left out, for the memory that it would need."""
    _heading()
    Comparison(replace(bench, runs=1), "huge", with_mdbook=False).cold()
