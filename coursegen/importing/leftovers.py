"""Names the HTML that a build would remove from a page of any format."""

import re

from coursegen.importing import report
from coursegen.importing.markdown.blocks import Block, BlockRule, Extent, rewrite_blocks, until
from coursegen.importing.markdown.lines import Line, retyped, text_of
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.markdown.spelling import set_aside
from coursegen.markup.allowlist import FORBIDDEN_TAGS
from coursegen.model.records import VIDEO_HOSTS

_REFUSED_HTML = "HTML that a lesson may not hold; a build leaves out the tag and warns of it"
_COMPONENT = "Components that have no counterpart, left as typed"


def setting_aside(
    losses: report.Report, kind: str, opening: str, extent: Extent | None = None
) -> BlockRule:
    """A rule that reports a block, and keeps it in a comment."""

    def convert(block: Block) -> list[Line]:
        losses.add(kind, block.line)
        lines = [*block.line.saying(block.match.string), *block.body]
        return retyped(lines, set_aside(text_of(lines)))

    rule = BlockRule(re.compile(opening), convert)
    return rule._replace(extent=extent or rule.extent)


def without_scripts(lines: list[Line], losses: report.Report) -> list[Line]:
    if not re.search(r"<(script|style|link)\b", text_of(lines)):
        return lines
    rules = [
        setting_aside(losses, report.SCRIPTS, r"<(script|style)\b", until("</(script|style)>")),
        setting_aside(losses, report.SCRIPTS, r"<link\s[^<>]*>\s*$"),
    ]
    return rewrite_blocks(lines, rules)


def leftover_rules(losses: report.Report) -> list[ProseRule]:
    """They report, and change nothing."""
    refused = "|".join(sorted(FORBIDDEN_TAGS))
    hosts = "|".join(map(re.escape, VIDEO_HOSTS))
    return [
        ProseRule(
            rf"""<iframe\s[^<>]*?src=["']?(?:https?:)?//(?!(?:{hosts})/)(?P<host>[\w.-]+)""",
            lambda match, at: losses.add(report.EMBED, at, match["host"]),
        ),
        ProseRule(
            rf"<(?:{refused})(?:\s[^<>]*+)?>",
            lambda match, at: losses.add(_REFUSED_HTML, at, match[0]),
        ),
        ProseRule(
            r"<[A-Z][a-z]\w*+(?:\s++[\w-]++=|\s*+/>)|</[A-Z][a-z]\w*+>",
            lambda _match, at: losses.add(_COMPONENT, at),
        ),
    ]
