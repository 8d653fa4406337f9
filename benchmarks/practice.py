"""How long a learner waits for Python, in Chromium. Needs `npm ci`."""

import subprocess
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread

from playwright.sync_api import Page, sync_playwright

from coursegen.practice.browser import find_chromium

NODE_MODULES = Path(__file__).resolve().parent.parent / "node_modules"
LESSON = """---
title: Sum
---
```python run
print(sum(range(100)))
```

```python run
print("looping")
while True:
    pass
```
"""
# From the click until the output is in the page.
TIME_RUN = """([index, expected]) => new Promise((resolve, reject) => {
    const box = document.querySelectorAll("[data-run]")[index];
    const output = box.querySelector("[data-output]");
    output.replaceChildren();
    const started = performance.now();
    new MutationObserver(() => {
        if (output.textContent.includes(expected)) resolve(performance.now() - started);
    }).observe(output, { childList: true, subtree: true });
    setTimeout(() => reject(new Error(box.innerText)), 120000);
    box.querySelector("[data-action=run]").click();
})"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def _time_runs(page: Page) -> dict[str, float]:
    first = page.evaluate(TIME_RUN, [0, "4950"])
    second = page.evaluate(TIME_RUN, [0, "4950"])
    after_stop = []
    for _ in range(3):
        page.evaluate(TIME_RUN, [1, "looping"])
        # A learner takes a few seconds to see that it is stuck. The spare starts meanwhile.
        page.wait_for_timeout(min(2 * first, 7000))
        page.locator("[data-action=stop]").last.click()
        after_stop.append(page.evaluate(TIME_RUN, [0, "4950"]))
    later = [page.evaluate(TIME_RUN, [0, "4950"]) for _ in range(15)]
    return {
        "first_run_ms": first,
        "second_run_ms": second,
        "later_run_ms": median(later),
        "run_after_stop_ms": median(after_stop),
    }


def measure() -> dict[str, float]:
    """Builds a site of one lesson with a vendored runtime, and times its runs."""
    with tempfile.TemporaryDirectory() as site:
        lesson = Path(site, "courses", "c", "en", "sum.md")
        lesson.parent.mkdir(parents=True)
        lesson.write_text(LESSON)
        for command in (["vendor", "--offline", "--from", str(NODE_MODULES)], ["build"]):
            subprocess.run(
                [sys.executable, "-m", "coursegen", *command, site], check=True, capture_output=True
            )
        handler = partial(_Quiet, directory=f"{site}/output")
        with (
            ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
            sync_playwright() as playwright,
        ):
            Thread(target=server.serve_forever, daemon=True).start()
            browser = playwright.chromium.launch(executable_path=find_chromium())
            page = browser.new_page()
            page.goto(f"http://127.0.0.1:{server.server_port}/en/c/sum/")
            figures = _time_runs(page)
            server.shutdown()
    return figures
