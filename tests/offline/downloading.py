"""What the offline tests do as a reader, and see in the browser's caches."""

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'
CACHED = """async () => {
    const opened = await Promise.all((await caches.keys()).map(name => caches.open(name)));
    return (await Promise.all(opened.map(cache => cache.keys()))).flat().map(request => request.url);
}"""


def download(page, course_url):
    page.goto(course_url)
    page.click("[data-action=download]")
    page.wait_for_selector("[data-download][data-state=saved]")


def cached_once(page, condition):
    """The addresses in the browser's caches, once the worker has made `condition` true of them."""
    for _ in range(300):
        if condition(urls := page.evaluate(CACHED)):
            return urls
        page.wait_for_timeout(50)
    raise AssertionError(urls)
