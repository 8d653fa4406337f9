from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from msgspec import msgpack

from coursegen.model.lesson import Lesson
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


@pytest.fixture
def compile_many(site):
    """Compiles many bodies in one build, and returns each lesson with its body's tree and its diagnostics."""

    def compile_many(texts, lang="en", key="markdown"):
        for index, text in enumerate(texts):
            site.write(f"courses/c/{lang}/l{index}.json", {"title": "Title", key: text})
        with open_build(site.root, Options(use_cache=False)) as build:
            summaries = [
                build.catalogue.versions["c"][f"l{index}"][lang] for index in range(len(texts))
            ]
            lessons = [
                msgpack.decode(build.cache.get(summary.blob), type=Lesson) for summary in summaries
            ]
        return [
            SimpleNamespace(
                lesson=lesson,
                body=BeautifulSoup(lesson.body, "html.parser"),
                problems=summary.diagnostics,
            )
            for lesson, summary in zip(lessons, summaries, strict=True)
        ]

    return compile_many
