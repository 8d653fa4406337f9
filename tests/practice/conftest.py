import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from harness import SiteFolder, hosted
from practice.lab import Learner, vendor, write_lab


@pytest.fixture(scope="session")
def lab(tmp_path_factory, wheelhouse):
    site = write_lab(SiteFolder(tmp_path_factory.mktemp("lab")))
    vendored = vendor(site, wheelhouse)
    assert vendored.returncode == 0, vendored.stderr
    assert site.problems() == []
    return site


@pytest.fixture(scope="session")
def lab_url(lab):
    with hosted(lab.output) as url:
        yield url


@pytest.fixture(scope="session")
def phone(playwright, chromium_path):
    """Chromium as on many phones, where a sandboxed frame shares the page's thread. It resolves no host names."""
    flags = [
        "--disable-site-isolation-trials",
        "--disable-features=IsolateSandboxedIframes",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    browser = playwright.chromium.launch(executable_path=chromium_path, args=flags)
    yield browser
    browser.close()


@pytest.fixture
def learn(phone, lab_url):
    """`learn("en/sql")` opens that lesson in a fresh profile, on a device too small for a spare interpreter."""
    with ExitStack() as stack:

        def open_lesson(path, url=lab_url, prepare=lambda page: None, **options):
            context = stack.enter_context(phone.new_context(service_workers="block", **options))
            context.add_init_script("Object.defineProperty(navigator, 'deviceMemory', {value: 1})")
            page = context.new_page()
            page.requests = []
            page.on(
                "request",
                lambda request: (
                    request.url.startswith("http") and page.requests.append(request.url)
                ),
            )
            prepare(page)
            page.goto(f"{url}{path.replace('/', '/c/')}/")
            return Learner(page)

        yield open_lesson


@pytest.fixture
def listener():
    """A second server on loopback, which exercise code must never reach. `heard` lists what was asked of it."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.heard.append(self.path)
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
