"""Where the runtime comes from, and what the learner is told when it does not come."""

import pytest
from harness import NODE_MODULES, SiteFolder, hosted
from playwright.sync_api import expect
from practice.lab import JS, NUMPY, SQL, Learner, write_lab

from coursegen.model.runtime import CDN, pins


@pytest.fixture(scope="module")
def cdn_site(tmp_path_factory):
    site = write_lab(SiteFolder(tmp_path_factory.mktemp("cdn")))
    site.lesson("en/sql.md", "```python run\nimport numpy\n```", exercise=SQL)
    assert site.problems() == []
    with hosted(site.output) as url:
        yield url


class LocalCdn:
    """Answers the CDN's addresses from node_modules."""

    def __init__(self):
        self.is_up, self.altered = True, ""
        self.files = {
            CDN + pin.cdn_folder + name: NODE_MODULES / pin.package / name
            for pin in pins().libraries.values()
            for name in pin.files
        }

    def __call__(self, page):
        page.route(f"{CDN}**", self.answer)

    def answer(self, route):
        file = self.files.get(route.request.url)
        if not self.is_up or not file:
            return route.abort()
        body = file.read_bytes() + b" " * (file.name == self.altered)
        return route.fulfill(body=body, headers={"Access-Control-Allow-Origin": "*"})


def test_numpy_from_a_vendored_site_that_contacts_no_other_host(learn, lab_url):
    learner = learn("en/numpy")
    assert not [url for url in learner.page.requests if "/pyodide" in url]
    learner.start(action="check")
    expect(learner.status).to_contain_text("Loading")
    learner.finish()
    expect(learner.box.locator("[data-check=mean]")).to_have_attribute("data-state", "fail")
    assert learner.box.locator(".check-note").inner_text() == ""
    assert learner.check(NUMPY["solution"]) == {"mean"}
    assert learner.output.inner_text().strip() == pins().pypi_wheels["numpy"].version
    assert all(url.startswith(lab_url) for url in learner.page.requests)
    assert CDN not in learner.page.content()


def test_sql_from_a_cdn_that_is_down_at_first_and_lacks_a_wheel(learn, cdn_site):
    cdn = LocalCdn()
    cdn.is_up = False
    learner = learn("en/sql", cdn_site, cdn)
    assert all(url.startswith(cdn_site) for url in learner.page.requests)
    learner.area().fill("SELECT 1")
    learner.run()
    expect(learner.status).to_contain_text("could not be loaded")
    expect(learner.status).to_contain_text("cdn.jsdelivr.net")
    expect(learner.area()).to_have_value("SELECT 1")

    cdn.is_up = True
    assert learner.check(SQL["starter"]) == set()
    expect(learner.box.locator(".check-note")).to_have_text("The number of rows is different.")
    assert learner.check(SQL["solution"].replace("DESC", "")) == set()
    expect(learner.box.locator(".check-note")).to_contain_text("order")
    assert learner.check(SQL["solution"]) == {"rows"}
    assert learner.output.locator("td").all_inner_texts() == ["blue", "10.0", "red", "3.5"]

    wheel = Learner(learner.page, learner.page.locator("[data-run]"))
    wheel.run()
    expect(wheel.status).to_contain_text("could not be loaded")
    expect(wheel.status).to_contain_text(".whl")
    assert any(url.startswith(f"{CDN}{pins().cdn_wheels}numpy-") for url in learner.page.requests)
    assert learner.check() == {"rows"}


def test_a_file_with_the_wrong_hash_is_not_used(learn, cdn_site):
    cdn = LocalCdn()
    cdn.altered = "acorn.mjs"
    learner = learn("en/js", cdn_site, cdn)
    assert learner.run(JS["solution"]["js"]) == ""
    expect(learner.status).to_contain_text("damaged or changed")
    # A site on plain HTTP has no crypto.subtle.
    learner.page.evaluate("delete Crypto.prototype.subtle")
    assert learner.run() == ""
    expect(learner.status).to_contain_text("could not be loaded")
    cdn.altered = ""
    assert learner.run() == "ready"
