"""Changes data in a YAML text, and leaves its comments and the rest of its spelling alone."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from coursegen.load.yaml_data import YamlReader
from coursegen.model.document import Document, Unreadable
from coursegen.translation.segmenting.segments import Edit


class _Dumper(yaml.SafeDumper):
    """Writes YAML as an author would: with no aliases, and with lists indented."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    style = "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)


def dump_yaml(data: Any, *, flow: bool = False) -> str:
    """Keys stay in their order, and no line is wrapped. `flow` asks for brackets and braces."""
    return yaml.dump(
        data,
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        width=10**9,
        default_flow_style=flow,
    )


def edited_yaml(text: str, before: Any, after: Any) -> str:
    """`text`, which holds `before`, changed to hold `after`.

    What edits cannot express, as with aliases, is written out afresh.
    """
    if before == after:
        return text
    afresh = dump_yaml(after)
    with suppress(yaml.YAMLError, Unreadable, LookupError):
        root = yaml.compose(text, Loader=yaml.BaseLoader)
        if root:
            edited = text
            for edit in reversed(list(_edits(text, root, before, after))):
                edited = edited[: edit.start] + edit.text + edited[edit.end :]
            if _read(edited) == _read(afresh):
                return edited
    return afresh


def _read(text: str) -> Any:
    return YamlReader(text, Document(""), typed=True).read()


def _edits(text: str, node: Any, before: Any, after: Any) -> Iterator[Edit]:
    """In the order of the text."""
    if before == after:
        return
    if _is_block(node) and isinstance(before, dict) and isinstance(after, dict):
        yield from _map_edits(text, node, before, after)
    elif _is_block(node) and isinstance(before, list) and _is_editable(before, after):
        for item, old, new in zip(node.value, before, after, strict=False):
            yield from _edits(text, item, old, new)
        added = after[len(before) :]
        if added:
            yield _addition(text, node, added)
    else:
        spelt = dump_yaml(after, flow=_is_flow(node)).removesuffix("...\n")
        yield Edit(node.start_mark.index, _end(text, node), _indented(spelt, node))


def _map_edits(
    text: str, node: Any, before: dict[str, Any], after: dict[str, Any]
) -> Iterator[Edit]:
    for key, value in node.value:
        name = key.value
        if name not in after:
            preceding = text[: key.start_mark.index].rstrip(" ").removesuffix("\n")
            yield Edit(len(preceding), _line_end(text, value), "")
            continue
        old = before[name]
        new = after[name]
        if old == new:
            continue
        if _is_block(value) and type(old) is type(new) and _is_editable(old, new):
            yield from _edits(text, value, old, new)
        elif _is_flow(value) and old and isinstance(new, dict | list):
            spelt = dump_yaml(new, flow=True)
            yield Edit(value.start_mark.index, _end(text, value), _indented(spelt, node))
        else:
            spelt = dump_yaml({name: new})
            yield Edit(key.start_mark.index, _end(text, value), _indented(spelt, node))
    added = {name: value for name, value in after.items() if name not in before}
    if added:
        yield _addition(text, node, added)


def _addition(text: str, block: Any, added: Any) -> Edit:
    """Puts further keys or items at the end of a block."""
    end = _line_end(text, block)
    return Edit(end, end, _indented("\n" + dump_yaml(added), block))


def _is_flow(node: Any) -> bool:
    return isinstance(node, yaml.CollectionNode) and bool(node.flow_style)


def _is_block(node: Any) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def _is_editable(before: Any, after: Any) -> bool:
    """A map can lose keys in place, but a list that has shrunk is written afresh."""
    return isinstance(after, dict) or (isinstance(after, list) and len(after) >= len(before))


def _end(text: str, node: Any) -> int:
    """Where a node's last value ends. A block's own end lies past the comments that follow it."""
    while _is_block(node):
        if isinstance(node, yaml.MappingNode):
            _, node = node.value[-1]
        else:
            node = node.value[-1]
    end = len(text[: node.end_mark.index].rstrip())
    return max(end, int(node.start_mark.index))


def _line_end(text: str, node: Any) -> int:
    end = text.find("\n", _end(text, node))
    if end < 0:
        return len(text)
    return end


def _indented(spelt: str, node: Any) -> str:
    """With its further lines at the column where `node` starts."""
    indent = " " * node.start_mark.column
    return spelt.removesuffix("\n").replace("\n", "\n" + indent)
