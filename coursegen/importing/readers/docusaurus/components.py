"""Docusaurus's admonitions and components, and MDX's imports, comments and expressions."""

import posixpath
import re
from typing import Any

from coursegen.importing import report
from coursegen.importing.course import Page
from coursegen.importing.intake import Intake
from coursegen.importing.markdown import spelling
from coursegen.importing.markdown.blocks import Block, BlockRule, Fence, rewrite_blocks, until
from coursegen.importing.markdown.dollars import DOLLAR_RULE
from coursegen.importing.markdown.front_matter import split_front_matter
from coursegen.importing.markdown.headings import headings_of, leading_heading
from coursegen.importing.markdown.html import opening_tag
from coursegen.importing.markdown.lines import Line, retyped, text_of
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.mdx.converter import BRACES, NO_COUNTERPART, Converter, within_line
from coursegen.importing.mdx.elements import Element, lines_in
from coursegen.importing.mdx.javascript import Imported, Markup, read_expression, read_module
from coursegen.importing.mdx.questions import questions_in
from coursegen.importing.readers.docusaurus.cards import CARD_LIST
from coursegen.importing.readers.docusaurus.config import Config, read_data
from coursegen.importing.readers.docusaurus.listings import listing
from coursegen.importing.source import as_list, as_map, joined

_TERM = r"\**+(?:[^\W\d_]|`[^`\n]++`)[\w ./*-]*+"
_WIKI_WORDS = rf"\[\[(?P<words>{_TERM}|\[{_TERM}\]\([^()\s]++\))\]\](?![(\[])"
_WIKI_LINK = "Terms in double brackets, which a plugin linked; the words are kept"
_MODULE = re.compile(
    r"""import\s+(?:["'{*]|\w+(?:\s*,|\s+from\s))|export\s+(?:const|let|var|function|default)\b"""
)
_ADMONITION = re.compile(
    r":{3,}\s*(?P<kind>\w[\w-]*)(?:\[(?P<label>.*)\])?(?:\{.*\})?\s*(?P<title>.*)"
)
_MOST_PARAGRAPHS = 30  # of one statement


class Docusaurus(Converter):
    def __init__(self, intake: Intake, page: Page, config: Config) -> None:
        super().__init__(intake, page)
        self._config = config
        self.components |= {
            "Tabs": self._tabs,
            "Admonition": self._admonition,
            "Details": self.details,
            "CodeBlock": self._code_block,
            "DocCardList": lambda element: element.line.saying(CARD_LIST),
            # Every lesson has a list of its headings.
            "TOCInline": lambda _element: [],
            "head": lambda element: self.set_aside(
                report.SCRIPTS, element.opening + element.children
            ),
        }
        self.phrases |= {"Link": self._link, "Image": self._image, "ThemedImage": self._image}
        self.rules += [
            BlockRule(_ADMONITION, _admonition_line),
            BlockRule(re.compile(r"\{/\* prettier-ignore[\w-]* \*/\}\s*$"), lambda _block: []),
            BlockRule(re.compile(r"\{\s*/\*"), _comment, until(r"\*/\s*\}")),
        ]
        self.prose_rules += [
            ProseRule(r"(?P<heading>^#++ .*)(?:\\\{|\{/\* *)(?P<id>#[\w-]++)[ */\\]*\}", _with_id),
            ProseRule(rf"(?<!\)){BRACES}", self._expression),
            ProseRule(_WIKI_WORDS, self._wiki_link),
            ProseRule(r"!\[[^\]]*+\]\([^()]*#gh-dark-mode-only\)", lambda _match, _at: ""),
            ProseRule(r"\]\((?P<address>(?:@site/|pathname://)[^\s()]*+)", self._aliased),
        ]
        if not config.has_formulas:
            self.prose_rules.append(DOLLAR_RULE)

    def converted(self) -> Page:
        self.page.body = self._without_modules(self.page.body)
        page = super().converted()
        # As on the old page. Languages then line up, whichever way each stated its title.
        top = leading_heading(page.body, headings_of(page.body))
        if page.listed_title and not (top and top.level == 1):
            heading = f"# {spelling.as_text(' '.join(page.listed_title.split()))}\n"
            page.body[:0] = Line("", page.path, 1).saying(heading)
        return page

    def aligned(self, lines: list[Line]) -> list[Line]:
        if self._config.has_indented_code:
            return lines
        return super().aligned(lines)

    def fence(self, fence: Fence) -> list[Line] | None:
        return listing(fence, self.intake.report)

    def address(self, value: Any) -> str:
        address = super().address(value).removeprefix("pathname://")
        if address.startswith("@site/"):
            return posixpath.relpath(self._file(address), posixpath.dirname(self.page.path) or ".")
        return address

    def other_component(self, element: Element) -> list[Line]:
        origin = self.scope.get(element.name)
        if isinstance(origin, Imported) and origin.path.endswith((".md", ".mdx")):
            return self._partial(element, self._file(origin.path, element.line))
        data = {name: self._data(value, element.line) for name, value in element.attributes.items()}
        if questions := questions_in(data):
            return self.quiz(element, questions, self._words) + self.blocks(element.children)
        return super().other_component(element)

    def _without_modules(self, lines: list[Line]) -> list[Line]:
        """The body of a file, whose imports and exports are now in `scope`."""

        def unwrapped(fence: Fence) -> list[Line] | None:
            return fence.code if fence.info == "mdx-code-block" else None

        self.scope["frontMatter"], body = split_front_matter(lines)
        if "mdx-code-block" in text_of(body):
            body = rewrite_blocks(body, [], unwrapped)
        return rewrite_blocks(body, [BlockRule(_MODULE, self._module, _to_end_of_statement)])

    def _module(self, block: Block) -> list[Line] | None:
        lines = lines_in(block)
        if not read_module(text_of(lines), self.scope):
            return None
        if re.search(r"=>|\bfunction\b", text_of(lines)):
            return self.set_aside(report.SCRIPTS, lines)
        return []

    def _file(self, address: str, at: Line | None = None) -> str:
        """The path that an import names."""
        address = address.rpartition("!")[2]
        if address.startswith(("@site/", "/")):
            return joined(self._config.root, address.partition("/")[2])
        importer = self.page.path if at is None else at.path
        path = joined(posixpath.dirname(importer), address)
        # A translation may use the source's file.
        own = self._config.folder_of(self.page.lang)
        shared = joined(self._config.docs_folder, posixpath.relpath(path or ".", own or "."))
        return next(filter(self.intake.source.has, [path, shared]), path)

    def _data(self, value: Any, at: Line) -> Any:
        if isinstance(value, Imported) and value.path.endswith((".json", ".js", ".ts")):
            return read_data(self.intake, self._file(value.path, at))
        return value

    def _partial(self, element: Element, path: str) -> list[Line]:
        def convert(lines: list[Line]) -> list[Line]:
            outer = self.scope
            self.scope = {"props": element.attributes}
            converted = self.prose(self.blocks(self._without_modules(lines)))
            self.scope = outer
            return converted

        included = self.intake.include(path, element.line, convert)
        if included is None:
            return retyped(element.opening, spelling.set_aside(text_of(element.opening)))
        return included

    def _words(self, value: str) -> str:
        """React shows a string as it is."""
        if isinstance(value, Markup):
            return self.html_as_markdown(" ".join(value.split()))
        return spelling.as_text(value.strip())

    def _tabs(self, element: Element) -> list[Line]:
        values = map(as_map, as_list(element.attributes.get("values")))
        labels = {str(value.get("value")): str(value.get("label", "")) for value in values}

        def label(pane: Element) -> str:
            if pane.name != "TabItem":
                return ""
            return pane.text("label") or labels.get(pane.text("value")) or pane.text("value")

        return self.tabs(element, label)

    def _admonition(self, element: Element) -> list[Line]:
        kind = element.text("type") or "note"
        body = self.blocks(element.children)
        return spelling.callout(element.line, kind, element.text("title"), body)

    def _code_block(self, element: Element) -> list[Line]:
        code: Any = text_of(element.children)
        if code.startswith("{"):
            code = read_expression(code[1:-1], self.scope)
        if isinstance(code, Imported):
            code = text_of(self.intake.lines(self._file(code.path), element.line) or [])
        if not isinstance(code, str):
            return self.set_aside(NO_COUNTERPART, element.opening + element.children)
        info = [element.text("language", "className").removeprefix("language-") or "text"]
        if title := element.text("title"):
            info.append(f'title="{title}"')
        if element.attributes.get("showLineNumbers"):
            info.append("showLineNumbers")
        fence = Fence(" ".join(info), element.line, element.line.saying(code.strip("\n")))
        return listing(fence, self.intake.report)

    def _link(self, element: Element) -> list[Line]:
        address = self.address(element.attributes.get("to") or element.attributes.get("href"))
        words = " ".join(text_of(self.prose(element.children)).split())
        return element.line.saying(f"{opening_tag('a', {'href': address})}{words}</a>")

    def _image(self, element: Element) -> list[Line]:
        named = element.attributes
        file = named.get("img") or named.get("src") or as_map(named.get("sources")).get("light")
        if not self.address(file):
            return self.set_aside(NO_COUNTERPART, element.opening)
        return element.line.saying(spelling.image(self.address(file), element.text("alt")))

    def _wiki_link(self, link: re.Match[str], at: Line) -> str:
        self.intake.report.add(_WIKI_LINK, at, link[0])
        return link["words"]

    def _aliased(self, link: re.Match[str], _at: Line) -> str:
        return f"]({self.address(link['address'])}"

    def _expression(self, match: re.Match[str], at: Line) -> str | None:
        code = match[0][1:-1].strip()
        if code.startswith("/*"):
            return within_line(_as_comment(match[0]), match)
        value = read_expression(code, self.scope)
        if isinstance(value, str):
            return self._words(value) or value
        if type(value) in (int, float) and not code[0].isdigit():
            return str(value)
        if re.match(r"(props|frontMatter)\.|new \w|[\w.]+\(", code):
            comment = self.set_aside(report.GENERATED, at.saying(match[0]))
            return within_line(text_of(comment), match)
        return None


def _to_end_of_statement(opening: re.Match[str], following: list[str]) -> int:
    """The first blank line before which it is whole."""
    ends = [count for count, text in enumerate([*following, ""]) if not text.strip()]
    for count in ends[:_MOST_PARAGRAPHS]:
        if read_module("\n".join([opening.string, *following[:count]]), {}):
            return count
    return 0


def _admonition_line(block: Block) -> list[Line]:
    """Only the opening line differs from a callout's."""
    title = block.match["label"] or block.match["title"]
    is_whole = title.endswith(":::")
    if is_whole:
        words = block.line.saying(title.rstrip(": "))
        return spelling.callout(block.line, block.match["kind"], "", words)
    return spelling.callout(block.line, block.match["kind"], title, [])[:1]


def _comment(block: Block) -> list[Line] | None:
    lines = lines_in(block)
    comment = re.match(r"(.*?\*/\s*\})\s*(.*)", text_of(lines), re.DOTALL)
    if comment is None:
        return None
    return retyped(lines, f"{_as_comment(comment[1])}\n{comment[2]}")


def _as_comment(typed: str) -> str:
    words = typed.strip("{} \n").removeprefix("/*").removesuffix("*/")
    return f"<!--{words.replace('-->', '-- >')}-->"


def _with_id(match: re.Match[str], _at: Line) -> str:
    return f"{match['heading']}{{{match['id']}}}"
