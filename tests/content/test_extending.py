"""A kind of question and a directive are added by copying in the files of trial/, with no edit."""

import json
import os
import shutil
from pathlib import Path

import pytest
from babel.messages.pofile import read_po, write_po
from harness import REPOSITORY, SiteFolder
from playwright.sync_api import expect

TRIAL = Path(__file__).with_name("trial")
BODY = ":::quote A *proverb*\nSlow and steady.\n:::"
QUESTION = {"q": "Which hold?", "claims": ["Ice floats", "Ice sinks"], "truths": [True, False]}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """A site that the extended product has translated through a PO file, and built."""
    product = tmp_path_factory.mktemp("product")
    for name in ("coursegen", "themes"):
        shutil.copytree(REPOSITORY / name, product / name)
    added = [path.relative_to(TRIAL) for path in TRIAL.rglob("*.*") if path.suffix != ".pyc"]
    assert len(added) == 5
    assert not any((product / path).exists() for path in added)
    shutil.copytree(TRIAL, product, dirs_exist_ok=True)

    site = SiteFolder(tmp_path_factory.mktemp("site"))

    def succeed(*arguments):
        done = site.run(*arguments, env=os.environ | {"PYTHONPATH": str(product)})
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    site.succeed = succeed
    site.lesson("en/a.md", BODY, quiz=[QUESTION])
    succeed("i18n", "export", "--lang", "bg", "-o", "bg.po")
    with open(site.root / "bg.po", "rb") as file:
        site.catalogue = read_po(file)
    for message in site.catalogue:
        if message.id:
            message.string = f"БГ {message.id}"
    with open(site.root / "bg.po", "wb") as file:
        write_po(file, site.catalogue)
    succeed("i18n", "import", "bg.po")
    succeed("build", "--strict")
    return site


def test_their_words_are_messages_and_the_answer_is_inherited(school):
    assert {message.id for message in school.catalogue if message.id} == {
        "Title",
        "A *proverb*",
        "Slow and steady.",
        "Which hold?",
        "Ice floats",
        "Ice sinks",
    }
    assert "truths" not in (school.root / "courses/c/bg/a.md").read_text("utf-8")
    boxes = school.page("bg/a").select("[data-question] label")
    assert {box.text.strip(): box.input["data-truth"] for box in boxes} == {
        "БГ Ice floats": "true",
        "БГ Ice sinks": "false",
    }


def test_they_reach_print(school):
    book = school.page("bg/-/print")
    assert book.select_one(".quote figcaption").text == "БГ A proverb"
    assert [item.text for item in book.select(".book-choices li")] == [
        "БГ Ice floats",
        "БГ Ice sinks",
    ]
    assert [item.text for item in book.select(".book-answers .key")] == ["БГ Ice floats"]


def test_they_reach_hashes_drafts_and_schemas(school):
    school.lesson(
        "en/a.md", BODY.replace("proverb", "saying"), quiz=[QUESTION | {"truths": [False, True]}]
    )
    statuses = json.loads(school.succeed("i18n", "status", "--format", "json", "--lang", "bg"))
    assert [change["part"] for change in statuses[0]["changes"]] == ["section:", "question:1"]

    school.succeed("new", "translation", "c/a", "--lang", "fr")
    draft = (school.root / "courses/c/fr/a.md").read_text("utf-8")
    assert "Ice sinks" in draft
    assert "truths" not in draft

    school.succeed("export", "schemas")
    schema = json.loads((school.root / "schemas/lesson.json").read_text("utf-8"))
    assert (
        "answer" in schema["definitions"]["QuestionRecord"]["properties"]["truths"]["description"]
    )


def test_the_question_is_graded_in_the_page(school, page, host):
    page.goto(f"{host(school.output)}bg/c/a/")
    question = page.locator("[data-question]")
    question.locator("[data-action=check]").click()
    expect(question).to_have_attribute("data-state", "incorrect")
    question.get_by_label("БГ Ice floats").check()
    question.locator("[data-action=check]").click()
    expect(question).to_have_attribute("data-state", "correct")
    assert page.errors == []
