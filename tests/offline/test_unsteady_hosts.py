"""A download outlives a redeploy that is caught halfway, and a host that fails for a while."""

import shutil

import pytest
from harness import axe_violations, hosted
from offline.downloading import PICTURE, download
from playwright.sync_api import expect

# The worker takes this lock as a navigation starts, and holds it while it checks the downloads.
AFTER_THE_CHECK = "navigator.locks.request('coursegen:/ml/:', () => {})"
WITHDRAWN = "The site does not offer this course now."


@pytest.fixture
def public(site, tmp_path):
    """The host's folder. Tests copy builds there, in whole or in part."""
    folder = tmp_path / "public"
    build(site, 1)
    shutil.copytree(site.output, folder)
    return folder


def build(site, version):
    site.write("courses/c/assets/dot.svg", PICTURE.format(version))
    site.lesson("en/a.md", f"Version {version}. ![dot](dot.svg)")
    site.write("courses/d/en/a.md", f"# Other\n\nVersion {version}.")
    assert site.build().ok


def deploy(site, public, lagging=()):
    late = {path: (public / path).read_bytes() for path in lagging}
    shutil.copytree(site.output, public, dirs_exist_ok=True)
    for path, content in late.items():
        (public / path).write_bytes(content)


def add_analytics(public):
    for file in public.rglob("*.html"):
        file.write_bytes(file.read_bytes().replace(b"</body>", b"<!-- analytics --></body>"))


def visit(page, url):
    page.goto(url)
    page.evaluate(AFTER_THE_CHECK)


def saved_text(page, url):
    """A lesson as it reads with no connection. The browser's own cache may hold no copy."""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.route("**/*", lambda route: route.abort())
    visit(page, url)
    expect(page.locator(".site-header")).to_have_css("position", "sticky")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
    text = page.locator("[data-lesson-body]").inner_text().strip()
    page.context.unroute("**/*")
    return text


@pytest.mark.parametrize("alters_pages", [False, True])
def test_an_old_page_under_a_new_list_is_not_taken_for_the_new(page, site, public, alters_pages):
    with hosted(public) as url:
        if alters_pages:
            add_analytics(public)
        download(page, f"{url}en/c/")
        download(page, f"{url}en/d/")
        if not alters_pages:
            site.write("themes/default/css/own.css", "h1 { order: 2 }")
        build(site, 2)
        for lagging, version in ((["en/c/a/index.html"], 1), ([], 2)):
            deploy(site, public, lagging)
            if alters_pages:
                add_analytics(public)
            visit(page, f"{url}en/")
            assert saved_text(page, f"{url}en/c/a/") == f"Version {version}."
            assert saved_text(page, f"{url}en/d/a/") == "Version 2."


def test_lists_of_two_versions_are_not_mixed(page, site, public, host):
    url = host(public)
    download(page, f"{url}en/c/")
    site.write("themes/default/css/own.css", "h1 { order: 2 }")
    build(site, 2)
    for folder in ("en/c", "-/assets"):
        shutil.copytree(site.output / folder, public / folder, dirs_exist_ok=True)
    visit(page, f"{url}en/")
    assert saved_text(page, f"{url}en/c/a/") == "Version 1."


def test_a_first_download_refuses_an_old_page_and_a_file_cut_short(page, site, public, host):
    url = host(public)
    build(site, 2)
    deploy(site, public, lagging=["en/c/a/index.html"])
    for picture in public.glob("-/assets/**/*.svg"):
        picture.write_text("<svg")
    page.goto(f"{url}en/c/")
    for mended in ("-/assets", "en/c"):
        page.click("[data-action=download]")
        expect(page.locator("[data-download] [role=status]")).to_contain_text("being updated")
        shutil.copytree(site.output / mended, public / mended, dirs_exist_ok=True)
    download(page, f"{url}en/c/")
    assert saved_text(page, f"{url}en/c/a/") == "Version 2."


def test_a_course_that_the_host_lacks_stays_until_the_reader_removes_it(page, site, public, host):
    url = host(public)
    download(page, f"{url}en/c/")
    shutil.rmtree(public / "en/c")
    visit(page, f"{url}en/")
    assert saved_text(page, f"{url}en/c/a/") == "Version 1."
    visit(page, f"{url}en/c/")
    expect(page.get_by_text(WITHDRAWN)).to_be_visible()

    deploy(site, public)
    visit(page, f"{url}en/c/")
    expect(page.locator("[data-download]")).to_have_attribute("data-state", "saved")
    expect(page.get_by_text(WITHDRAWN)).to_be_hidden()

    shutil.rmtree(public / "en/c")
    page.goto(f"{url}en/")
    page.get_by_role("link", name="Downloaded courses").click()
    expect(page.get_by_text(WITHDRAWN)).to_be_visible()
    assert axe_violations(page) == []
    page.get_by_role("button", name="Remove download").click()
    expect(page.locator("[data-none]")).to_be_visible()
    assert page.evaluate("caches.keys()") == []
