import re
from fnmatch import fnmatch

import pytest
from harness import snapshot

from coursegen.model.records import SiteRecord
from coursegen.validate.hosts import check_host_limits

MIB = 1 << 20


def headers_for(rules, path):
    blocks = re.findall(r"^(/\S*)\n((?:  .*\n)+)", rules, re.M)
    return [
        line.strip()
        for pattern, lines in blocks
        if fnmatch(f"/{path}", pattern)
        for line in lines.splitlines()
    ]


def test_only_hashed_files_are_cached_for_ever(example):
    files = snapshot(example.output)
    cached = []
    for path in files:
        headers = headers_for(files["_headers"].decode(), path)
        assert "X-Content-Type-Options: nosniff" in headers
        assert len({header.partition(":")[0] for header in headers}) == len(headers)
        cached += [path] * any("immutable" in header for header in headers)
    assert any(path.endswith("main.css") for path in cached)
    assert all(re.search(r"[/.][0-9a-f]{12}[/.]", path) for path in cached)


def test_a_site_can_replace_the_headers(site):
    site.lesson("en/a.md")
    site.build()
    site.write("themes/default/templates/_headers", "/*\n  X-Robots-Tag: noindex\n")
    site.build()
    assert (site.output / "_headers").read_text() == "/*\n  X-Robots-Tag: noindex\n"


def test_a_large_file_is_a_warning_on_every_build_until_the_host_is_named(site):
    site.lesson("en/a.md", "[Slides](slides.pdf)")
    site.write("courses/c/assets/slides.pdf", bytes(25 * MIB + 1))
    for _ in range(2):
        (problem,) = site.problems()
        assert (problem.severity, problem.code) == ("warning", "host-limit")
        assert "slides." in problem.message
    site.write("coursegen.yaml", "host: github")
    assert site.problems() == []


@pytest.mark.parametrize(
    ("count", "size", "host", "expected"),
    [
        (20_000, 50_000, None, []),
        (1, 25 * MIB, None, []),
        (20_001, 1, None, ["Cloudflare"]),
        (20_001, 50_000, None, ["GitHub", "Cloudflare"]),
        (20_001, 50_000, "cloudflare", ["Cloudflare"]),
        (20_001, 50_000, "other", []),
    ],
)
def test_limits(count, size, host, expected):
    warnings = check_host_limits(dict.fromkeys(map(str, range(count)), size), SiteRecord(host=host))
    assert [re.search(r"(\w+) Pages", warning.message)[1] for warning in warnings] == expected
