"""Runs JavaScript in Chromium, on a built page and with the learner's own runner."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from coursegen.model.paths import to_url
from coursegen.model.runtime import CDN, pins
from coursegen.practice.grader.protocol import Result
from coursegen.practice.outcome import Aborted, NotRun, Outcome
from coursegen.practice.trials import Trial

if TYPE_CHECKING:
    from playwright.sync_api import Route

# Nothing listens here: every request is answered from the built files.
_SITE = "http://localhost/"
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_INSTALL = "Run: pip install playwright && playwright install chromium"
_RUN = """async ([runner, program]) => {
    const { run } = await import(runner);
    const stage = document.createElement("div");
    document.body.prepend(stage);
    const session = { signal: new AbortController().signal, emit() {}, progress() {}, stage };
    return run(program, session)
        .catch((error) => ({
            failure: error.kind ?? "crashed",
            subject: error.subject ?? String(error),
        }))
        .finally(() => stage.remove());
}"""


def find_chromium() -> str | None:
    """The path of a browser to run. None means the one that Playwright installed."""
    installed = filter(None, map(shutil.which, _BROWSERS))
    return os.environ.get("CHROMIUM") or next(installed, None)


def run_in_browser(
    trials: Sequence[Trial], built: Path, theme_folder: str, node_modules: Path
) -> Iterator[Outcome]:
    """An outcome for each of `trials`, in order, even if the browser is missing or fails."""
    if not trials:
        return
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        for _ in trials:
            yield NotRun("JavaScript needs Playwright", _INSTALL)
        return
    runner = f"{_SITE}{theme_folder}js/practice/web.js"
    done = 0
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium())
            page = browser.new_page(service_workers="block")
            page.route("http*://**/*", lambda route: _answer(route, built, node_modules))
            page.goto(f"{_SITE}{to_url(trials[0].page)}index.html")
            for trial in trials:
                result = page.evaluate(_RUN, [runner, trial.program])
                done += 1
                yield _outcome(result)
    except Error as error:
        reason = f"the browser failed: {error.message.splitlines()[0]}"
        hint = "Run 'playwright install chromium', or set CHROMIUM to a browser's path."
        for _ in trials[done:]:
            yield NotRun(reason, hint)


def _outcome(result: Any) -> Outcome:
    failure = result.get("failure")
    if failure in ("unreachable", "altered"):
        reason = f"{result['subject']} could not be fetched"
        return NotRun(reason, "Connect, or run 'coursegen vendor'.")
    if failure == "timeout":
        return Aborted("it ran for too long")
    if failure:
        return Aborted(result["subject"])
    finished: Result = result
    return finished


def _answer(route: "Route", built: Path, node_modules: Path) -> None:
    """Only the parser may come from the network, and only if it is not at hand."""
    url = route.request.url
    parser = pins().libraries["parser"]
    parser_copies = {
        CDN + parser.cdn_folder + name: node_modules / parser.package / name
        for name in parser.files
    }
    file = parser_copies.get(url) or _built_file(url, built)
    if file and file.is_file():
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})
    elif url in parser_copies:
        route.continue_()
    else:
        route.abort()


def _built_file(url: str, built: Path) -> Path | None:
    """None if the address leads outside the built site."""
    file = Path(os.path.normpath(built / unquote(url.removeprefix(_SITE))))
    if url.startswith(_SITE) and file.is_relative_to(built):
        return file
    return None
