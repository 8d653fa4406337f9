"""Downloading a course. To be offline, a test stops its server."""

import json
import shutil
import socket
from urllib.parse import urlsplit

import pytest
from harness import axe_violations, hosted
from offline.downloading import CACHED, PICTURE, cached_once, download
from playwright.sync_api import expect

from coursegen.serve.preview import Preview


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_a_downloaded_course_is_read_and_searched_offline(page, example, lang):
    with hosted(example.output) as url:
        download(page, f"{url}{lang}/ml-crash-course/")
        assert axe_violations(page) == []
    page.reload()
    page.wait_for_selector("[data-download][data-state=saved]")
    page.goto(f"{url}{lang}/ml-crash-course/ridge-lasso")
    expect(page.locator(".site-header")).to_have_css("position", "sticky")
    page.keyboard.press("/")
    page.locator("dialog input").fill("GridSearchCV")
    page.click("[data-search-results][aria-busy=false] a[href*=grid-random-search]")
    expect(page.locator("[data-quiz] [data-action=check]").first).to_be_visible()

    page.goto(missed := f"{url}{lang}/web-and-data/welcome/")
    expect(page.locator("[data-missed] a")).to_have_attribute("href", missed)
    expect(page.locator("[data-downloads] a")).to_have_attribute(
        "href", f"{url}{lang}/ml-crash-course/"
    )
    assert axe_violations(page) == []
    page.click("[data-downloads] button")
    expect(page.locator("[data-none]")).to_be_focused()
    assert page.evaluate("caches.keys()") == []


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_a_redeploy_shows_at_once_and_replaces_the_download(page, site, lang):
    def deploy(version):
        site.write("courses/c/assets/dot.svg", PICTURE.format(version))
        site.write("themes/default/css/own.css", f"h1 {{ order: {version} }}")
        for name in ("a", "درس ب"):
            site.lesson(f"{lang}/{name}.md", f"Version {version}. ![dot](dot.svg)")
        assert site.build().ok

    def assert_shown(version):
        expect(page.locator("[data-lesson-body]")).to_contain_text(f"Version {version}.")
        expect(page.locator("h1")).to_have_css("order", str(version))
        expect(page.locator("main img")).to_have_js_property("naturalWidth", version)

    deploy(1)
    with hosted(site.output) as url:
        download(page, f"{url}{lang}/c/")
        page.goto(f"{url}{lang}/c/a/")
        assert_shown(1)
        old = {
            address
            for address in page.evaluate(CACHED)
            if "/-/theme/" in address or "/-/assets/" in address
        }
        page.wait_for_timeout(1000)  # the host dates files to the second
        deploy(2)
        page.reload()
        assert_shown(2)
        assert old and cached_once(page, old.isdisjoint)
    page.goto(f"{url}{lang}/c/درس ب/")
    assert_shown(2)


def test_a_new_worker_waits_for_the_open_pages_to_close(page, site, host):
    site.lesson("en/a.md")
    assert site.build().ok
    download(page, f"{host(site.output)}en/c/")
    site.write("themes/default/css/own.css", "h1 { order: 1 }")
    page.wait_for_timeout(1000)  # the host dates files to the second
    assert site.build().ok
    # The browser takes its time to obey `skipWaiting`, so the worker is asked if it called that.
    spy = """self.hasSkipped = false;
        self.skipWaiting = async () => { self.hasSkipped = true };
        addEventListener("message", ({ data, ports }) => data === "ask" && ports[0].postMessage(hasSkipped));
    """
    worker = site.output / "sw.js"
    worker.write_text(spy + worker.read_text("utf-8"), "utf-8")
    update = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const fresh = registration.installing ?? registration.waiting;
        while (fresh.state === "installing") await new Promise(resolve => fresh.onstatechange = resolve);
        const { port1, port2 } = new MessageChannel();
        fresh.postMessage("ask", [port2]);
        const { data } = await new Promise(resolve => port1.onmessage = resolve);
        return { state: fresh.state, hasSkipped: data };
    }"""
    assert page.evaluate(update) == {"state": "installed", "hasSkipped": False}


def test_a_download_opens_when_the_host_is_silent(page, site):
    site.write("courses/c/assets/dot.svg", PICTURE.format(7))
    site.lesson("en/a.md", "Saved. ![dot](dot.svg)")
    assert site.build().ok
    with hosted(site.output) as url:
        download(page, f"{url}en/c/")
    with socket.create_server(("127.0.0.1", urlsplit(url).port)):
        page.goto(f"{url}en/c/a/")
        expect(page.locator("[data-lesson-body]")).to_contain_text("Saved.")
        expect(page.locator("main img")).to_have_js_property("naturalWidth", 7)


def test_the_size_and_what_stays_remote_are_shown_first(page, site, host):
    body = '![a](https://img.example/a.png)\n\n<iframe src="https://player.vimeo.com/video/1"></iframe>\n\n[data](big.csv)'
    site.lesson("en/a.md", f"{body}\n\n```python run\nprint(1)\n```")
    site.write("courses/c/assets/big.csv", "x" * 5_000_000)
    site.write("courses/plain/en/a.md", "# Plain")
    assert site.problems() == []
    url, box = host(site.output), page.locator("[data-download]")
    page.goto(f"{url}en/c/")
    expect(box.get_by_role("status")).to_contain_text("5.")
    expect(box.locator("[data-remote=hosts]:visible bdi")).to_have_text(
        "img.example, player.vimeo.com"
    )
    expect(box.locator("[data-remote=code]")).to_be_visible()
    page.click("[data-action=download]")
    page.wait_for_selector("[data-state=saved]")
    assert box.locator("progress").evaluate("bar => bar.max > 5e6 && bar.value === bar.max")
    page.goto(f"{url}en/plain/")
    expect(box.get_by_role("status")).to_contain_text("0.")
    assert box.locator("[data-remote]:visible").count() == 0


def test_a_failed_download_is_told_and_can_be_tried_again(page, site, host):
    site.lesson("en/a.md")
    assert site.build().ok
    shutil.rmtree(site.output / "en/c/a")
    page.goto(f"{host(site.output)}en/c/")
    page.click("[data-action=download]")
    page.wait_for_selector("[data-state=failed]")
    assert not any(address.endswith("/en/c/") for address in page.evaluate(CACHED))
    assert site.build().ok
    page.click("[data-action=download]")
    page.wait_for_selector("[data-state=saved]")


def test_a_cancelled_download_leaves_nothing(page, site, host):
    site.lesson("en/a.md")
    assert site.build().ok
    page.context.route("**/en/c/a/", lambda route: None)
    page.goto(f"{host(site.output)}en/c/")
    page.click("[data-action=download]")
    cached_once(page, bool)
    page.click("[data-action=cancel]")
    page.wait_for_selector("[data-state=absent]")
    assert page.evaluate(CACHED) == []


def test_a_player_can_seek_offline(page, site):
    site.write("courses/c/assets/talk.mp3", "0123456789")
    site.lesson("en/a.md", '<audio src="talk.mp3"></audio>')
    assert site.build().ok
    with hosted(site.output) as url:
        download(page, f"{url}en/c/")
    page.goto(f"{url}en/c/a/")
    part = """async ({src}) => {
        const response = await fetch(src, {headers: {Range: "bytes=2-4"}});
        return [response.status, response.headers.get("Content-Range"), await response.text()];
    }"""
    assert page.locator("audio").evaluate(part) == [206, "bytes 2-4/10", "234"]


def test_a_preview_has_no_worker(page, site, host):
    site.lesson("en/a.md")
    assert Preview(str(site.root), str(site.output)).rebuild().ok
    page.goto(f"{host(site.output)}en/c/")
    assert page.locator("link[rel=manifest], [data-download]").count() == 0
    assert not (site.output / "sw.js").exists()
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == page.errors == []


def test_sites_on_one_origin_keep_apart(page, site, host, tmp_path):
    site.lesson("en/a.md")
    for name in ("one", "two"):
        assert site.build().ok
        shutil.copytree(site.output, tmp_path / "origin" / name)
    origin = host(tmp_path / "origin", "/")
    for name in ("one", "two"):
        download(page, f"{origin}{name}/en/c/")
    scopes = page.evaluate(
        "navigator.serviceWorker.getRegistrations().then(all => all.map(one => one.scope))"
    )
    assert sorted(scopes) == [f"{origin}one/", f"{origin}two/"]
    page.click("[data-action=remove]")
    kept = cached_once(page, lambda urls: not any("/two/" in address for address in urls))
    assert f"{origin}one/en/c/" in kept


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_the_site_is_installable(playwright, chromium_path, example, example_url, tmp_path, lang):
    # Chromium never installs from a private window, so this takes a profile on disk.
    with playwright.chromium.launch_persistent_context(
        tmp_path, executable_path=chromium_path
    ) as profile:
        page = profile.new_page()
        page.goto(f"{example_url}{lang}/")
        tools = profile.new_cdp_session(page)
        manifest = tools.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert (manifest["manifest"]["startUrl"], manifest["manifest"]["scope"]) == (
            page.url,
            example_url,
        )
        assert json.loads(manifest["data"])["dir"] == page.get_attribute("html", "dir")
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
