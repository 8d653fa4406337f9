"""Writes a lesson's record as an author would."""

from typing import Any

from coursegen.translation.yaml_edit import dump_yaml


def lesson_file(stem: str, record: dict[str, Any]) -> dict[str, str]:
    """A lesson's text, by its path: Markdown with front matter, or YAML for any other body."""
    if "markdown" not in record:
        return {f"{stem}.yaml": dump_yaml(record)}
    front = dump_yaml({key: value for key, value in record.items() if key != "markdown"})
    body = record["markdown"].lstrip("\n")
    return {f"{stem}.md": f"---\n{front}---\n\n{body}"}
