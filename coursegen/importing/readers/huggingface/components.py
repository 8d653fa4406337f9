"""doc-builder's components, and its spellings of anchors, output and formulas."""

import re
from urllib.parse import quote

from coursegen.importing.course import Page
from coursegen.importing.intake import Intake
from coursegen.importing.markdown import spelling
from coursegen.importing.markdown.blocks import Block, BlockRule, Fence
from coursegen.importing.markdown.headings import plain_words, title_first
from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.mdx.converter import Converter
from coursegen.importing.mdx.elements import Element
from coursegen.importing.readers.huggingface import frameworks
from coursegen.importing.readers.huggingface.addresses import Addresses
from coursegen.importing.readers.huggingface.prompts import take_prompts, use_last_heading
from coursegen.importing.source import as_list, as_map
from coursegen.markup.workspace import slug

_STRAY = "Parts of a framework switch that has no start, kept in a comment"
_ANCHORED = r"(?P<heading>^[ >]*+#++ .*?) *\[\[(?P<id>[^\[\]\n]*+)\]\] *$"
_DIRECTIVE = re.compile(r"(<!-- DISABLE-FRONTMATTER-SECTIONS -->|\[\[open-in-colab\]\])\s*$")


class DocBuilder(Converter):
    def __init__(self, intake: Intake, page: Page, addresses: Addresses) -> None:
        super().__init__(intake, page)
        self.components |= {
            "Tip": self._tip,
            "tip": self._tip,
            "Youtube": _video,
            "Question": self._question,
            "FrameworkSwitchCourse": lambda _element: [],
            "CourseFloatingBanner": _notebook_links,
            "DocNotebookDropdown": _notebook_links,
            "hfoptions": lambda element: self.tabs(element, _option_label),
            "frameworkcontent": lambda element: self.tabs(element, _framework_label),
        }
        self.rules += [
            BlockRule(frameworks.OPENING, self._switch, frameworks.to_end_of_switch),
            BlockRule(frameworks.LATER_MARK, self._stray_mark),
            BlockRule(_DIRECTIVE, lambda _block: []),
        ]
        self.prose_rules += [
            addresses.rule,
            ProseRule(_ANCHORED, _heading_with_id),
            ProseRule(r"\\\\\((?P<tex>(?s:.+?))\\\\\)", lambda m, _at: f"${m['tex'].strip()}$"),
        ]

    def converted(self) -> Page:
        page = super().converted()
        use_last_heading(page)
        page.body = title_first(page.body)
        return page

    def blocks(self, lines: list[Line]) -> list[Line]:
        return take_prompts(super().blocks(lines), self.page.quiz, self.prose)

    def fence(self, fence: Fence) -> list[Line] | None:
        words = re.findall(r"[\w+#-]+", fence.info)
        if {"out", "output"}.intersection(words):
            return spelling.fenced(fence.line, "output", {}, fence.code)
        return spelling.fenced(fence.line, "".join(words[:1]), {}, fence.code)

    def _tip(self, element: Element) -> list[Line]:
        kind = "tip"
        if element.attributes.get("warning") in (True, "true"):
            kind = "warning"
        body = self.blocks(element.children)
        return spelling.callout(element.line, kind, element.text("title"), body)

    def _question(self, element: Element) -> list[Line]:
        def markdown(html: str) -> str:
            return spelling.not_a_block(self.html_as_markdown(html))

        return self.quiz(
            element, [{"choices": as_list(element.attributes.get("choices"))}], markdown
        )

    def _switch(self, block: Block) -> list[Line]:
        branches, after = frameworks.branches(block)
        panes = [(label, self.blocks(lines)) for label, lines in branches.items()]
        panes = [pane for pane in panes if any(line.text.strip() for line in pane[1])]
        if not panes:
            return self.blocks(after)
        blank = block.line.saying("")
        return [*blank, *spelling.tabs(block.line, panes), *blank, *self.blocks(after)]

    def _stray_mark(self, block: Block) -> list[Line]:
        return self.set_aside(_STRAY, block.line.saying(block.match.string))


def _video(element: Element) -> list[Line]:
    address = f"https://www.youtube-nocookie.com/embed/{quote(element.text('id'), '?=&')}"
    return element.line.saying(f'<iframe src="{address}" title="YouTube"></iframe>')


def _notebook_links(element: Element) -> list[Line]:
    entries = as_list(element.attributes.get("notebooks") or element.attributes.get("options"))
    links = [
        spelling.link(str(entry["value"]), spelling.as_text(str(entry["label"])))
        for entry in map(as_map, entries)
        if isinstance(entry.get("value"), str) and "label" in entry
    ]
    return element.line.saying(" · ".join(links))


def _option_label(pane: Element) -> str:
    if pane.name != "hfoption":
        return ""
    return pane.text("label", "id", "value")


def _framework_label(pane: Element) -> str:
    return frameworks.NAMES.get(pane.name, "")


def _heading_with_id(match: re.Match[str], _at: Line) -> str:
    """An id that the heading would get anyway is left out."""
    id_ = "-".join(match["id"].split())
    if id_ in ("", slug(plain_words(match["heading"].lstrip("> #")))):
        return match["heading"]
    return f"{match['heading']} {{#{id_}}}"
