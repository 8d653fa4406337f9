"""Turns a page of MkDocs' Markdown into coursegen's."""

import re
from html import escape
from itertools import pairwise, takewhile
from typing import Any

from coursegen.importing import report
from coursegen.importing.intake import Intake
from coursegen.importing.leftovers import setting_aside
from coursegen.importing.markdown import spelling
from coursegen.importing.markdown.blocks import Block, BlockRule, indented, rewrite_blocks, until
from coursegen.importing.markdown.front_matter import split_front_matter
from coursegen.importing.markdown.lines import Line, dedented, text_of, trimmed
from coursegen.importing.markdown.parsing import code_lines
from coursegen.importing.markdown.prose import ProseRule, rewrite_prose
from coursegen.importing.readers.mkdocs import extents, templates
from coursegen.importing.readers.mkdocs.config import Config
from coursegen.importing.readers.mkdocs.includes import INCLUDE, SNIPPET_LIST, Include, Includes
from coursegen.importing.readers.mkdocs.inline import Inline
from coursegen.importing.readers.mkdocs.listings import VARIANTS, Listings, without_colours
from coursegen.importing.source import as_list, as_map, is_on

_ADMONITION = re.compile(
    r'(?P<mark>!!!|\?\?\?\+?) ?(?P<kind>[\w-]+)(?P<words>[^"]*)(?:"(?P<title>.*)")?\s*$'
)
_ABBREVIATION = re.compile(r"\*\[(?P<short>[^\]]+)\] ?: *(?P<long>.*)")
_TERMINAL = re.compile(r"""<div class=["']termy["']>\s*$""")
_HTML_END = re.compile(r"(<(meta|hr)\b[^<>]*>|(<.*)?</(div|p|figure|table|details|h[1-6])>)\s*")
_OPTION = re.compile(r" {4}(?P<name>\w+): *(?P<value>.*)")


class Converter:
    """For one page, whose front matter is `front`."""

    def __init__(self, intake: Intake, config: Config, front: dict[str, Any]) -> None:
        self._intake = intake
        self._config = config
        self._includes = Includes(intake, config)
        self._listings = Listings(intake, self._includes)
        self._abbreviations: dict[str, str] = {}
        self._prose_rules = Inline(config, intake.report).rules()
        self._rules = [
            BlockRule(_ADMONITION, self._admonition, indented),
            BlockRule(extents.QUOTED_TAB, self._tabs, extents.tab_set),
            BlockRule(extents.SLASHED_TAB, self._tabs, extents.tab_set),
            BlockRule(extents.SLASHED, self._slashed, extents.to_closing_slashes),
            BlockRule(INCLUDE, self._include),
            BlockRule(SNIPPET_LIST, self._snippets, _to_scissors),
            BlockRule(VARIANTS, self._listings.variants),
            BlockRule(_TERMINAL, self._terminal, until(r"^</div>")),
            BlockRule(_ABBREVIATION, self._abbreviation),
            # Every lesson has a list of its headings.
            BlockRule(re.compile(r"\[TOC\]\s*$"), lambda _block: []),
            BlockRule(re.compile(r"(?P<marks>#{1,6})(?P<words>[^\s#!].*)"), _spaced_heading),
            # mkdocstrings
            setting_aside(intake.report, report.GENERATED, r"::: +[\w.:/-]+\s*$", indented),
        ]
        if any(re.search("macros|include-markdown", name) for name in config.add_ons):
            variables = as_map(config.settings.get("extra")) | front | {"config": config.settings}
            self._rules += templates.block_rules(intake.report)
            self._prose_rules[:0] = templates.prose_rules(intake.report, variables)

    def page(self, body: list[Line]) -> list[Line]:
        body = self._blocks(_with_html_ended(body))
        snippets = self._config.extensions.get("pymdownx.snippets", {})
        for name in as_list(snippets.get("auto_append")):
            at = self._intake.place_of(self._config.path, str(name))
            body += at.saying("") + self._included(self._includes.snippet(str(name), at), at)
        abbreviations = [_spelling_out(*pair) for pair in self._abbreviations.items()]
        return rewrite_prose(body, self._prose_rules + abbreviations)

    def _blocks(self, lines: list[Line]) -> list[Line]:
        return rewrite_blocks(lines, self._rules, self._listings.fence)

    def _admonition(self, block: Block) -> list[Line]:
        match = block.match
        title = match["title"] or re.sub(r"\binline( end)?\b", "", match["words"]).strip()
        body = self._blocks(dedented(block.body))
        if match["mark"] == "!!!":
            return spelling.callout(block.line, match["kind"], title, body)
        title = title or match["kind"].capitalize()
        return spelling.folded(block.line, title, body, is_open=match["mark"].endswith("+"))

    def _slashed(self, block: Block) -> list[Line]:
        kind = block.match["kind"].lower()
        title = block.match["title"] or ""
        options, body = self._options_and_body(block.match, block.body)
        if kind == "details":
            is_open = is_on(options.get("open"))
            return spelling.folded(block.line, title or "Details", body, is_open=is_open)
        if kind in ("html", "define") or kind.endswith("caption"):
            return trimmed(body)
        if kind == "admonition":
            kind = options.get("type", "note")
        return spelling.callout(block.line, kind, title, body)

    def _options_and_body(
        self, opening: re.Match[str], lines: list[Line]
    ) -> tuple[dict[str, str], list[Line]]:
        if lines and lines[-1].text.strip() == opening["slashes"]:
            lines = lines[:-1]
        options = list(takewhile(bool, (_OPTION.match(line.text) for line in lines)))
        stated = {option["name"]: option["value"] for option in options if option}
        return stated, self._blocks(lines[len(options) :])

    def _tabs(self, block: Block) -> list[Line]:
        panes = []
        rest = [*block.line.saying(block.match.string), *block.body]
        while rest and (opening := block.match.re.match(rest[0].text)):
            end = 1 + extents.tab_extent(opening, [line.text for line in rest[1:]])
            if opening.re is extents.QUOTED_TAB:
                content = self._blocks(dedented(rest[1:end]))
            else:
                _, content = self._options_and_body(opening, rest[1:end])
            panes.append((opening["title"], content))
            rest = trimmed(rest[end:])
        return spelling.tabs(block.line, panes)

    def _include(self, block: Block) -> list[Line]:
        return self._included(self._includes.named_by(block.match, block.line), block.line)

    def _snippets(self, block: Block) -> list[Line]:
        lines = []
        for line in block.body[:-1]:
            if line.text.strip() and not line.text.startswith(";"):
                lines += self._included(self._includes.snippet(line.text, line), line)
        return lines

    def _included(self, include: Include, at: Line) -> list[Line]:
        def convert(lines: list[Line]) -> list[Line]:
            _, body = split_front_matter(self._includes.part_of(include, lines, at))
            return self._blocks(body)

        lines = self._intake.include(include.path, at, convert)
        if lines is None:
            return at.saying(spelling.set_aside(at.text.strip()))
        return lines

    def _terminal(self, block: Block) -> list[Line] | None:
        """Termynal's animated one."""
        if not block.body:
            return None
        return self._blocks(rewrite_blocks(trimmed(block.body[:-1]), [], without_colours))

    def _abbreviation(self, block: Block) -> list[Line]:
        self._abbreviations[block.match["short"]] = block.match["long"]
        return []


def _with_html_ended(lines: list[Line]) -> list[Line]:
    """Python-Markdown ends raw HTML with its element, and CommonMark at a blank line."""
    ends = {
        index
        for index, (line, following) in enumerate(pairwise(lines))
        if _HTML_END.fullmatch(line.text) and re.match(r"[^\s<]", following.text)
    }
    if ends:
        ends -= code_lines(text_of(lines))
    lines = list(lines)
    for index in sorted(ends, reverse=True):
        lines[index + 1 : index + 1] = lines[index].saying("")
    return lines


def _to_scissors(_opening: re.Match[str], following: list[str]) -> int:
    return next((count for count, text in enumerate(following, 1) if SNIPPET_LIST.match(text)), 0)


def _spaced_heading(block: Block) -> list[Line]:
    """Python-Markdown needs no space after the marks."""
    return block.line.saying(f"{block.match['marks']} {block.match['words']}")


def _spelling_out(short: str, long: str) -> ProseRule:
    """Marks an abbreviation's first use in running text. Marking all would clutter the file."""
    is_due = True

    def mark(match: re.Match[str], at: Line) -> str | None:
        nonlocal is_due
        if not is_due or at.text.startswith("#") or "[" in at.text:
            return None
        is_due = False
        return f'<abbr title="{escape(long)}">{match[0]}</abbr>'

    return ProseRule(rf"\b{re.escape(short)}\b", mark)
