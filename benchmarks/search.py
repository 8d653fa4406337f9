"""Measures search in Chromium. Each figure is that of the worst language."""

import json
import re
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks import table
from benchmarks.hosting import Host, chromium
from benchmarks.sites import Bench, label

_QUERIES = 6
_PATIENCE_MS = 300_000

# From the input event until the answer is laid out, for each character of a query.
_TYPE = """async (query) => {
    const input = document.querySelector("dialog input");
    const list = document.querySelector("[data-search-results]");
    const times = [];
    for (let length = 1; length <= query.length; length++) {
        const answered = new Promise(done => new MutationObserver((_, observer) => {
            if (list.ariaBusy === "false") done(observer.disconnect());
        }).observe(list, {attributes: true}));
        const started = performance.now();
        input.value = query.slice(0, length);
        input.dispatchEvent(new InputEvent("input"));
        await answered;
        list.offsetHeight;
        times.push(performance.now() - started);
        await new Promise(done => setTimeout(done, 30));
    }
    return times;
}"""
_WATCH_FOR_STALLS = """() => {
    let last = performance.now();
    window.longestStall = 0;
    setInterval(() => {
        window.longestStall = Math.max(window.longestStall, performance.now() - last);
        last = performance.now();
    });
}"""


def _measure_language(page: Page, output: Path, lang: str) -> dict[str, float]:
    rows = json.loads((output / lang / "search/titles-0.json").read_bytes())
    course, lesson, title = rows[0]
    queries = [other["text"] for _, _, other in rows[1 : 1 + _QUERIES]]
    queries.append("GridSearchCV best_params_")
    # What first results must not need.
    later = re.compile(rf"/titles-[1-9]|(?<!/{re.escape(course)})/-/search-")
    with Host(output, held_back=later) as host:
        page.goto(f"{host.url}/{lang}/{course}/{lesson}/", wait_until="networkidle")
        host.sent.clear()
        opened = time.perf_counter()
        page.keyboard.press("/")
        page.fill("dialog input", title["text"])
        page.wait_for_function("() => document.querySelector('.search-excerpt')", polling=5)
        first = time.perf_counter()
        first_bytes = sum(sent.size for sent in host.sent)

        page.evaluate(_WATCH_FOR_STALLS)
        host.release()
        page.wait_for_selector("[data-search-results][aria-busy=false]", timeout=_PATIENCE_MS)
        loaded = time.perf_counter()
        stall = page.evaluate("longestStall")
        keystrokes = sorted(ms for query in queries for ms in page.evaluate(_TYPE, query))
    return {
        "gzipped kB for first results, scripts included": first_bytes / 1e3,
        "ms from opening to first results": (first - opened) * 1e3,
        "seconds to load the rest": loaded - first,
        "ms of the page's longest stall meanwhile": stall,
        "ms for a keystroke, median": median(keystrokes),
        "ms for a keystroke, 95th percentile": keystrokes[len(keystrokes) * 95 // 100],
        "ms for a keystroke, slowest": keystrokes[-1],
    }


def search(bench: Bench) -> None:
    table.heading("Site", "Search", "Figure")
    for name in bench.sites or ["plain"]:
        tool = bench.copy_of(name)
        tool.build()
        figures = []
        with chromium() as browser:
            for titles in sorted(tool.output.glob("*/search/titles-0.json")):
                with browser.new_context() as context:
                    lang = titles.parent.parent.name
                    figures.append(_measure_language(context.new_page(), tool.output, lang))
        for measure in figures[0]:
            table.row(label(name), measure, f"{max(one[measure] for one in figures):.1f}")
