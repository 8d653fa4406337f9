"""Measures search in Chromium, on a built site. Each figure is that of the worst language."""

import gzip
import json
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from coursegen.practice.browser import find_chromium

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


class _Host(ThreadingHTTPServer):
    """Notes what it sends. It holds back what first results must not need, until `rest` is set."""

    request_queue_size = 64

    def __init__(self, output: Path, course: str) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(output)))
        self.is_later = re.compile(rf"/titles-[1-9]|(?<!/{re.escape(course)})/-/search-").search
        self.rest = threading.Event()
        self.sent: list[Path] = []


class _Handler(SimpleHTTPRequestHandler):
    server: _Host

    def do_GET(self) -> None:
        if self.server.is_later(self.path):
            self.server.rest.wait()
        self.server.sent.append(Path(self.translate_path(self.path)))
        super().do_GET()

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def _hosted(output: Path, course: str) -> Iterator[_Host]:
    with _Host(output, course) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield host
        finally:
            host.rest.set()
            host.shutdown()


def _measure_language(page: Page, output: Path, lang: str) -> dict[str, float]:
    rows = json.loads((output / lang / "search/titles-0.json").read_bytes())
    course, lesson, title = rows[0]
    queries = [other["text"] for _, _, other in rows[1 : 1 + _QUERIES]]
    queries.append("GridSearchCV best_params_")
    with _hosted(output, course) as host:
        url = f"http://127.0.0.1:{host.server_port}/{lang}/{course}/{lesson}/"
        page.goto(url, wait_until="networkidle")
        host.sent.clear()
        opened = time.perf_counter()
        page.keyboard.press("/")
        page.fill("dialog input", title["text"])
        page.wait_for_function("() => document.querySelector('.search-excerpt')", polling=5)
        first = time.perf_counter()
        first_files = list(host.sent)

        page.evaluate(_WATCH_FOR_STALLS)
        host.rest.set()
        page.wait_for_selector("[data-search-results][aria-busy=false]", timeout=_PATIENCE_MS)
        loaded = time.perf_counter()
        stall = page.evaluate("longestStall")
        keystrokes = sorted(ms for query in queries for ms in page.evaluate(_TYPE, query))
    first_bytes = sum(len(gzip.compress(file.read_bytes(), 6)) for file in first_files)
    return {
        "gzipped kB for first results, scripts included": first_bytes / 1e3,
        "ms from opening to first results": (first - opened) * 1e3,
        "seconds to load the rest": loaded - first,
        "ms of the page's longest stall meanwhile": stall,
        "ms for a keystroke, median": median(keystrokes),
        "ms for a keystroke, 95th percentile": keystrokes[len(keystrokes) * 95 // 100],
        "ms for a keystroke, slowest": keystrokes[-1],
    }


def measure(output: Path) -> dict[str, float]:
    """Each figure by its name, for the site that was built into `output`."""
    figures = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for titles in sorted(output.glob("*/search/titles-0.json")):
            with browser.new_context() as context:
                lang = titles.parent.parent.name
                figures.append(_measure_language(context.new_page(), output, lang))
    return {name: max(one[name] for one in figures) for name in figures[0]}
