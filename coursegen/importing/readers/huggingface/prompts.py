"""A `<Question>` has only options. What it asks is the heading before it, and any text between."""

import re
from collections.abc import Callable
from typing import Any

from coursegen.importing.course import Page
from coursegen.importing.markdown.headings import headings_of
from coursegen.importing.markdown.lines import Line, text_of, trimmed
from coursegen.importing.markdown.parsing import block_tokens
from coursegen.markup.markdown.attributes import HEADING_ID

_TABS = ":::tabs"
_PLACE = re.compile(r":::quiz (\S+)$")
# The lesson numbers its questions itself.
_NUMBER = re.compile(r"^(?:[QP]?\d+\s*[.):：、．။-](?!\d)|\d+\.(?=\d\D))\s*")
_RULE = re.compile(r"\s*(-{3,}|\*{3,})\s*$")
_MOST_BLOCKS = 5  # more than this is a part of the lesson, and not of a question


def take_prompts(
    lines: list[Line], quiz: list[dict[str, Any]], prose: Callable[[list[Line]], list[Line]]
) -> list[Line]:
    """Moves each into its question, and gives the lines that are left."""
    waiting = {question["id"]: question for question in quiz if not question["q"]}
    if not waiting:
        return lines
    kept: list[Line] = []
    since: list[Line] = []
    tabs = {line.number for line in lines if line.text == _TABS}
    wording = ""
    for line in lines:
        place = _PLACE.match(line.text)
        if not place or place[1] not in waiting:
            since.append(line)
            continue
        asking, opening = _apart_from_tab(since, tabs)
        start = _start_of_prompt(asking)
        # In a later tab, a question asks what the first tab's did.
        if asking or not opening:
            wording = _wording(prose(asking[start:]))
        waiting[place[1]]["q"] = wording
        if not all(_RULE.match(other.text) for other in trimmed(asking[:start])):
            kept += asking[:start]
        kept += [*line.saying(""), *opening, line]
        since = []
    return kept + since


def _apart_from_tab(lines: list[Line], tabs: set[int]) -> tuple[list[Line], list[Line]]:
    """Splits off the lines that open a tab at their end, whose title is no question.

    Those lines all count as typed where their set began, which is at one of `tabs`.
    """
    end = len(lines)
    while end and (lines[end - 1].number in tabs or not lines[end - 1].text.strip()):
        end -= 1
    if not any(line.text.startswith("#") for line in lines[end:]):
        return lines, []
    return lines[:end], [*trimmed(lines[end:]), *lines[-1].saying("")]


def use_last_heading(page: Page) -> None:
    """For each question that has no words of its own before it."""
    waiting = {question["id"]: question for question in page.quiz if not question["q"]}
    for index, line in enumerate(page.body):
        place = _PLACE.search(line.text)
        if place and place[1] in waiting:
            headings = headings_of(page.body[:index])
            waiting[place[1]]["q"] = next((last.words for last in headings[-1:]), "?")


def _start_of_prompt(lines: list[Line]) -> int:
    """The last heading, if it is near; or else the last paragraph."""
    blocks = [token for token in block_tokens(text_of(lines)) if token.map and not token.level]
    nearest = len(lines)
    for token in reversed(blocks[-_MOST_BLOCKS:]):
        assert token.map
        start, end = token.map
        if token.tag == "h1" or any(line.text.startswith(":::") for line in lines[start:end]):
            break
        if token.type == "heading_open":
            return start
        if token.type == "paragraph_open" and nearest == len(lines):
            nearest = start
    return nearest


def _wording(lines: list[Line]) -> str:
    first, _, others = text_of(trimmed(lines)).partition("\n")
    if first.startswith("#"):
        first = _NUMBER.sub("", HEADING_ID.sub("", first).strip("# \t")) + "\n"
    wording = re.sub(r"(?m)[ \t]+$", "", f"{first}\n{others}").expandtabs(4)
    return re.sub(r"\A(.*)\n{3,}", r"\1\n\n", wording).strip()
