"""Turns a chapter of mdBook's Markdown into coursegen's."""

import posixpath
import re
from functools import partial
from html import unescape
from typing import Any

from coursegen.importing import report
from coursegen.importing.course import Page
from coursegen.importing.intake import Intake
from coursegen.importing.markdown import spelling
from coursegen.importing.markdown.blocks import Block, BlockRule, Fence, rewrite_blocks, until
from coursegen.importing.markdown.dollars import DOLLAR_RULE
from coursegen.importing.markdown.lines import Line, text_of, trimmed
from coursegen.importing.markdown.prose import ProseRule, rewrite_prose
from coursegen.importing.markdown.slips import SLIP_RULES
from coursegen.importing.names import UniqueNames, id_from
from coursegen.importing.readers.mdbook import quizzes
from coursegen.importing.readers.mdbook.book import Book
from coursegen.importing.readers.mdbook.catalogues import Translator
from coursegen.importing.readers.mdbook.listings import listing
from coursegen.importing.source import as_list, as_map, joined
from coursegen.markup.options import parse_options
from coursegen.model.diagnostic import UsageError
from coursegen.translation.yaml_edit import dump_yaml

_BAD_QUESTION = "Questions of no known type or with no answer, kept in a comment"
_SPEAKER_NOTES = (
    "Speaker notes are now :::instructor notes. 'serve' shows them, and so does 'build "
    "--instructor'."
)
_QUIZ = re.compile(r"\{\{\s*#quiz\s+(?P<file>[^\s}]+)\s*\}\}\s*$")
_LISTING = re.compile(r"<Listing\b(?P<attributes>.*)>\s*$")
_SUMMARY_FIRST = re.compile(r"(\s|<!--.*?-->)*<summary", re.DOTALL)
_TYPED_DASH = r"(?<=[^\s|:>-] )---?(?= [^\s|:-])|(?<=\w)---(?=\w)"
_DASHES = {"--": "\N{EN DASH}", "---": "\N{EM DASH}"}
_PERMISSIONS = {"read": "R", "write": "W", "own": "O", "flow": "F"}


class Converter:
    """For one page, in the book's language or in a translator's."""

    def __init__(
        self, intake: Intake, book: Book, page: Page, translator: Translator | None = None
    ) -> None:
        self._intake = intake
        self._book = book
        self._page = page
        self._translator = translator
        self._question_ids = UniqueNames()
        self._rules = [
            BlockRule(_QUIZ, self._quiz),
            BlockRule(_LISTING, self._listing, until(r"^</Listing>")),
            BlockRule(
                re.compile(r"<details>(?P<rest>.*)"), self._speaker_notes, _to_end_of_details
            ),
            # The first only names the window, and every lesson has a list of its headings.
            BlockRule(re.compile(r"(\{\{\s*#title .*\}\}|<!-- toc -->)\s*$"), lambda _block: []),
        ]
        self._prose_rules = [ProseRule(r"\{\{\s*[#%].*?\}\}", self._directive)]
        if not any(re.search("katex|math|typst", name) for name in book.preprocessors):
            self._prose_rules.append(DOLLAR_RULE)
        if translator:
            self._prose_rules += SLIP_RULES
        if book.html.get("smart-punctuation") or book.html.get("curly-quotes"):
            self._prose_rules.append(ProseRule(_TYPED_DASH, lambda dash, _at: _DASHES[dash[0]]))
        if book.html.get("mathjax-support"):
            self._prose_rules.append(ProseRule(r"\\\\[(\[](?P<tex>(?s:.+?))\\\\[)\]]", _formula))
        if "aquascope" in book.preprocessors:
            self._prose_rules.append(ProseRule(r"@Perm(?:\[\w+\])?\{(?P<name>\w+)\}", _permission))

    def converted(self) -> Page:
        self._page.body = self._markdown(self._page.body)
        return self._page

    def _markdown(self, lines: list[Line]) -> list[Line]:
        return rewrite_prose(self._blocks(lines), self._prose_rules)

    def _blocks(self, lines: list[Line]) -> list[Line]:
        return rewrite_blocks(lines, self._rules, self._fence)

    def _fence(self, fence: Fence, title: str = "") -> list[Line] | None:
        if admonish := re.match(r"admonish\b *(?P<kind>[\w-]+(?![\w=-]))?(?P<rest>.*)", fence.info):
            return self._admonish(fence, admonish["kind"] or "note", admonish["rest"])
        if self._translator:
            code = self._translator.code(fence.info, fence.code)
            if code != fence.code:
                changed = listing(fence._replace(code=code), self._book, self._intake, title)
                return changed or spelling.fenced(fence.line, fence.info, {}, code)
        return listing(fence, self._book, self._intake, title)

    def _admonish(self, fence: Fence, kind: str, rest: str) -> list[Line]:
        options = parse_options(rest)
        title = options.get("title") or "".join(re.findall(r'^\s*"(.*)"', rest))
        body = self._blocks(fence.code)
        if options.get("collapsible") == "true":
            return spelling.folded(fence.line, title or kind.capitalize(), body)
        return spelling.callout(fence.line, kind, title, body)

    def _listing(self, block: Block) -> list[Line] | None:
        """That of mdbook-trpl-listing: code with a file's name above, and a caption below."""
        if not block.body:
            return None
        typed = parse_options(block.match["attributes"])
        on_fence = partial(self._fence, title=unescape(typed.get("file-name", "")))
        body = rewrite_blocks(trimmed(block.body[:-1]), self._rules, on_fence)
        number = typed.get("number") and f"Listing {typed['number']}"
        caption = ": ".join(filter(None, [number, typed.get("caption")]))
        if not caption:
            return body
        return spelling.container(block.line, "figure", caption, body)

    def _speaker_notes(self, block: Block) -> list[Line]:
        """A `details` element with no summary."""
        inside = [*block.line.saying(block.match["rest"].strip()), *block.body]
        if _SUMMARY_FIRST.match(text_of(inside)):
            return [*block.line.saying(block.match[0]), *self._blocks(block.body)]
        after = ""
        if "</details>" in inside[-1].text:
            notes, _, after = inside[-1].text.rpartition("</details>")
            inside[-1] = inside[-1]._replace(text=notes)
        if _SPEAKER_NOTES not in self._intake.report.notes:
            self._intake.report.notes.append(_SPEAKER_NOTES)
        note = spelling.container(block.line, "instructor", "", self._blocks(inside))
        return note + trimmed(inside[-1].saying(after))

    def _quiz(self, block: Block) -> list[Line] | None:
        path = joined(posixpath.dirname(block.line.path), block.match["file"])
        lines = self._intake.lines(path, block.line)
        if lines is None:
            return block.line.saying(spelling.set_aside(block.match[0]))
        try:
            quiz = self._intake.source.toml(path)
        except UsageError as error:
            self._intake.report.add(report.UNREADABLE, block.line, str(error))
            return block.line.saying(spelling.set_aside(block.match[0]))
        return self._questions(quiz, quizzes.question_places(lines), block.line)

    def _questions(self, quiz: dict[str, Any], places: list[Line], quiz_at: Line) -> list[Line]:
        ids = []
        unconverted = []
        for number, item in enumerate(as_list(quiz.get("questions"))):
            at = next(iter(places[number:]), quiz_at)
            typed = as_map(item)
            markdown = partial(self._field, at)
            record = quizzes.question(typed, as_map(quiz.get("multipart")), at, markdown)
            if record is None:
                self._intake.report.add(_BAD_QUESTION, at, str(typed.get("type", "")))
                unconverted += at.saying(spelling.set_aside(dump_yaml(item)))
                continue
            name = typed.get("id") or f"question-{len(self._page.quiz) + 1}"
            ids.append(self._question_ids.claim(id_from(str(name))))
            self._page.quiz.append({"id": ids[-1], **record})
            self._page.untranslated += self._translator is not None
        if not ids:
            return unconverted
        return quiz_at.saying(f":::quiz {' '.join(ids)}") + unconverted

    def _field(self, at: Line, typed: Any) -> str:
        # With a space at the end of a line, YAML could not write the text as a block.
        text = re.sub(r"(?m)[ \t]+$", "", str(typed)).strip("\n").expandtabs(4)
        return text_of(self._markdown(at.saying(text)))

    def _directive(self, match: re.Match[str], at: Line) -> str:
        self._intake.report.add(report.GENERATED, at, match[0])
        return spelling.set_aside(match[0])


def _to_end_of_details(opening: re.Match[str], following: list[str]) -> int:
    """As in a browser, one that is never closed takes the rest of the page."""
    depth = 0
    for count, text in enumerate([opening.string, *following]):
        depth += len(re.findall(r"<details\b", text)) - text.count("</details>")
        if depth <= 0:
            return count
    return len(following)


def _formula(match: re.Match[str], _at: Line) -> str:
    """Markdown took a backslash from each pair before MathJax saw it."""
    tex = re.sub(r"\\([\\_*{}\[\]|<>#])", r"\1", match["tex"]).strip()
    if match[0].startswith("\\\\["):
        return f"$${tex}$$"
    return f"${tex}$"


def _permission(match: re.Match[str], _at: Line) -> str:
    return f"<b>{_PERMISSIONS.get(match['name'], match['name'])}</b>"
