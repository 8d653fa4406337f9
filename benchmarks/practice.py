"""How long a learner waits for Python, in Chromium. Needs `npm ci`."""

from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks import table
from benchmarks.corpus import write
from benchmarks.hosting import Host, chromium
from benchmarks.sites import Bench
from benchmarks.tools import coursegen_tool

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
        "First run, which starts Pyodide": first,
        "Second run": second,
        "Later runs": median(later),
        "Run after Stop": median(after_stop),
    }


def practice(bench: Bench) -> None:
    """Builds a site of one lesson with a vendored runtime, and times its runs."""
    tool = coursegen_tool(bench.new_folder())
    write(tool.site / "courses/c/en/sum.md", LESSON)
    tool.run("vendor", "--offline", "--from", str(NODE_MODULES))
    tool.build()
    with Host(tool.output) as host, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{host.url}/en/c/sum/")
        figures = _time_runs(page)
    table.heading("A small Python program", "Time")
    for name, milliseconds in figures.items():
        table.row(name, table.amount(milliseconds, "ms"))
