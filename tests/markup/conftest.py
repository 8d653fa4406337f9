import re
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from coursegen.content.unit import decode_unit
from coursegen.pipeline.build import Options, open_build


@pytest.fixture
def render(site):
    """Builds one lesson, and returns its body as HTML and as a tree, with its diagnostics."""

    def render(text, lang="en", key="markdown", **fields):
        site.write(f"courses/c/{lang}/a.json", {"title": "Title", key: text} | fields)
        problems = site.problems()
        body = site.page(f"{lang}/a").select_one("[data-lesson-body]")
        return SimpleNamespace(
            body=body, html=body.decode_contents().strip(), codes=[item.code for item in problems]
        )

    return render


def all_html(lesson):
    """Its body, with each component's fragments where the component stands."""

    def spelt(component):
        parts = "".join(map(spelt, component.parts))
        return f"<div{component.attributes}>{component.title} {component.body} {parts}</div>"

    html = lesson.body
    while re.search("\0c\\d+\0", html):
        html = re.sub("\0c(\\d+)\0", lambda found: spelt(lesson.components[int(found[1])]), html)
    return html


@pytest.fixture
def compile_many(site):
    """Compiles many bodies in one build, and returns each lesson with its body's tree and its diagnostics."""

    def compile_many(texts, lang="en", key="markdown"):
        for index, text in enumerate(texts):
            site.write(f"courses/c/{lang}/l{index}.json", {"title": "Title", key: text})
        with open_build(site.root, Options(use_cache=False)) as build:
            units = build.catalogue.versions["c"]
            summaries = [units[f"l{index}"].by_lang[lang] for index in range(len(texts))]
            lessons = [decode_unit(build.cache.get(summary.blob)) for summary in summaries]
        return [
            SimpleNamespace(
                lesson=lesson,
                body=BeautifulSoup(all_html(lesson), "html.parser"),
                html=all_html(lesson),
                problems=summary.diagnostics,
            )
            for lesson, summary in zip(lessons, summaries, strict=True)
        ]

    return compile_many
