"""A learner's first and second lesson on a slow phone, in Chromium."""

from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks import table
from benchmarks.hosting import Host, chromium
from benchmarks.published import read_published
from benchmarks.sites import EXAMPLE, Bench

# "Slow 4G" in Chrome's developer tools. The latency is added to each request.
_NETWORK = {
    "offline": False,
    "latency": 562.5,
    "downloadThroughput": 180_000,
    "uploadThroughput": 84_375,
}
_CPU_SLOWDOWN = 4
_PATIENCE_MS = 120_000
_MEASURES = ("First paint", "Can answer", "Requests", "All files", "Page", "Scripts", "Styles")
_BUDGETS = {"Scripts": "15 kB", "Styles": "12 kB"}
# A question's Check button is hidden until its script has run.
_NOTE_WHEN_ANSWERABLE = """new MutationObserver((_, observer) => {
    if (!document.querySelector("[data-question] [data-action=check]:not([hidden])")) return;
    window.answerableAt = performance.now();
    observer.disconnect();
}).observe(document, { subtree: true, attributeFilter: ["hidden"] })"""
_FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


def _wait_until_quiet(page: Page, host: Host) -> None:
    """Playwright's "networkidle" waits less than one of this network's round trips."""
    requests = -1
    while requests != len(host.sent):
        requests = len(host.sent)
        page.wait_for_timeout(2 * _NETWORK["latency"])


def _visit(page: Page, host: Host, address: str) -> list[str]:
    """A cell for each of `_MEASURES`."""
    host.sent.clear()
    page.goto(f"{host.url}/{address}/")
    _wait_until_quiet(page, host)

    def seconds(expression: str) -> str:
        milliseconds = page.wait_for_function(f"() => {expression}").json_value()
        return table.amount(milliseconds / 1e3, "s")

    def kilobytes(suffix: str) -> str:
        size = sum(sent.size for sent in host.sent if sent.suffix.endswith(suffix))
        return f"{size / 1e3:.1f} kB"

    answerable = "no question"
    if page.locator("[data-question]").count():
        answerable = seconds("window.answerableAt")
    sizes = [kilobytes(suffix) for suffix in ("", ".html", ".js", ".css")]
    return [seconds(_FIRST_PAINT), answerable, str(len(host.sent)), *sizes]


def _session(browser: Browser, host: Host, addresses: list[str]) -> None:
    """A new learner reads the lessons in turn. The throttle would not reach a service worker."""
    with browser.new_context(
        viewport={"width": 360, "height": 740},
        device_scale_factor=2,
        is_mobile=True,
        has_touch=True,
        service_workers="block",
    ) as context:
        context.set_default_timeout(_PATIENCE_MS)
        context.add_init_script(_NOTE_WHEN_ANSWERABLE)
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        # Videos and pictures from elsewhere are not the site's to measure.
        devtools.send("Network.setBlockedURLs", {"urls": ["https://*"]})
        devtools.send("Network.emulateNetworkConditions", _NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWDOWN})
        for visit, address in zip(("First", "Second"), addresses, strict=False):
            table.row(address, visit, *_visit(page, host, address))


def _first_two_lessons(site: Path) -> list[list[str]]:
    """Of each course, in Arabic if it has that. Lessons with questions are preferred."""
    by_course = {}
    for (lang, course), pages in read_published(site).courses.items():
        if lang == "ar" or course not in by_course:
            with_questions_first = sorted(pages, key=lambda page: "quiz" not in page.fields)
            by_course[course] = [page.address for page in with_questions_first[:2]]
    return list(by_course.values())


def phone(bench: Bench) -> None:
    """Once for each course: the throttle decides these times, so they vary little."""
    table.heading("On a slow phone", "Visit", *_MEASURES)
    table.row("Budget", "", *(_BUDGETS.get(measure, "") for measure in _MEASURES))
    for name in bench.sites or [str(EXAMPLE)]:
        tool = bench.copy_of(name)
        tool.build()
        with Host(tool.output) as host, chromium() as browser:
            for addresses in _first_two_lessons(tool.site):
                _session(browser, host, addresses)
