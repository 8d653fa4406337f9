"""Writes records as an author would: keys in order, text as text, and code in blocks."""

import sys
from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)


def yaml_text(record: dict[str, Any]) -> str:
    text = yaml.dump(record, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)
    return text.removesuffix("...\n") if text.endswith("\n...\n") else text


def lesson_file(stem: str, record: dict[str, Any]) -> tuple[str, str]:
    """A lesson's path and text: Markdown with front matter, or YAML if its body is not Markdown."""
    if "markdown" not in record:
        return f"{stem}.yaml", yaml_text(record)
    front = yaml_text({key: value for key, value in record.items() if key != "markdown"})
    body = record["markdown"].lstrip("\n")
    return f"{stem}.md", f"---\n{front}---\n\n{body}"
