"""Runs JavaScript in Chromium, on a built page and with the learner's own runner."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from coursegen.model.paths import to_url
from coursegen.model.runtime import CDN, pins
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
        .catch((error) => ({ failure: error.kind ?? "crashed", subject: error.subject ?? String(error) }))
        .finally(() => stage.remove());
}"""


def find_chromium() -> str | None:
    """None means the browser that Playwright installed."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)


def run_in_browser(
    trials: Sequence[Trial], built: Path, theme_folder: str, node_modules: Path
) -> Iterator[Outcome]:
    """In the order of `trials`."""
    if not trials:
        return
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        yield from [NotRun("JavaScript needs Playwright", _INSTALL)] * len(trials)
        return
    done, runner = 0, f"{_SITE}{theme_folder}js/practice/web.js"
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=find_chromium()).new_page(
                service_workers="block"
            )
            page.route("http*://**/*", lambda route: _answer(route, built, node_modules))
            page.goto(f"{_SITE}{to_url(trials[0].page)}index.html")
            for trial in trials:
                result = page.evaluate(_RUN, [runner, trial.program])
                done += 1
                if result.get("failure") in ("unreachable", "altered"):
                    yield NotRun(
                        f"{result['subject']} could not be fetched",
                        "Connect, or run 'coursegen vendor'.",
                    )
                elif result.get("failure"):
                    yield Aborted(
                        "it ran for too long"
                        if result["failure"] == "timeout"
                        else result["subject"]
                    )
                else:
                    yield result
    except Error as error:
        hint = "Run 'playwright install chromium', or set CHROMIUM to a browser's path."
        yield from [NotRun(f"the browser failed: {error.message.splitlines()[0]}", hint)] * (
            len(trials) - done
        )


def _answer(route: "Route", built: Path, node_modules: Path) -> None:
    """Only the parser may come from the network, and only if it is not at hand."""
    url, parser = route.request.url, pins().libraries["parser"]
    copies = {
        CDN + parser.cdn_folder + name: node_modules / parser.package / name
        for name in parser.files
    }
    file = copies.get(url) or Path(os.path.normpath(built / unquote(url.removeprefix(_SITE))))
    if (url in copies or (url.startswith(_SITE) and file.is_relative_to(built))) and file.is_file():
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})
    elif url in copies:
        route.continue_()
    else:
        route.abort()
