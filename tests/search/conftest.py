import pytest


@pytest.fixture(scope="session")
def search():
    """`search(page, query)` types into the open search field, and returns each result's address in its language."""

    def results(page, query):
        page.locator(".search input").fill(query)
        page.wait_for_selector("[data-search-results][aria-busy=false]", state="attached")
        return page.locator("[data-search-results] li > a").evaluate_all(
            "links => links.map(link => decodeURI(link.href).split('/').slice(4).join('/'))"
        )

    return results
