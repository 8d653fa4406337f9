import json
import re

import pytest
import yaml
from harness import REPOSITORY
from jsonschema import Draft7Validator

from coursegen.scaffold.schemas import schema_files

VALIDATORS = {
    name.removesuffix(".json"): Draft7Validator(json.loads(text))
    for name, text in schema_files().items()
}


def test_the_example_site_is_valid():
    for validator in VALIDATORS.values():
        Draft7Validator.check_schema(validator.schema)
    paths = [
        REPOSITORY / "coursegen.yaml",
        *REPOSITORY.glob("courses/*/*.yaml"),
        *REPOSITORY.glob("courses/*/??/*.*"),
    ]
    assert len(paths) > 40
    for path in paths:
        name = {"coursegen": "site", "course": "course"}.get(path.stem, "lesson")
        name = path.stem[1:] if path.stem.startswith("_") else name
        VALIDATORS[name].validate(next(yaml.safe_load_all(path.read_text("utf-8"))))


@pytest.mark.parametrize(
    ("name", "text", "is_valid"),
    [
        (
            "lesson",
            "{title: 1984, colour: red, quiz: [{q: true, options: [0.1, {text: 2}]}]}",
            True,
        ),
        ("lesson", "{kind: chapter}", False),
        ("lesson", "{quiz: [{answer: first}]}", False),
        ("lesson", "{exercise: {promt: Hello}}", False),
        ("site", "{$schema: x, languages: [en, {code: ar, dir: rtl}]}", True),
        ("site", "{baseURL: x}", False),
        ("course", "{passMark: high}", False),
        ("glossary", "[{id: a}]", False),
    ],
)
def test_schemas_agree_with_the_loader(name, text, is_valid):
    assert VALIDATORS[name].is_valid(yaml.safe_load(text)) is is_valid


def test_a_new_site_points_editors_at_its_schemas(empty, command):
    command("init", "--ci", "none")
    command("new", "course", "second")
    for path in [empty.root / "coursegen.yaml", *empty.root.glob("courses/*/course.yaml")]:
        text = path.read_text("utf-8")
        schema = path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
        Draft7Validator(json.loads(schema.read_text())).validate(yaml.safe_load(text))
    settings = json.loads((empty.root / ".vscode/settings.json").read_text())
    named = {*settings["yaml.schemas"], *(item["url"] for item in settings["json.schemas"])}
    assert {empty.root / name for name in named} == set((empty.root / "schemas").iterdir())


def test_schemas_can_be_refreshed_but_replace_no_other_file(empty, command):
    assert command("export", "schemas")[0] == 0
    empty.write("schemas/site.json", {"title": "coursegen site"})
    assert command("export", "schemas")[0] == 0
    assert (empty.root / "schemas/site.json").read_text() == schema_files()["site.json"]
    mine = empty.write("schemas/course.json", "mine")
    assert (command("export", "schemas")[0], mine.read_text()) == (2, "mine")
