"""Finds the labels in a Mermaid diagram. All else in it is frame, which no message can change.

It does not ask the library that draws diagrams, so that a PO file is the same without that.
"""

import re
from collections.abc import Callable, Iterator

from coursegen.translation.segmenting.mermaid.labels import (
    NO_LABELS,
    QUOTED,
    Label,
    Line,
    by_patterns,
)
from coursegen.translation.segmenting.mermaid.names import sequence_labels, state_labels
from coursegen.translation.segmenting.mermaid.shapes import flowchart_labels, mindmap_labels

# Longer lines are left alone, which bounds the time that the patterns can take.
_LINE = re.compile(r"^[ \t]*+(?!%%)(\S(?:.{0,998}\S)?)[ \t]*+$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n.*?\n[ \t]*---[ \t]*\n", re.DOTALL)
_DESCRIPTION_BLOCK = re.compile(r"accDescr *\{[^}]*+\}?")
_DESCRIPTION = r"acc(?:Title|Descr) *: *(.+)"
_HEADINGS = r"(?:title|section) +(.+)"
_RELATION = r"[^:]+(?:--|\.\.)[^:]+: *(.+)"
_TIMELINE_ENTRY = re.compile(r"(?:^|: +)((?:[^:]|:(?! ))+?) *(?=: |$)")


def mermaid_labels(code: str) -> list[Label]:
    """In an order that is the same for a diagram and its translations."""
    front = _FRONT_MATTER.match(code)
    body_start = front.end() if front else 0
    code = _DESCRIPTION_BLOCK.sub(lambda block: re.sub(".", " ", block[0]), code)
    lines = [Line(line.start(1), line[1]) for line in _LINE.finditer(code)]
    settings = [line for line in lines if line.start < body_start]
    body = lines[len(settings) :]
    kind = body and re.match(r"[A-Za-z]+", body[0].text)
    if not kind or kind[0] not in _READERS:
        return []
    statements = [line for line in body[1:] if not re.fullmatch(_DESCRIPTION, line.text)]
    return [
        *by_patterns(settings, r"title: +(.+)", spelling=QUOTED),
        *by_patterns(body, _DESCRIPTION, r"pie +(?:showData +)?title +(.+)"),
        *_READERS[kind[0]](statements),
    ]


def _class_labels(lines: list[Line]) -> Iterator[Label]:
    """A class's name and members are code."""
    note = r'note +(?:for +\S+ +)?("[^"]+")'
    return by_patterns(lines, NO_LABELS, note, r'class +\S+?\[("[^"]+")\].*', _RELATION)


def _task_labels(lines: list[Line]) -> Iterator[Label]:
    settings = r"(?:dateFormat|axisFormat|todayMarker|click)\s.*"
    return by_patterns(lines, _HEADINGS, settings, r"([^:]+?) *:.*")


def _timeline_labels(lines: list[Line]) -> Iterator[Label]:
    for line in lines:
        if heading := re.fullmatch(_HEADINGS, line.text):
            yield line.label(heading, 1)
        else:
            yield from (line.label(entry, 1) for entry in _TIMELINE_ENTRY.finditer(line.text))


_READERS: dict[str, Callable[[list[Line]], Iterator[Label]]] = {
    "flowchart": flowchart_labels,
    "graph": flowchart_labels,
    "mindmap": mindmap_labels,
    "sequenceDiagram": sequence_labels,
    "stateDiagram": state_labels,
    "classDiagram": _class_labels,
    "erDiagram": lambda lines: by_patterns(lines, NO_LABELS, _RELATION, spelling=QUOTED),
    "pie": lambda lines: by_patterns(lines, _HEADINGS, r'("[^"]+") *:.*'),
    "gantt": _task_labels,
    "journey": _task_labels,
    "timeline": _timeline_labels,
}
