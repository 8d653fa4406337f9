"""Changes data in a YAML text, and leaves its comments and the rest of its spelling alone."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from coursegen.load.yaml_data import YamlReader
from coursegen.model.document import Document, Unreadable
from coursegen.translation.segmenting.segments import Splice, spliced

_PHRASE = re.compile(r"[^\W\d_][^:# ]*+ [^:#]*[^:# ]")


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
    with suppress(yaml.YAMLError, Unreadable, LookupError):
        root = yaml.compose(text, Loader=yaml.CBaseLoader)
        if root:
            edited = spliced(text, _edits(text, root, before, after))
            if _read(edited) == after:
                return edited
    return dump_yaml(after)


def _spelt(value: Any, *, flow: bool) -> str:
    if _is_bare(value):
        return str(value)  # PyYAML would write the same, slowly
    return dump_yaml(value, flow=flow).removesuffix("...\n")


def _is_bare(value: Any) -> bool:
    """Whether it is a phrase that needs no quotes in a block."""
    return isinstance(value, str) and value.isprintable() and bool(_PHRASE.fullmatch(value))


def _read(text: str) -> Any:
    return YamlReader(text, Document(""), typed=True).read()


def _edits(text: str, node: Any, before: Any, after: Any) -> Iterator[Splice]:
    """In the order of the text."""
    if before == after:
        return
    if _is_editable(node, before, after) and isinstance(after, dict):
        yield from _map_edits(text, node, before, after)
    elif _is_editable(node, before, after):
        yield _list_edit(text, node, before, after)
    else:
        spelt = _spelt(after, flow=_is_flow(node))
        yield Splice(node.start_mark.index, _end(text, node), _indented(spelt, node))


def _map_edits(
    text: str, node: Any, before: dict[str, Any], after: dict[str, Any]
) -> Iterator[Splice]:
    for key, value in node.value:
        name = key.value
        if name not in after:
            preceding = text[: key.start_mark.index].rstrip(" ").removesuffix("\n")
            yield Splice(len(preceding), _line_end(text, value, key.start_mark.column), "")
            continue
        old = before[name]
        new = after[name]
        if old == new:
            continue
        if _is_editable(value, old, new) or (old and isinstance(old, str) and _is_bare(new)):
            yield from _edits(text, value, old, new)
        elif _is_flow(value) and old and isinstance(new, dict | list):
            spelt = dump_yaml(new, flow=True)
            yield Splice(value.start_mark.index, _end(text, value), _indented(spelt, node))
        else:
            spelt = dump_yaml({name: new})
            yield Splice(key.start_mark.index, _end(text, value), _indented(spelt, node))
    added = {name: value for name, value in after.items() if name not in before}
    if added:
        end = _line_end(text, node, node.start_mark.column)
        yield Splice(end, end, _indented("\n" + dump_yaml(added), node))


def _list_edit(text: str, node: Any, before: list[Any], after: list[Any]) -> Splice:
    """An item takes the comments above it and within it to its new place."""
    column = node.start_mark.column
    first_line = node.start_mark.index - column
    ends = [_line_end(text, item, column) for item in node.value]
    starts = [_above_comments(text, first_line), *(end + 1 for end in ends)]
    items = []
    for new, old in zip(after, _former_indexes(before, after), strict=True):
        if old is None:
            items.append(" " * column + _indented(dump_yaml([new]), node))
        else:
            edits = _edits(text, node.value[old], before[old], new)
            items.append(spliced(text, edits, starts[old], ends[old]))
    return Splice(starts[0], ends[-1], "\n".join(items))


def _above_comments(text: str, line_start: int) -> int:
    """Where the lines of comments directly above a line start."""
    for line in reversed(text[:line_start].split("\n")[:-1]):
        if not line.lstrip(" \t").startswith("#"):
            break
        line_start -= len(line) + 1
    return line_start


def _former_indexes(before: list[Any], after: list[Any]) -> list[int | None]:
    """For each new item, the old one that has most in common with it."""
    old_values = [set(_values(item)) for item in before]
    likenesses = []
    for new, item in enumerate(after):
        values = set(_values(item))
        for old, others in enumerate(old_values):
            if values & others:
                likenesses.append((len(values ^ others), abs(new - old), new, old))
    former: dict[int, int] = {}
    for *_, new, old in sorted(likenesses):
        if new not in former and old not in former.values():
            former[new] = old
    unmatched = [new for new in range(len(after)) if new not in former]
    spare = [old for old in range(len(before)) if old not in former.values()]
    if len(spare) == len(unmatched):
        former.update(zip(unmatched, spare, strict=True))  # each is wholly reworded
    return [former.get(new) for new in range(len(after))]


def _values(data: Any) -> Iterator[str]:
    if isinstance(data, dict):
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from _values(item)
    elif isinstance(data, str):
        yield data


def _is_flow(node: Any) -> bool:
    return isinstance(node, yaml.CollectionNode) and bool(node.flow_style)


def _is_block(node: Any) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def _is_editable(node: Any, before: Any, after: Any) -> bool:
    """Whether a block can be changed key by key, or item by item."""
    return _is_block(node) and type(before) is type(after) and bool(after)


def _end(text: str, node: Any) -> int:
    """Where a node's last value ends. A block's own end lies past the comments that follow it."""
    while _is_block(node):
        if isinstance(node, yaml.MappingNode):
            _, node = node.value[-1]
        else:
            node = node.value[-1]
    end = len(text[: node.end_mark.index].rstrip())
    return max(end, int(node.start_mark.index))


def _line_end(text: str, node: Any, column: int) -> int:
    """Of a node's last line, or of the comments below it that are indented past `column`."""
    rest = re.compile(rf".*(?:\n {{{column + 1},}}#.*)*").match(text, _end(text, node))
    return rest.end() if rest else len(text)


def _indented(spelt: str, node: Any) -> str:
    """With its further lines at the column where `node` starts."""
    indent = " " * node.start_mark.column
    return spelt.removesuffix("\n").replace("\n", "\n" + indent)
