"""Converts a page of MDX. Each tool's reader adds the components that it has."""

import re
from collections.abc import Callable
from html import unescape
from typing import Any

from coursegen.importing.course import Page
from coursegen.importing.intake import Intake
from coursegen.importing.markdown import spelling
from coursegen.importing.markdown.blocks import Block, BlockRule, Fence, rewrite_blocks
from coursegen.importing.markdown.html import html_rules, opening_tag
from coursegen.importing.markdown.lines import Line, retyped, text_of
from coursegen.importing.markdown.prose import ProseRule, rewrite_prose
from coursegen.importing.markdown.slips import SLIP_RULES
from coursegen.importing.mdx.elements import Element, between, element_at, lines_in, whole_element
from coursegen.importing.mdx.indents import unindented
from coursegen.importing.mdx.javascript import Imported, Scope, read_tag
from coursegen.importing.mdx.questions import UnsureQuestion, choice_question, counts_from_zero

Component = Callable[[Element], list[Line]]

NO_COUNTERPART = "Components that have no counterpart; the tag is kept in a comment"
BAD_QUESTION = "Questions whose answer is not certain, kept in a comment"
_ONLY_WORDS = "Components around a phrase, of which the words are kept"
_INVALID = "Components whose tag is not valid JSX, kept in a comment"

BRACES = r"\{(?>(?:[^{}]|\{(?>(?:[^{}]|\{[^{}]*+\})*)\})*)\}"
_ATTRIBUTES = rf"""(?>(?:"[^"]*+"|'[^']*+'|{BRACES}|[^<>{{}}"'])*)"""
_INLINE = rf"<(?P<name>[A-Z][\w.]*+){_ATTRIBUTES}(?:(?<=/)>|>(?s:.*?)</(?P=name)>)"
_WRAPPERS = re.compile(rf"(?>(?:</?(?:div|center)\b{_ATTRIBUTES}>\s*+|</?>\s*+|<br ?/?>\s*+)+)$")
_HTML_TAG = rf"<[a-z][a-z0-9]*+(?=[\s/]){_ATTRIBUTES}>"
_BROKEN_TAG = re.compile(rf"(?!{_HTML_TAG})<[a-z][a-z0-9]*+(\s|$)")
_FOLDED = re.compile("Spoiler|Collaps|Accordion|Reveal|Expand|Details|Solution|Answer")
_EMPTY_ELEMENTS = ("img", "br", "hr", "source", "track", "input", "col", "wbr")
_HTML_NAMES = {"htmlFor": "for", "srcSet": "srcset"}


class Converter:
    """For one page. `components` stand as blocks, and `phrases` within a line."""

    def __init__(self, intake: Intake, page: Page) -> None:
        self.intake = intake
        self.page = page
        self.scope: Scope = {}
        self.components: dict[str, Component] = {"details": self.details}
        self.phrases: dict[str, Component] = {}
        self.rules: list[BlockRule] = []
        self.prose_rules = [
            ProseRule(_INLINE, self._inline),
            ProseRule(_HTML_TAG, self._html_tag),
            *html_rules(),
            *SLIP_RULES,
        ]
        self._questions_seen = 0

    def converted(self) -> Page:
        self.page.body = self.prose(self.blocks(self.page.body))
        return self.page

    def prose(self, lines: list[Line]) -> list[Line]:
        return rewrite_prose(lines, self.prose_rules)

    def blocks(self, lines: list[Line]) -> list[Line]:
        names = "|".join([r"[A-Z][\w.]*+", *self.components])
        rules = [
            *self.rules,
            BlockRule(re.compile(rf"<(?:{names})(?=[\s/>]|$)"), self._element, _to_end_of_element),
            BlockRule(_BROKEN_TAG, self._on_one_line, _to_end_of_tag),
            BlockRule(_WRAPPERS, self._unwrap, _further_indented),
        ]
        return rewrite_blocks(self.aligned(lines), rules, self.fence)

    def aligned(self, lines: list[Line]) -> list[Line]:
        """Without the indents that mean nothing."""
        return unindented(lines)

    def fence(self, fence: Fence) -> list[Line] | None:
        return None

    def other_component(self, element: Element) -> list[Line]:
        """What it holds is kept on the page. Its name may tell that it is a box, or folded."""
        body = self.blocks(element.children)
        title = element.text("title", "summary", "label")
        if body and spelling.is_callout(element.name):
            return spelling.callout(element.line, element.name, title, body)
        if body and _FOLDED.search(element.name):
            return spelling.folded(element.line, title or element.name, body)
        if body and title:
            body = spelling.callout(element.line, "note", title, body)
        return [*self.set_aside(NO_COUNTERPART, element.opening), *element.line.saying(""), *body]

    def set_aside(self, kind: str, lines: list[Line], detail: str | None = None) -> list[Line]:
        self.intake.report.add(kind, lines[0], detail)
        return retyped(lines, spelling.set_aside(text_of(lines)))

    def address(self, value: Any) -> str:
        """Of a file that an attribute names, or has imported."""
        if isinstance(value, Imported):
            return value.path
        if isinstance(value, str):
            return value
        return ""

    def details(self, element: Element) -> list[Line]:
        title = element.text("summary")
        body = element.children
        if summary := re.match(r"\s*<summary[^<>]*>(.*?)</summary>", text_of(body), re.DOTALL):
            title = summary[1]
            body = between(body, summary.end(), len(summary.string))
        title = " ".join(re.sub("</?summary>", "", title).split())
        is_open = element.attributes.get("open") is True
        return spelling.folded(element.line, title, self.blocks(body), is_open=is_open)

    def tabs(self, element: Element, label: Callable[[Element], str]) -> list[Line]:
        """Each element directly within it is a tab. Anything else there comes before them."""
        panes = []

        def take(block: Block) -> list[Line] | None:
            pane = element_at(lines_in(block), self.scope)
            if pane is None or not label(pane):
                return None
            panes.append((label(pane), self.blocks(pane.children)))
            return rewrite_blocks(pane.after, [rule])

        rule = BlockRule(re.compile(r"<\w"), take, whole_element)
        others = self.blocks(rewrite_blocks(self.aligned(element.children), [rule]))
        if not panes:
            return others
        return [*others, *spelling.tabs(element.line, panes)]

    def quiz(
        self, element: Element, questions: list[dict[str, Any]], markdown: Callable[[str], str]
    ) -> list[Line]:
        """Adds the questions to the page's, and gives the line that places them."""
        ids = []
        doubts = []
        is_from_zero = counts_from_zero(questions)
        for number, typed in enumerate(questions, 1):
            # One that is left out keeps its number, so that the others pair with their source's.
            id_ = self.next_question_id()
            try:
                question = choice_question(typed, markdown, is_from_zero=is_from_zero)
            except UnsureQuestion as doubt:
                doubts.append(f"question {number}: {doubt}")
            else:
                self.page.quiz.append({"id": id_, **question})
                self.page.question_places[id_] = element.line
                ids.append(id_)
        lines = []
        if ids:
            lines += element.line.saying(f":::quiz {' '.join(ids)}")
        if doubts:
            lines += self.set_aside(BAD_QUESTION, element.opening, "; ".join(doubts))
        return lines

    def next_question_id(self) -> str:
        self._questions_seen += 1
        return f"question-{self._questions_seen}"

    def html_as_markdown(self, html: str) -> str:
        """For a question's words, in whose `code` elements Markdown would find emphasis."""

        def as_span(code: re.Match[str]) -> str:
            return spelling.code_span(unescape(code[1]))

        markdown = re.sub(r"<code>((?:(?!</?(?:code|a|b|i|br)\b).)+)</code>", as_span, html.strip())
        return text_of(self.prose(self.page.body[0].saying(markdown)))

    def invalid(self, lines: list[Line]) -> list[Line] | None:
        """One line may well be text, such as the `<T>` of a type."""
        if len(lines) == 1:
            return None
        return self.set_aside(_INVALID, lines)

    def _element(self, block: Block) -> list[Line] | None:
        lines = lines_in(block)
        element = element_at(lines, self.scope)
        if element is None:
            return self.invalid(lines)
        is_phrase = element.name in self.phrases or element.after
        if not self._is_block(element) and (is_phrase or _is_one_line(element)):
            return None
        convert = self.components.get(element.name, self.other_component)
        blank = block.line.saying("")
        return [*blank, *convert(element), *blank, *self.blocks(element.after)]

    def _is_block(self, element: Element) -> bool:
        is_box = spelling.is_callout(element.name) or _FOLDED.search(element.name)
        return element.name in self.components or bool(is_box and element.children)

    def _on_one_line(self, block: Block) -> list[Line] | None:
        """A tag's `>` at the start of a line would start a quote."""
        if not block.body:
            return None
        joined = " ".join(line.text.strip() for line in lines_in(block))
        return self.blocks(block.line.saying(joined))

    def _unwrap(self, block: Block) -> list[Line]:
        """They only lay out or set a direction, which the theme and the language now do."""
        ids = re.findall(r"""\sid=["']([^"'<>]+)["']""", block.match.string)
        anchors = "".join(f'\n<a id="{id_}"></a>\n' for id_ in ids)
        lines = lines_in(block)
        content = between(lines, len(lines[0].text), len(text_of(lines)))
        return [*block.line.saying(anchors), *self.blocks(content)]

    def _inline(self, match: re.Match[str], at: Line) -> str | None:
        element = element_at(at.saying(match[0]), self.scope)
        if element is None:
            return None
        if self._is_block(element):
            convert = self.components.get(element.name, self.other_component)
            return f"\n\n{text_of(convert(element))}\n\n"
        if element.name in self.phrases:
            return text_of(self.phrases[element.name](element))
        if not element.children:
            return within_line(text_of(self.other_component(element)).strip(), match)
        words = text_of(self.prose(element.children))
        if not element.attributes:
            self.intake.report.add(_ONLY_WORDS, at, match[0])
            return words
        return words + text_of(self.set_aside(NO_COUNTERPART, element.opening))

    def _html_tag(self, match: re.Match[str], at: Line) -> str | None:
        """JSX's spelling of it becomes HTML's."""
        is_jsx = re.search(r"=\s*\{|\sclassName=|/>$", match[0])
        tag = is_jsx and read_tag(match[0], self.scope)
        if not tag:
            return None
        attributes = {}
        for name, value in tag.attributes.items():
            html_name = _HTML_NAMES.get(name, name.lower().replace("classname", "class"))
            if value is True:
                attributes[html_name] = ""
            elif type(value) in (int, float):
                attributes[html_name] = str(value)
            elif isinstance(value, str | Imported):
                attributes[html_name] = self.address(value)
            elif name in ("src", "href"):
                return text_of(self.set_aside(NO_COUNTERPART, at.saying(match[0])))
        if tag.is_closed and tag.name not in _EMPTY_ELEMENTS:
            return f"{opening_tag(tag.name, attributes)}</{tag.name}>"
        return opening_tag(tag.name, attributes)


def within_line(replacement: str, match: re.Match[str]) -> str:
    """What follows a comment at the start of a line would not be read as Markdown."""
    before = match.string[: match.start()].rpartition("\n")[2]
    after = match.string[match.end() :].partition("\n")[0]
    if replacement.startswith("<!--") and after.strip() and not before.strip(" >-*+.0123456789"):
        return f"<span>{replacement}</span>"
    return replacement


def _is_one_line(element: Element) -> bool:
    """With words between its tags, as a phrase has."""
    return bool(element.children) and element.children[-1].number == element.line.number


def _to_end_of_element(opening: re.Match[str], following: list[str]) -> int:
    """A tag of several lines that is not valid ends with the first line that looks like its end."""
    if count := whole_element(opening, following):
        return count
    if ">" in opening.string:
        return 0
    ends = (count for count, text in enumerate(following, 1) if re.match(r"[\s\]}]*/>", text))
    return next(ends, 0)


def _to_end_of_tag(opening: re.Match[str], following: list[str]) -> int:
    tag = re.match(_HTML_TAG, "\n".join([opening.string, *following]).partition("\n\n")[0])
    if tag is None:
        return 0
    return tag[0].count("\n")


def _further_indented(_opening: re.Match[str], following: list[str]) -> int:
    return next((count for count, text in enumerate(following) if text[:1].strip()), len(following))
