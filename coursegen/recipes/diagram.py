"""A Mermaid diagram, drawn for pages in light and in dark."""

import json
import re
from typing import Any

from msgspec.structs import replace

from coursegen.assets.store import Product
from coursegen.markup.drawn import PREFIX, draw
from coursegen.markup.mermaid_entities import decoded
from coursegen.markup.svg_file import parse_svg
from coursegen.model.codes import Code
from coursegen.model.document import Unreadable
from coursegen.recipes.diagram_colours import DARK, LIGHT, in_both_schemes
from coursegen.recipes.timeline_lines import with_line_breaks

_ID = "d"
_INSTALL = 'Run: pip install "merman>=0.9.2,<0.10". Add that to requirements.txt too, for CI.'
_SYNTAX = "See https://mermaid.js.org/intro/. Put a label with brackets or signs in double quotes."
_SETTINGS = {
    "theme": "base",
    "look": "classic",
    "fontFamily": "inherit",
    "flowchart": {"nodeSpacing": 30, "rankSpacing": 36, "minNodeWidth": 0},
    "state": {"minNodeWidth": 0},
    "sequence": {"mirrorActors": False, "actorMargin": 24, "width": 110, "height": 46},
    "gantt": {"useWidth": 720},
}
# Labels are measured without the reader's font, and one that is wider must not be cut.
_STYLES = (
    f"#{PREFIX}{_ID} foreignObject{{overflow:visible}}"
    f"#{PREFIX}{_ID}{{font-size:15px!important}}"
    f"#{PREFIX}{_ID} .edgeLabel .label rect{{opacity:1!important}}"
)
# Labels are plain SVG text, except in the kinds where the library misplaces long ones.
_NEEDS_HTML_LABELS = re.compile(r"^[ \t]*(?:state|class|er)Diagram\b", re.MULTILINE).search
_CHOOSES_COLOURS = re.compile(
    r"^[ \t]*(?:style|classDef|linkStyle)\s.*\b(?:fill|color|stroke)\s*:|^[ \t]*(?:rect|box)\s"
    r"""|\btheme(?:Variables|CSS)?["']?\s*:""",
    re.MULTILINE,
).search
# Characters for private use, which stand for those of ASCII while a diagram is laid out.
_STAND_INS = {code: chr(0xF700 + max(code, ord(" "))) for code in range(127)}
_FROM_STAND_INS = {0xF700 + code: f"&#{code};" for code in range(ord(" "), 127)}
_CLASSES = re.compile(r' class="([^"]*)"')
_RULE = re.compile(rf"#{_ID} ([^{{}}]*+)\{{[^{{}}]*+\}}")
_NEEDED_CLASS = re.compile(r":not\([^)]*\)|\.([\w-]+)")


def make(source: str, *, isolate_signs: bool) -> Product:
    """`source` is the diagram's text. Its facts are a `Drawn`."""
    source = with_line_breaks(_with_stand_ins(source))
    svg = _rendered(source, LIGHT)
    # The author's colours were chosen for white paper, and could hide light labels.
    has_colours = bool(_CHOOSES_COLOURS(source))
    schemes = ""
    if not has_colours:
        svg, schemes = in_both_schemes(svg, _rendered(source, DARK), f"#{PREFIX}{_ID}")
    drawn, removed = draw(parse_svg(svg.translate(_FROM_STAND_INS)), isolate_signs=isolate_signs)
    content = f"<style>{_STYLES}{schemes}</style>{drawn.content}"
    return replace(drawn, content=content, has_colours=has_colours).as_product(list(removed))


def _with_stand_ins(source: str) -> str:
    """The library shows entities as they are typed in some kinds of diagram, so it sees none."""
    lines = source.split("\n")
    for index, line in enumerate(lines):
        if not _CHOOSES_COLOURS(line):  # where `#333;` is a colour
            lines[index] = decoded(line, lambda character: character.translate(_STAND_INS))
    return "\n".join(lines)


def _rendered(source: str, colours: dict[str, Any]) -> str:
    try:
        import merman
    except ImportError:
        message = "Drawing it takes the package merman."
        raise Unreadable(Code.BAD_DIAGRAM, message, 0, _INSTALL) from None
    variables = colours | {"fontFamily": "inherit", "fontSize": "16px"}
    has_html_labels = bool(_NEEDS_HTML_LABELS(source))
    options = {
        "site_config": _SETTINGS | {"themeVariables": variables, "htmlLabels": has_html_labels},
        "svg": {"diagram_id": _ID, "root_background_color": "transparent"},
    }
    client = merman.Merman()
    try:
        return _without_unused_rules(client.render_svg(source, json.dumps(options)))
    except merman.MermanError as error:
        raise _located(client.analyze_json(source, None), error) from None


def _located(analysis: str, error: Exception) -> Unreadable:
    message = getattr(error, "message", str(error))
    line = 0
    for fault in json.loads(analysis)["diagnostics"]:
        if fault["severity"] == "error":
            message = fault["message"]
            line = (fault["span"] or {}).get("line", 0)
            break
    message = " ".join(message.split())[:200].rstrip(".")
    return Unreadable(Code.BAD_DIAGRAM, f"{message[:1].upper()}{message[1:]}.", line, _SYNTAX)


def _without_unused_rules(svg: str) -> str:
    """Each diagram comes with the styles of all that its kind can hold."""
    used = set(" ".join(_CLASSES.findall(svg)).split()) | {""}

    def if_used(rule: re.Match[str]) -> str:
        selectors = rule[1].split(",")
        if any(used.issuperset(_NEEDED_CLASS.findall(selector)) for selector in selectors):
            return rule[0]
        return ""

    head, end_tag, rest = svg.partition("</style>")
    before, start_tag, css = head.rpartition("<style>")
    return before + start_tag + _RULE.sub(if_used, css) + end_tag + rest
