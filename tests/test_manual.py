"""The manual lists what the code has, and its links lead somewhere."""

import re

import pytest
from harness import REPOSITORY
from manual import PAGES, blocks_of, text_of
from markdown_it import MarkdownIt

from coursegen.content.unit import KINDS
from coursegen.markup.workspace import slug
from coursegen.model import records
from coursegen.model.codes import Code
from coursegen.model.fields import fields_of, record_within

MANUAL = "\n".join(map(text_of, PAGES))


def test_the_example_diagnostic_is_real(site):
    question = "quiz:\n- q: Which?\n  options:\n  - a\n  - b\n  why: So.\n  answer: 2\n"
    site.write("courses/stats/en/mean.md", f"---\ntitle: Mean\n{question}---\n")
    [example] = [block.text for block in blocks_of("diagnostics.md") if block.action == "read"]
    assert example in site.run("check").stdout
    assert example in text_of("README.md")


def test_the_reference_has_each_code_with_its_severities():
    rows = re.findall(r"^\| (`.*?`) \| ([a-z, ]+) \|", text_of("diagnostics.md"), re.M)
    listed = [
        (code, tuple(severities.split(", ")))
        for codes, severities in rows
        for code in re.findall("`(.*?)`", codes)
    ]
    assert sorted(listed) == sorted((code.value, code.severities) for code in Code)


def test_every_declared_code_is_reported_somewhere():
    source = "\n".join(path.read_text("utf-8") for path in REPOSITORY.glob("coursegen/**/*.py"))
    assert set(re.findall(r"\bCode\.([A-Z_]+)\b", source)) == {code.name for code in Code}


def keys_within(annotation):
    if record := record_within(annotation):
        for key, field in fields_of(record).items():
            yield key
            if record_within(field.annotation) is not record:
                yield from keys_within(field.annotation)


def test_every_key_is_listed():
    shapes = [records.SiteRecord, records.CourseRecord, *(kind.shape for kind in KINDS.values())]
    keys = {key for shape in shapes for key in keys_within(shape)}
    assert len(keys) > 60
    quoted = set(re.findall(r"[\w-]+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", MANUAL))))
    in_examples = set(re.findall(r"(\w+):", "".join(re.findall(r"```.*?```", MANUAL, re.DOTALL))))
    assert keys - quoted - in_examples == set()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    path = PAGES[page]
    tokens = [
        child for token in MarkdownIt().parse(text_of(page)) for child in token.children or []
    ]
    urls = [
        token.attrs.get("href") or token.attrs.get("src")
        for token in tokens
        if token.type in ("link_open", "image")
    ]
    for url in urls:
        name, _, anchor = url.partition("#")
        target = (path.parent / name).resolve() if name else path
        assert "://" in url or target.exists(), url
        if anchor and "://" not in url:
            assert anchor in map(
                slug, re.findall(r"^#+ (.*)", text_of(target.name), re.MULTILINE)
            ), url
