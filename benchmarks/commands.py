"""Each command and feature, through the real command, as a ratio to a cold build."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from babel.messages.pofile import read_po, write_po

from benchmarks import sources, table
from benchmarks.corpus import Corpus, write
from benchmarks.published import Page, read_published
from benchmarks.sites import GENERATED, Bench, label
from benchmarks.tools import Cost, Tool, coursegen_tool
from benchmarks.words import SCRIPTS

_LEARNERS = 30
_EXPORTS = {"scorm": "zip", "moodle": "xml", "epub": "epub"}
# Two languages that a site is unlikely to have, so that every message is new to them.
_BY_HAND = "is"
_BY_MACHINE = "mt"
# How many lessons get each feature, in the small site and in the large one.
_LESSONS_WITH = {"formulas": (3, 100), "diagrams": (3, 100), "photos": (1, 20)}
_MORE_LANGUAGES = "de fa ja ru es he ko uk fr ur th sr pt ps vi mk tr ckb id be it sd nl kk pl ug"


def _heading(base: str) -> None:
    table.heading("Input", "Work", "Time", "CPU time", f"Time / {base}", f"CPU time / {base}")


def _row(name: str, work: str, cost: Cost, base: Cost) -> None:
    times = [table.amount(cost.seconds, "s"), table.amount(cost.cpu_seconds, "s")]
    ratios = [table.ratio(cost.seconds, base.seconds)]
    ratios.append(table.ratio(cost.cpu_seconds, base.cpu_seconds))
    table.row(name, work, *times, *ratios)


def commands(bench: Bench) -> None:
    """Each once. Those that read lessons start with no cache, unless their row says so."""
    _heading("a cold build's")
    for name in bench.sites or ["small", "varied"]:
        tool = bench.copy_of(name)
        base = tool.cold_build()
        _row(label(name), "`build`", base, base)
        for work, cost in _costs_of_commands(tool):
            _row(label(name), work, cost, base)
        # It runs the lessons' code, which only a generated site is trusted with.
        if name in GENERATED:
            _row(label(name), "`check --run`, with a cache", tool.run("check", "--run"), base)


def _costs_of_commands(tool: Tool) -> Iterator[tuple[str, Cost]]:
    def cold(command: str, *options: str) -> tuple[str, Cost]:
        tool.clean()
        return f"`{command}`", tool.run(*command.split(), *options)

    courses = read_published(tool.site).courses
    lang, course = max(courses, key=lambda edition: len(courses[edition]))
    questions = _question_ids(tool, courses[lang, course])
    _write_progress_files(questions, tool.site.parent / "class")
    yield cold("check")
    yield "`check`, with a cache", tool.run("check")
    for form, suffix in _EXPORTS.items():
        if form == "moodle" and not any(questions.values()):
            continue
        yield cold(f"export {form}", "--course", course, "-o", f"../{form}.{suffix}")
    yield cold("report", "../class", "-o", "../report.html")
    yield cold("i18n accept", "--force")
    yield cold("i18n status")
    yield cold("i18n status --format html")
    yield cold("i18n export", "--lang", _BY_HAND, "-o", "../messages.po")
    _translate_file(tool.site.parent / "messages.po")
    yield cold("i18n import", "../messages.po")
    with _stand_in_model() as endpoint:
        yield cold("i18n translate", "--lang", _BY_MACHINE, "--endpoint", endpoint, "--model", "m")


def _write_progress_files(questions: dict[str, list[str]], folder: Path) -> None:
    """A class in which each learner has done every lesson, and got every other question right."""
    for learner in range(_LEARNERS):
        values: dict[str, object] = {"name": f"Learner {learner}"}
        for lesson, ids in questions.items():
            values[f"finished:{lesson}"] = True
            values[f"quiz:{lesson}"] = {"questions": ids, "correct": ids[learner % 2 :: 2]}
        entries = {key: {"version": 1, "at": 1, "value": value} for key, value in values.items()}
        export = {"format": "coursegen-progress", "version": 1, "entries": entries}
        write(folder / f"{learner}.json", json.dumps(export))


def _question_ids(tool: Tool, pages: list[Page]) -> dict[str, list[str]]:
    """By COURSE/LESSON, from the built pages."""
    ids = {}
    for page in pages:
        html = tool.page_file(page.address).read_text("utf-8")
        ids[f"{page.course}/{page.id}"] = re.findall(r'data-question="([^"]*)"', html)
    return ids


def _translated(message: str) -> str:
    """It differs from its source, and keeps all its markup."""
    return f"{message} þ"


def _translate_file(path: Path) -> None:
    with path.open("rb") as file:
        catalog = read_po(file)
    for message in catalog:
        if message.id:
            message.string = _translated(str(message.id))
    with path.open("wb") as file:
        write_po(file, catalog, width=0)


class _Model(BaseHTTPRequestHandler):
    """Answers at once, so that the time is coursegen's own."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = {"role": "assistant", "content": _translated(request["messages"][1]["content"])}
        self.send_response(200)
        self.end_headers()
        choice = {"message": reply, "finish_reason": "stop"}
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def _stand_in_model() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Model) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def imports(bench: Bench) -> None:
    """Against a cold build of the site that the import made."""
    _heading("a cold build's")
    for name, source in _sources(bench):
        tool = coursegen_tool(bench.new_folder())
        tool.site.mkdir()
        cost = tool.run("import", str(source.resolve()))
        _row(name, "`import`", cost, tool.cold_build())


def _sources(bench: Bench) -> Iterator[tuple[str, Path]]:
    if bench.sources:
        yield from ((label(str(folder)), folder) for folder in bench.sources)
        return
    for form, write_source in sources.WRITERS.items():
        for lessons in (3, 300):
            folder = bench.new_folder()
            write_source(Corpus(lessons=lessons, seed=bench.seed, words=bench.words), folder)
            yield f"{form}, {lessons} lessons", folder


def features(bench: Bench) -> None:
    """Cold builds where each lesson has 20 formulas, a diagram or a 12-megapixel photo."""
    _heading("that without")
    for feature, sizes in _LESSONS_WITH.items():
        for lessons in sizes:
            plain = Corpus(courses=1, lessons=lessons, languages=("en", "ar"), is_varied=False)
            base = bench.generate(plain).cold_build()
            cost = bench.generate(replace(plain, feature=feature)).cold_build()
            _row(f"{plain.pages} pages", f"Cold build with {feature}", cost, base)


def shapes(bench: Bench) -> None:
    """What a page costs in other forms of the plain site."""
    plain = GENERATED["plain"]
    corpora = {
        "plain": plain,
        "As JSON records": replace(plain, format="json"),
        "Other code in every translation": replace(plain, distinct_code=True),
        "One course of 250 lessons": replace(plain, courses=1, lessons=250),
        "30 languages": replace(plain, courses=1, languages=(*SCRIPTS, *_MORE_LANGUAGES.split())),
    }
    table.heading("Site", "Time for a page", "Size for a page", "Time / plain", "Size / plain")
    base = None
    for name, corpus in corpora.items():
        tool = bench.generate(corpus)
        milliseconds = tool.cold_build().seconds * 1000 / corpus.pages
        size = sum(path.stat().st_size for path in tool.output.rglob("*.*"))
        costs = (milliseconds, size / 1000 / corpus.pages)
        base = base or costs
        table.row(name, f"{costs[0]:.1f} ms", f"{costs[1]:.1f} kB", *map(table.ratio, costs, base))
