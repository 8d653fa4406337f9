"""The YAML at the top of a page."""

from typing import Any

import yaml

from coursegen.importing.markdown.lines import Line, text_of
from coursegen.importing.report import FRONT_MATTER, Report
from coursegen.importing.source import as_map, parse_yaml


def split_front_matter(lines: list[Line]) -> tuple[dict[str, Any], list[Line]]:
    """Its keys, and the body. What is not a YAML map stays in the body."""
    marks = [line.text.rstrip() for line in lines]
    end = next((at for at, mark in enumerate(marks) if at and mark in ("---", "...")), 0)
    if not end or marks[0] != "---":
        return {}, lines
    try:
        front = parse_yaml(text_of(lines[1:end]))
    except (yaml.YAMLError, RecursionError):
        return {}, lines
    if not isinstance(front, dict | None):
        return {}, lines
    return as_map(front), lines[end + 1 :]


def report_unused(losses: Report, front: dict[str, Any], lines: list[Line], *used: str) -> None:
    """Names each key but those that are `used`. `lines` are the whole file's."""
    for key in front.keys() - set(used):
        at = next((line for line in lines if line.text.startswith(f"{key}:")), lines[0])
        losses.add(FRONT_MATTER, at, f"{key}: {front[key]}")
