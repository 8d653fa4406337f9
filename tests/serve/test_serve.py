"""The real command, with a real watcher and browser."""

import http.client
import queue
import shutil
import signal
import subprocess
import threading
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from harness import COMMAND
from playwright.sync_api import expect

from coursegen.serve.watcher import Watcher

PATIENCE = 60


class Server:
    def __init__(self, site, *flags):
        command = [*COMMAND, "serve", "--port", "0", *flags]
        self.process = subprocess.Popen(
            command, cwd=site.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.lines = queue.Queue()
        threading.Thread(
            target=lambda: [self.lines.put(line) for line in self.process.stdout], daemon=True
        ).start()
        self.url = self.wait_for_line("Serving at").split()[2]

    def wait_for_line(self, start):
        while not (line := self.lines.get(timeout=PATIENCE)).startswith(start):
            pass
        return line

    def get(self, path, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def wait_for(self, path, text="", status=200):
        deadline = time.monotonic() + PATIENCE
        while (response := self.get(path)).status != status or text not in response.text:
            assert time.monotonic() < deadline, (path, text, response.status)
            time.sleep(0.02)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


@pytest.fixture
def serve(site):
    site.lesson("en/a.md", "First")
    with ExitStack() as stack:

        def start(*flags):
            server = Server(site, *flags)
            stack.callback(server.stop)
            return server

        yield start


def test_serves_the_site_and_nothing_else(site, serve):
    site.write("coursegen.yaml", "baseUrl: https://example.org/ml/\n")
    site.lesson("ar/draft.md", "مسودة", draft=True)
    server = serve()
    assert server.url.startswith("http://127.0.0.1:")
    assert "مسودة" in server.get("/ml/ar/c/draft/").text
    assert server.get("/").getheader("Location") == "/ml/"
    assert server.get("/ml/en/c/a?x=1").getheader("Location") == "/ml/en/c/a/?x=1"
    assert '<html lang="ar"' in server.get("/ml/ar/missing/").text
    for path in (
        "/ml/../../../coursegen.yaml",
        "/ml/%2e%2e/compiled",
        "/ml/.coursegen-manifest.json",
        "/en/c/a/",
        "/ml/%00",
    ):
        assert server.get(path).status == 404, path
    assert server.get("/ml/", Host="example.org").status == 403
    assert server.get("/ml/en/search/index.json", Range="bytes=2-8").text == "courses"

    busy = site.run("serve", "--port", urlsplit(server.url).port)
    assert (busy.returncode, "is in use" in busy.stderr) == (2, True)
    assert server.stop() == 0
    assert not site.output.exists()


@pytest.mark.parametrize("flags", [[], ["--poll"]])
@pytest.mark.slow
def test_the_watcher_survives_what_editors_and_git_do(site, serve, tmp_path, flags):
    def git(*arguments):
        subprocess.run(
            ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments],
            cwd=site.root,
            check=True,
        )

    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "First")
    server = serve("--watch", *flags)
    for text in ("Second", "Third"):
        site.lesson("en/.a.md.tmp", text).replace(site.root / "courses/c/en/a.md")
        assert server.wait_for_line("Rebuilt")
        assert text in server.get("/en/c/a/").text
    # One save is one rebuild, so the next outcome is that of the next save.
    broken = site.write("courses/c/en/.b.json.tmp", "{").replace(site.root / "courses/c/en/b.json")
    assert server.wait_for_line(("Rebuilt", "Build failed")).startswith("Build failed")
    broken.unlink()

    shutil.copytree(site.root / "courses/c", tmp_path / "d")
    (tmp_path / "d").rename(site.root / "courses/d")
    server.wait_for("/en/d/a/", "Third")
    site.write("courses/d/en/a.md", "# Moved in")
    server.wait_for("/en/d/a/", "Moved in")
    site.write("themes/default/templates/chooser.html", "Own chooser")
    server.wait_for("/", "Own chooser")
    shutil.rmtree(site.root / "courses")
    server.wait_for_line("Build failed")
    git("checkout", "-q", ".")
    server.wait_for("/en/c/a/", "First")
    server.wait_for("/en/d/a/", status=404)
    (site.root / ".coursegen").rename(tmp_path / "cleaned")
    site.write("coursegen.yaml", "title: Renamed\n")
    server.wait_for("/en/c/a/", "Renamed")


@pytest.mark.parametrize("poll", [False, True])
def test_a_save_is_one_change_and_what_the_build_writes_is_none(site, poll):
    site.lesson("en/a.md", "First")
    with closing(Watcher(str(site.root), poll=poll)) as watcher:
        assert not watcher.wait()
        site.lesson("en/.a.md.tmp", "Second").replace(site.root / "courses/c/en/a.md")
        assert watcher.wait()
        assert site.build().ok
        assert not watcher.wait()


def test_pages_reload_in_place_and_show_errors(site, serve, page):
    exercise = {
        "kind": "python",
        "solution": "x = 1",
        "checks": [{"id": "x", "test": "x"}],
        "checkLabels": {"x": "X"},
    }
    long_text = "A paragraph.\n\n" * 80
    broken = site.write("courses/c/en/b.json", "{\n<b>")
    server = serve("--watch")
    page.goto(f"{server.url}en/c/a/")
    expect(page.locator("#cg-errors")).to_contain_text("courses/c/en/b.json:2")

    site.lesson("en/a.md", f"{long_text}Second", exercise=exercise)
    broken.unlink()
    page.fill("textarea[data-code]", "x = 'typed'")
    page.wait_for_function("() => JSON.stringify(localStorage).includes('typed')")
    page.evaluate("scrollTo({top: 900, behavior: 'instant'})")
    tabs = [page.context.new_page() for _ in range(9)]
    for tab in tabs:
        tab.goto(f"{server.url}en/c/a/")
    site.lesson("en/a.md", f"{long_text}Third", exercise=exercise)
    for tab in [page, *tabs]:
        expect(tab.locator("[data-lesson-body]")).to_contain_text("Third")
    page.wait_for_function("() => Math.abs(scrollY - 900) < 2")
    expect(page.locator("textarea[data-code]")).to_have_value("x = 'typed'")

    site.write("courses/c/en/b.json", "{")
    expect(page.locator("#cg-errors")).to_contain_text("error[syntax]")
    expect(page.locator("[data-lesson-body]")).to_contain_text("Third")
    broken.unlink()
    expect(page.locator("#cg-errors")).to_have_count(0)


def test_an_open_page_follows_its_lesson_through_renames(site, serve, page):
    site.write("courses/c/en/untitled.md", "No title")
    site.lesson("ar/a.md", title="عنوان")
    server, folder = serve("--watch"), site.root / "courses/c/en"
    with page.expect_request(lambda request: request.method == "HEAD"):
        page.goto(f"{server.url}en/c/a/#part")
    (folder / "a.md").rename(folder / "new é.md")
    expect(page).to_have_url(f"{server.url}en/c/new%20%C3%A9/#part")
    expect(page.locator("[data-lesson-body]")).to_have_text("First")

    (folder / "new é.md").unlink()
    expect(page.locator("h1")).to_have_text("Page not found")
    site.lesson("en/chapter/later.md", "First")
    expect(page).to_have_url(f"{server.url}en/c/chapter/later/#part")

    page.goto(f"{server.url}en/c/untitled/")
    (folder / "untitled.md").rename(folder / "named.md")
    expect(page).to_have_url(f"{server.url}en/c/named/")
