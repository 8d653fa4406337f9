"""Changes data in a YAML text, and leaves its comments and the rest of its spelling alone."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from coursegen.load.yaml_data import YamlReader
from coursegen.model.document import Document, Unreadable

_Edit = tuple[int, int, str]


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if "\n" in text else None
    ),
)


def dump_yaml(data: Any, *, flow: bool = False) -> str:
    return yaml.dump(
        data,
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        width=10**9,
        default_flow_style=flow,
    )


def edited_yaml(text: str, before: Any, after: Any) -> str:
    """`before` is what `text` holds. What edits cannot express, as with aliases, is written out afresh."""
    if before == after:
        return text
    with suppress(yaml.YAMLError, Unreadable, LookupError):
        if root := yaml.compose(text, Loader=yaml.BaseLoader):
            edited = text
            for start, end, replacement in reversed(list(_edits(text, root, before, after))):
                edited = edited[:start] + replacement + edited[end:]
            if _read(edited) == _read(dump_yaml(after)):
                return edited
    return dump_yaml(after)


def _read(text: str) -> Any:
    return YamlReader(text, Document(""), typed=True).read()


def _edits(text: str, node: Any, before: Any, after: Any) -> Iterator[_Edit]:
    """In the order of the text."""
    if before == after:
        return
    indent = "\n" + " " * node.start_mark.column
    if _is_block(node) and isinstance(before, dict) and isinstance(after, dict):
        for key, value in node.value:
            name = key.value
            if name not in after:
                start = len(text[: key.start_mark.index].rstrip(" ").removesuffix("\n"))
                yield start, _line_end(text, value), ""
            elif (
                _is_block(value)
                and type(before[name]) is type(after[name])
                and _is_grown(before[name], after[name])
            ):
                yield from _edits(text, value, before[name], after[name])
            elif before[name] != after[name]:
                is_flow = (
                    getattr(value, "flow_style", False)
                    and before[name]
                    and isinstance(after[name], dict | list)
                )
                start = value.start_mark.index if is_flow else key.start_mark.index
                spelt = (
                    dump_yaml(after[name], flow=True) if is_flow else dump_yaml({name: after[name]})
                )
                yield start, _end(text, value), _indented(spelt, indent)
        if added := {name: value for name, value in after.items() if name not in before}:
            yield *(_line_end(text, node),) * 2, indent + _indented(dump_yaml(added), indent)
    elif _is_block(node) and isinstance(before, list) and _is_grown(before, after):
        for item, old, new in zip(node.value, before, after, strict=False):
            yield from _edits(text, item, old, new)
        if extra := after[len(before) :]:
            yield *(_line_end(text, node),) * 2, indent + _indented(dump_yaml(extra), indent)
    else:
        spelt = dump_yaml(after, flow=bool(getattr(node, "flow_style", False))).removesuffix(
            "...\n"
        )
        yield node.start_mark.index, _end(text, node), _indented(spelt, indent)


def _is_block(node: Any) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def _is_grown(before: Any, after: Any) -> bool:
    return isinstance(after, dict) or (isinstance(after, list) and len(after) >= len(before))


def _end(text: str, node: Any) -> int:
    """A block's own end mark lies past the comments that follow it."""
    while _is_block(node):
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return max(len(text[: node.end_mark.index].rstrip()), int(node.start_mark.index))


def _line_end(text: str, node: Any) -> int:
    end = text.find("\n", _end(text, node))
    return len(text) if end < 0 else end


def _indented(spelt: str, indent: str) -> str:
    return spelt.removesuffix("\n").replace("\n", indent)
