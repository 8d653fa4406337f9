"""Writes a page as a lesson's file."""

from typing import Any

from coursegen.importing.anchors import ANCHOR_RULE, without_repeated_ids
from coursegen.importing.course import Page
from coursegen.importing.frames import frame_rule
from coursegen.importing.intake import Intake
from coursegen.importing.leftovers import (
    leftover_rules,
    report_unclosed_fences,
    without_refused_blocks,
)
from coursegen.importing.links import Links
from coursegen.importing.markdown.headings import (
    headings_of,
    leading_heading,
    shifted,
    with_title_first,
)
from coursegen.importing.markdown.lines import Line, lines_of, text_of, trimmed
from coursegen.importing.markdown.parsing import code_lines
from coursegen.importing.markdown.prose import ProseRule, rewrite_prose
from coursegen.importing.names import title_from
from coursegen.translation.yaml_edit import dump_yaml


class Lesson:
    """A page with its links rewritten, and its title settled."""

    def __init__(self, page: Page, links: Links, intake: Intake) -> None:
        self.page = page
        losses = intake.report
        rules = [*links.rules(page), frame_rule(intake), *leftover_rules(losses)]
        body = without_refused_blocks(page.body, losses)
        report_unclosed_fences(body, losses)
        self._body = without_repeated_ids(rewrite_prose(body, [*rules, ANCHOR_RULE]), losses)
        self.front: dict[str, Any] = {}
        self.title = self._settle_title()
        self.front |= page.front
        self._quiz = _with_links(page.quiz, page, rules)
        self.body = text_of(trimmed(_single_spaced(self._body))) + "\n"

    def file_text(self) -> str:
        front = dict(self.front)
        if self._quiz:
            front["quiz"] = self._quiz
        if not front:
            return self.body
        return f"---\n{dump_yaml(front)}---\n\n{self.body}"

    def _settle_title(self) -> str:
        """A heading at the top is the title, if no other is as high or it repeats the title."""
        page = self.page
        self._body = with_title_first(self._body)
        headings = headings_of(self._body)
        top = leading_heading(self._body, headings)
        words = ""
        if top and (top.level == 1 or all(other.level > top.level for other in headings[1:])):
            self._body = shifted(self._body, headings, 1 - top.level)
            words = top.words
        elif top and top.words == (page.title or page.listed_title):
            self._body = shifted(self._body, [top], 1 - top.level)
            words = top.words
        if words and page.title in ("", words):
            return words
        first = next((heading.words for heading in headings if heading.level == 1), "")
        self.front["title"] = page.title or page.listed_title or first or title_from(page.name)
        return str(self.front["title"])


def _with_links(value: Any, page: Page, rules: list[ProseRule]) -> Any:
    """A question, or a part of one, with the links in its texts rewritten."""
    if isinstance(value, list):
        return [_with_links(item, page, rules) for item in value]
    if isinstance(value, dict):
        return {key: _with_links(item, page, rules) for key, item in value.items()}
    if isinstance(value, str) and ("]" in value or "<" in value):
        return text_of(rewrite_prose(lines_of(value, page.path), rules))
    return value


def _single_spaced(lines: list[Line]) -> list[Line]:
    """Without the runs of blank lines that rewriting leaves. Those in code stay."""
    repeated = {
        index
        for index in range(1, len(lines))
        if not lines[index].text.strip() and not lines[index - 1].text.strip()
    }
    if repeated:
        repeated -= code_lines(text_of(lines))
    return [line for index, line in enumerate(lines) if index not in repeated]
