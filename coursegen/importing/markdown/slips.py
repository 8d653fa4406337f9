"""Mends slips whose meaning is plain, and which CommonMark would show as typed."""

import re

from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import CODE_SPAN, ProseRule

_TABLE_HEAD = r"^(?P<titles>.*\|.*)\n(?P<rule>(?=.*\|)(?=.*-)[-:| \t]++)$"
_ADDRESS = r"(?:https?://|/\w|[\w./-]+\.md\b)"
_BAR = re.compile(r"(?<!\\)\|")


def _bold(match: re.Match[str], at: Line) -> str | None:
    """Spaces inside the marks go outside, where a line's marks pair in only one way."""
    marks = re.findall(r"\*+", re.sub(CODE_SPAN, "", at.text).lstrip().removeprefix("* "))
    words = match["words"]
    is_arithmetic = words.startswith(" ") and words.endswith(" ")
    if set(marks) != {"**"} or len(marks) % 2 or is_arithmetic:
        return None
    before = " " * words[0].isspace()
    after = " " * words[-1].isspace()
    return f"{before}**{words.strip()}**{after}"


def _cells(row: str) -> list[str]:
    return _BAR.split(row.strip().removeprefix("|").removesuffix("|"))


def _table_head(match: re.Match[str], _at: Line) -> str | None:
    """Each column needs a title, if an empty one, and dashes below it."""
    titles, dashes = _cells(match["titles"]), _cells(match["rule"])
    if len(titles) == len(dashes) and all("-" in cell for cell in dashes):
        return None
    lacking = [" "] * (len(dashes) - len(titles))
    if match["rule"].lstrip().startswith("|"):
        titles += lacking
    else:
        titles = lacking + titles
    dashes += [""] * (len(titles) - len(dashes))
    dashes = [cell if "-" in cell else "---" for cell in dashes]
    indent = re.split(r"\S", match["rule"])[0]
    return f"{indent}|{'|'.join(titles)}|\n{indent}|{'|'.join(dashes)}|"


def _bars_in_code(span: re.Match[str], _at: Line) -> str | None:
    """In a table, a bar would end the cell even within code."""
    if "|" not in span[0] or not re.search(_TABLE_HEAD, span.string, re.MULTILINE):
        return None
    return _BAR.sub(r"\\|", span[0])


BARS_IN_CODE = ProseRule(r"(?P<run>`++)[^`\n]++(?P=run)(?!`)", _bars_in_code)
SLIP_RULES = [
    BARS_IN_CODE,
    ProseRule(r"\*\*(?P<words>[^*\n]++)\*\*", _bold),
    ProseRule(_TABLE_HEAD, _table_head),
    # Marks that were typed twice: a heading's, a link's last bracket, and an address's first.
    ProseRule(r"^(?P<marks>#{2,6} )(?P=marks)", lambda heading, _at: heading["marks"]),
    ProseRule(r"^(?P<before>[^\[\n]*+\[[^\[\]\n]++\])\](?=\()", lambda link, _at: link["before"]),
    ProseRule(
        r"\]\(\((?P<address>(?:/|http)[^\s()]++)\)\)?", lambda link, _at: f"]({link['address']})"
    ),
    # A space between a link's words and its address.
    ProseRule(rf"(?P<words>\[[^\[\]\n]++\]) (?=\({_ADDRESS})", lambda link, _at: link["words"]),
    # A link cannot hold another, and a footnote's mark is one.
    ProseRule(
        r"(?P<start>\[[^\[\]]*+)(?P<note>\[\^\w++\])(?P<end>[^\[\]]*+\]\([^()]*+\))",
        lambda link, _at: link["start"] + link["end"] + link["note"],
    ),
]
