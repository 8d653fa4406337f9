"""Gives each heading one id of its own."""

import re

from coursegen.importing.markdown.headings import headings_of
from coursegen.importing.markdown.lines import Line, text_of
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.report import Report
from coursegen.markup.markdown.attributes import HEADING_ID

_REPEATED = "Ids that an earlier heading of the page has; links lead to that one"
_ANCHOR_IN_HEADING = (
    r"""^(?P<marks>#++ ) *+<a (?:name|id)=["'](?P<id>[\w-]++)["']></a> *+(?P<words>[^{}\n]++)$"""
)

ANCHOR_RULE = ProseRule(
    _ANCHOR_IN_HEADING, lambda found, _at: f"{found['marks']}{found['words']} {{#{found['id']}}}"
)


def without_repeated_ids(lines: list[Line], losses: Report) -> list[Line]:
    """A page that showed one framework at a time may have had an id in each."""
    if not re.search(r"(?m)#.*\{:? ?#", text_of(lines)):
        return lines
    lines = list(lines)
    seen = set()
    for heading in headings_of(lines):
        id_ = heading.id
        line = lines[heading.start]
        if id_ in seen and (typed := HEADING_ID.search(line.text)):
            losses.add(_REPEATED, line, id_)
            lines[heading.start] = line._replace(text=line.text[: typed.start()].rstrip())
        seen.add(id_)
    return lines
