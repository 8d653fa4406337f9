"""The macros plugin's Jinja. None is run: a plain variable is filled in, and the rest set aside."""

import re
from typing import Any

from coursegen.importing import report
from coursegen.importing.leftovers import setting_aside
from coursegen.importing.markdown.blocks import BlockRule
from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.markdown.spelling import set_aside
from coursegen.importing.source import as_map

_EDGE = re.compile(r"\{%[-+]?\s*(end)?(?:for|if|macro|block|call|filter|with)\b")
_RAW = r"\{%-?\s*(?:end)?raw\s*-?%\}"


def block_rules(losses: report.Report) -> list[BlockRule]:
    return [
        BlockRule(re.compile(rf"{_RAW}\s*$"), lambda _block: []),
        setting_aside(losses, report.GENERATED, r"\{%", _to_matching_end),
        setting_aside(losses, report.GENERATED, r"\{\{\s*[\w.]+\(.*\}\}\s*$"),
    ]


def _to_matching_end(opening: re.Match[str], following: list[str]) -> int:
    depth = 0
    is_in_tag = False
    for count, text in enumerate([opening.string, *following]):
        depth += sum(-1 if edge[1] else 1 for edge in _EDGE.finditer(text))
        if marks := re.findall(r"\{%|%\}", text):
            is_in_tag = marks[-1] == "{%"
        if depth <= 0 and not is_in_tag:
            return count
    return 0


def prose_rules(losses: report.Report, variables: dict[str, Any]) -> list[ProseRule]:
    def fill(match: re.Match[str], at: Line) -> str:
        value: Any = variables
        for name in match[0].strip("{} ").split("."):
            value = as_map(value).get(name)
        if isinstance(value, str | int):
            return str(value)
        losses.add(report.GENERATED, at, match[0])
        return set_aside(match[0])

    return [ProseRule(_RAW, lambda _match, _at: ""), ProseRule(r"\{\{.+?\}\}|\{%.+?%\}", fill)]
