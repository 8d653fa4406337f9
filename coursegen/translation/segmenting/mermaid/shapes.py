"""The labels of flowcharts and mind maps, whose nodes have their words in brackets."""

import re
from collections.abc import Iterator

from coursegen.translation.segmenting.mermaid.labels import (
    NO_LABELS,
    QUOTED,
    Label,
    Line,
    by_patterns,
)

_NAME = r"\w++(?>(?:[.-]\w++)*)"
_SHAPE = (
    r'(?:\(\(\(|\(\(|\(\[|\[\[|\[\(|\[[/\\](?="|[^\]]*[/\\]\])|\{\{|\)\)|[\[({>)])'
    r' *+(?P<shaped>"[^"]*"|[^\[\](){}"]+?) *+(?:[/\\]?[\])}]+|\(+)'
)
_PART = re.compile(
    rf'(?P<name>{_NAME})(?: ?{_SHAPE}|(?P<data>@(?:\{{(?>(?:"[^"]*"|[^}}])*)\}}?)?))?'
    r'|\| *+(?P<piped>"[^"]*"|[^|]+?) *+\|'
    r"|[xo<]?(?:--|==|-\.)(?![-=.>]|[xo]\b) *+"
    r'(?P<within>"[^"]*"|.+?) *+(?:--+[->xo]|==+[=>xo]|\.+-[>xo]?)'
    r"|[-=.~]{2,}[>xo]?|:::[\w-]+"
)
_ARROW_TAIL = re.compile(r"(?<= )[xo](?=--|==|-\.)")
_DATA_LABEL = re.compile(r'\blabel: *("[^"]*")')
_NOT_A_CHAIN = re.compile(rf"{_NAME}: .*|{NO_LABELS}|class\s.*|end;?|acc(?:Title|Descr)\b.*")
_SUBGRAPH = re.compile(
    rf"subgraph +(?:(?P<name>{_NAME})(?: *\[ *(?P<shaped>.+?) *\])?|(?P<piped>.+))"
)


def flowchart_labels(lines: list[Line]) -> Iterator[Label]:
    """A node that has no label anywhere shows its name, which is offered where it first stands."""
    parts = [(line, part) for line in lines for part in _parts(line)]
    done = {part["name"] for _, part in parts if part.lastgroup != "name"}
    # A label given to a subgraph's name anywhere else would make a node of it.
    subgraphs = {part["name"] for _, part in parts if part.re is _SUBGRAPH}
    for line, part in parts:
        name = part["name"]
        if part.lastgroup in ("shaped", "piped", "within"):
            yield line.label(part, part.lastgroup, QUOTED)
        elif part.lastgroup == "data":
            for label in _DATA_LABEL.finditer(line.text, *part.span("data")):
                yield line.label(label, 1)
        elif name and name not in done and (name in subgraphs) == (part.re is _SUBGRAPH):
            done.add(name)
            yield line.name(name, part.end("name"), f"[{QUOTED}]")


def _parts(line: Line) -> list[re.Match[str]]:
    if subgraph := _SUBGRAPH.fullmatch(line.text):
        return [subgraph]
    if _NOT_A_CHAIN.fullmatch(line.text):
        return []
    # The `o` of `A o--o B` is no node.
    return list(_PART.finditer(_ARROW_TAIL.sub(" ", line.text)))


def mindmap_labels(lines: list[Line]) -> Iterator[Label]:
    """A node is a line: bare words, or a shape as in a flowchart."""
    for line in lines:
        if shaped := re.fullmatch(rf"[^\[\](){{}}]*?{_SHAPE}", line.text):
            yield line.label(shaped, "shaped", QUOTED)
        else:
            yield from by_patterns([line], r"::.*|acc(?:Title|Descr)\b.*", r"(.+)")
