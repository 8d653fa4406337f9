"""A list of exercises is inherited, hashed, exported and drafted by id."""

import json

import pytest

from coursegen.cli import main


def program(name):
    checks = {"checks": [{"id": "x", "test": "x == 1"}], "checkLabels": {"x": f"{name} label"}}
    return {"kind": "python", "prompt": f"{name} prompt", "solution": f"x = 1 # {name}"} | checks


def listed(*names):
    return [{"id": name} | program(name) for name in names]


def prompts(site):
    assert site.problems() == []
    boxes = site.page("bg/a").select("[data-exercise]")
    return {box["data-exercise"]: box.select_one(".prose").text for box in boxes}


def translate(i18n):
    offered = i18n.export("bg")
    i18n.fill(lambda item: (item.fuzzy or not item.string) and f"БГ {item.id}")
    i18n.succeed("import", "work.po")
    return offered


def test_a_translation_names_some_in_any_order(site):
    site.lesson("en/a.md", exercise=listed("one", "two", "three"))
    site.lesson("bg/a.md", exercise=[{"id": "three", "prompt": "3"}, {"id": "one", "prompt": "1"}])
    assert list(prompts(site).items()) == [("one", "1"), ("two", "two prompt"), ("three", "3")]
    assert "# three" in site.page("bg/a").select_one("[data-exercise=three] [data-solution]").text


def test_each_is_tracked_and_exported_by_itself(i18n):
    i18n.site.lesson("en/a.md", "Text.\n\n:::exercise two", exercise=listed("one", "two"))
    assert "two" not in translate(i18n)
    assert "c/a exercise.two.prompt" in {message.context for message in i18n.catalogue()}
    assert i18n.states()["bg/a"] == "current"
    assert prompts(i18n.site) == {"two": "БГ two prompt", "one": "БГ one prompt"}

    i18n.edit("en/a.md", "one prompt", "first prompt")
    assert i18n.states()["bg/a"] == [("exercise:one", "changed")]
    assert [text for text, (_, is_fuzzy) in translate(i18n).items() if is_fuzzy] == ["first prompt"]

    i18n.site.lesson("en/a.md", "Text.\n\n:::exercise two", exercise=listed("two"))
    translate(i18n)
    assert prompts(i18n.site) == {"two": "БГ two prompt"}
    assert i18n.states()["bg/a"] == "current"


def test_a_lone_exercise_keeps_its_translation_when_it_joins_a_list(i18n):
    i18n.site.lesson("en/a.md", exercise=program("one"))
    translate(i18n)
    i18n.site.lesson("en/a.md", exercise=listed("one", "two"))
    assert i18n.states()["bg/a"] == [("exercise:two", "added")]
    assert prompts(i18n.site) == {"one": "БГ one prompt", "two": "two prompt"}
    assert translate(i18n)["one prompt"] == ("БГ one prompt", False)
    assert prompts(i18n.site) == {"one": "БГ one prompt", "two": "БГ two prompt"}
    assert i18n.states()["bg/a"] == "current"


@pytest.mark.parametrize("source", [program("one"), listed("one", "two")])
def test_a_translation_with_no_id_never_goes_to_another_exercise(i18n, source):
    i18n.site.lesson("en/a.md", exercise=source)
    i18n.site.lesson("bg/a.md", exercise={"prompt": "Едно"})
    i18n.site.accept()
    i18n.site.lesson("en/a.md", exercise=listed("two", "one"))
    [fault] = i18n.site.problems()
    assert (fault.path, fault.severity) == ("courses/c/bg/a.md", "error")
    assert "id: one" in fault.hint
    i18n.site.lesson("bg/a.md", exercise={"id": "one", "prompt": "Едно"})
    assert prompts(i18n.site) == {"two": "two prompt", "one": "Едно"}


@pytest.mark.parametrize("history", ["untracked", "edited", "unchanged"])
def test_no_build_or_import_guesses_which_exercise_has_no_id(i18n, history):
    i18n.site.lesson("en/a.md", exercise=program("one"))
    i18n.site.lesson("bg/a.md", exercise={"prompt": "Едно"})
    if history != "untracked":
        i18n.site.accept()
    i18n.site.lesson("en/a.md", exercise=listed("two", "one"))
    if history != "unchanged":
        i18n.edit("en/a.md", "one label", "first label")
        assert "translation-mismatch" in [item.code for item in i18n.site.problems()]
        assert "Едно" not in i18n.site.page("bg/a").text

    before = i18n.read("bg/a.md")
    i18n.export("bg")
    i18n.fill(lambda item: f"БГ {item.id}")
    assert main(["i18n", "import", "work.po"]) == 1
    assert i18n.read("bg/a.md") == before


def test_a_draft_has_the_ids_and_words_of_each(i18n):
    i18n.site.lesson("en/a.md", exercise=listed("one", "two"))
    assert main(["new", "translation", "c/a", "--lang", "bg"]) == 0
    draft = i18n.read("bg/a.md")
    assert "id: two" in draft and "two label" in draft and "x = 1" not in draft
    i18n.edit("bg/a.md", "draft: true\n", "")
    i18n.edit("bg/a.md", "two prompt", "Две")
    assert prompts(i18n.site) == {"one": "one prompt", "two": "Две"}


def test_check_run_proves_each(i18n, capsys):
    broken = {"id": "two"} | program("two") | {"solution": "x = 2"}
    source = json.dumps({"title": "A", "exercise": [*listed("one"), broken]}, indent=1)
    i18n.site.write("courses/c/en/a.json", source)
    assert main(["check", "--run", "--format", "json"]) == 1
    found = [item for item in json.loads(capsys.readouterr().out) if item["severity"] == "error"]
    line = source[: source.index("x = 2")].count("\n") + 1
    assert [(item["code"], item["line"]) for item in found] == [("solution-fails", line)]
