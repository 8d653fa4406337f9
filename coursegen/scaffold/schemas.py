"""JSON Schemas for the files that authors write, made from the loader's own types."""

import json
from pathlib import Path
from typing import Any

import msgspec

from coursegen.content.unit import KINDS
from coursegen.model.fields import Declared, fields_of, record_within
from coursegen.model.records import CourseRecord, SiteRecord
from coursegen.publish.single_file import refuse_unless_ours, write_file

FOLDER = "schemas"
_SHAPES: dict[str, Any] = {
    "site": SiteRecord,
    "course": CourseRecord,
    **{name: kind.shape for name, kind in KINDS.items()},
}
# What an editor tells a translator who points at a key.
_ROLES = {
    "words": "Words: each translation has its own.",
    "answer": "An answer: translations inherit it.",
    "code": "Code: translations inherit it.",
}


def schema_files() -> dict[str, str]:
    return {
        f"{name}.json": json.dumps(_schema(name, shape), indent=2) + "\n"
        for name, shape in _SHAPES.items()
    }


def write_schemas(folder: Path) -> None:
    """Replaces earlier schemas, and no other file."""
    files = {folder / name: text for name, text in schema_files().items()}
    for path in files:
        refuse_unless_ours(path, lambda existing: b'"title": "coursegen ' in existing.read_bytes())
    for path, text in files.items():
        write_file(path, text.encode())


def schema_comment(name: str, depth: int) -> str:
    """A first line that points an editor to a schema, for a YAML file `depth` folders down."""
    return f"# yaml-language-server: $schema={'../' * depth}{FOLDER}/{name}.json\n"


def _schema(name: str, shape: Any) -> dict[str, Any]:
    # Draft 7 is the newest that the editors' YAML and JSON language servers both support in full.
    (root,), definitions = msgspec.json.schema_components(
        [shape], ref_template="#/definitions/{name}"
    )
    _describe_fields(shape, definitions)
    if "$ref" in root:
        root = definitions.pop(shape.__name__)
        root["properties"]["$schema"] = {"type": "string"}
        # A lesson's other keys reach the theme.
        root["additionalProperties"] = shape.is_page
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **root,
        "definitions": definitions,
    }
    return dict(_accepting_scalars(schema), title=f"coursegen {name}")


def _describe_fields(annotation: Any, definitions: dict[str, Any]) -> None:
    """Says what each field holds, in the definitions of a type's records."""
    record = record_within(annotation)
    if record is None:
        return
    properties = definitions[record.__name__]["properties"]
    for key, field in fields_of(record).items():
        if description := _description(field.declared):
            properties[key]["description"] = description
        if record_within(field.annotation) is not record:
            _describe_fields(field.annotation, definitions)


def _description(declared: Declared) -> str | None:
    if declared.is_translated:
        return _ROLES["words"]
    return _ROLES.get(declared.role)


def _accepting_scalars(node: Any) -> Any:
    """Where text is meant, the loader keeps `0.10` or `true` as typed, so an editor must too."""
    if isinstance(node, list):
        return [_accepting_scalars(item) for item in node]
    if not isinstance(node, dict):
        return node
    if node.get("type") == "string":
        return node | {"type": ["string", "number", "boolean"]}
    return {key: _accepting_scalars(value) for key, value in node.items()}
