"""Writes coursegen's own blocks, as an author would."""

import re
from collections.abc import Iterable

from coursegen.importing.markdown.headings import at_least_level
from coursegen.importing.markdown.lines import Line, text_of, trimmed

_CALLOUTS = {
    "note": "note", "info": "note", "seealso": "note",
    "tip": "tip", "hint": "tip", "success": "tip", "check": "tip",
    "important": "important",
    "warning": "warning", "attention": "warning",
    "caution": "caution", "danger": "caution", "error": "caution",
    "failure": "mistake", "fail": "mistake", "bug": "mistake",
    "solution": "solution", "answer": "solution",
}  # fmt: skip


def container(at: Line, name: str, title: str, body: list[Line]) -> list[Line]:
    """`:::name Title`, around `body`."""
    return [*at.saying(f":::{name} {title}".rstrip()), *trimmed(body), *at.saying(":::")]


def is_callout(kind: str) -> bool:
    return kind.lower() in _CALLOUTS


def callout(at: Line, kind: str, title: str, body: list[Line]) -> list[Line]:
    """The nearest to another tool's `kind`. One with no likeness keeps its name as its title."""
    name = _CALLOUTS.get(kind.lower())
    if name is None:
        return container(at, "note", title or kind.capitalize(), body)
    return container(at, name, title, body)


def folded(at: Line, title: str, body: list[Line], *, is_open: bool = False) -> list[Line]:
    """A `details` element, whose title and body are Markdown."""
    opening = "<details>"
    if is_open:
        opening = "<details open>"
    summary = "<summary>"
    if re.search(r"[`*_\[$\\]", title):
        summary = '<summary markdown="1">'
    head = at.saying(f"{opening}\n{summary}{title}</summary>\n")
    return [*head, *trimmed(body), *at.saying("\n</details>\n")]


def tabs(at: Line, panes: Iterable[tuple[str, list[Line]]]) -> list[Line]:
    """Each pane is a label and its content."""
    # The highest headings inside start the tabs, so the panes' own must lie below them.
    body: list[Line] = []
    for label, content in panes:
        body += [*at.saying(f"### {label}\n"), *at_least_level(trimmed(content), 4), *at.saying("")]
    return container(at, "tabs", "", body)


def fenced(at: Line, language: str, options: dict[str, str], code: list[Line]) -> list[Line]:
    """An option whose value is empty is a bare word."""
    words = [language.lower()]
    if options and not language:
        words = ["text"]
    words += [_option(name, value) for name, value in options.items()]
    info = " ".join(words)
    mark = "`"
    if mark in info:
        mark = "~"
    runs = re.findall(rf"(?m)^\s*({mark}{{3,}})", text_of(code))
    fence = mark * (max(map(len, runs), default=2) + 1)
    return [*at.saying(fence + info), *code, *at.saying(fence)]


def _option(name: str, value: str) -> str:
    if not value:
        return name
    if re.fullmatch(r"[^\s\"']+", value):
        return f"{name}={value}"
    if '"' in value:
        return f"{name}='{value}'"
    return f'{name}="{value}"'


def line_ranges(numbers: Iterable[int]) -> str:
    """Such as `1,3-5`."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ",".join("-".join(map(str, run)) for run in runs)


def set_aside(text: str) -> str:
    """A comment that keeps what could not be converted in the file, and off the page."""
    # Within an HTML element, a blank line would end the comment's block.
    kept = re.sub(r"\n\s*\n", "\n", text).replace("-->", "-- >")
    return f"<!-- Not imported: {kept} -->"


def as_text(words: str) -> str:
    """Markdown that shows these words as they are."""
    return not_a_block(re.sub(r"[\\`*\[$]|<(?=\S)|&(?=#?\w+;)|\b_|_\b|~(?=~)", r"\\\g<0>", words))


def not_a_block(markdown: str) -> str:
    """With its start escaped, if that would make a list, a quote or a heading of it."""
    escaped = re.sub(r"^(\d+)([.)](?:\s|$))", r"\1\\\2", markdown)
    return re.sub(r"^(>|(?:[-+*]|#+)(?:\s|$)|---|:::)", r"\\\1", escaped)


def link(address: str, markdown: str) -> str:
    if re.search(r"[\s()]", address):
        address = f"<{address}>"
    return f"[{markdown}]({address})"


def image(address: str, alt: str) -> str:
    return "!" + link(address, re.sub(r"[\\\[\]]", r"\\\g<0>", " ".join(alt.split())))


def code_span(code: str) -> str:
    ticks = "`" * (max(map(len, re.findall("`+", code)), default=0) + 1)
    if "`" in code:
        code = f" {code} "
    return f"{ticks}{code}{ticks}"
