"""The options of Docusaurus's code blocks, and the comments that mark their lines."""

import re

from coursegen.importing import report
from coursegen.importing.markdown.blocks import Fence
from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.spelling import fenced, line_ranges
from coursegen.markup.options import parse_options

_INFO = re.compile(r"(?:(?P<language>[\w+#.-]+)(?![\w=]))?(?P<options>.*)")
_RANGES = re.compile(r"\{([\d\s,-]+)\}")
_MAGIC = re.compile(
    r"\s*(?://|#|--|%|;|/\*|\{/\*|<!--)\s*highlight-(?P<what>next-line|start|end)[\s*/}>-]*$"
)


def listing(fence: Fence, losses: report.Report) -> list[Line]:
    info = _INFO.match(fence.info)
    assert info
    typed = parse_options(_RANGES.sub("", info["options"]))
    options = {}
    if title := typed.pop("title", ""):
        options["title"] = title
    if "showLineNumbers" in typed:
        options["numbers"] = typed.pop("showLineNumbers")
    code, marked = _without_magic_comments(fence.code)
    ranges = [re.sub(r"\s", "", typed) for typed in _RANGES.findall(info["options"])]
    if highlight := ",".join(filter(None, [*ranges, line_ranges(marked)])):
        options["highlight"] = highlight
    if typed:
        losses.add(report.CODE_OPTION, fence.line, " ".join(typed))
    return fenced(fence.line, info["language"] or "", options, code)


def _without_magic_comments(lines: list[Line]) -> tuple[list[Line], list[int]]:
    """And the numbers of the lines that they mark."""
    code = []
    marked = []
    state = "end"
    for line in lines:
        if magic := _MAGIC.match(line.text):
            state = magic["what"]
            continue
        code.append(line)
        if state != "end":
            marked.append(len(code))
        if state == "next-line":
            state = "end"
    return code, marked
