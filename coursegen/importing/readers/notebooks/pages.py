"""Writes a notebook's cells as one page."""

import re
from urllib.parse import unquote

from coursegen.importing.course import Page
from coursegen.importing.intake import Intake
from coursegen.importing.markdown import spelling
from coursegen.importing.markdown.blocks import Fence, rewrite_blocks
from coursegen.importing.markdown.headings import title_first
from coursegen.importing.markdown.html import html_rules
from coursegen.importing.markdown.lines import Line, text_of, trimmed
from coursegen.importing.markdown.prose import ProseRule, rewrite_prose
from coursegen.importing.markdown.slips import SLIP_RULES
from coursegen.importing.readers.notebooks.notebook import Cell, Notebook
from coursegen.importing.readers.notebooks.outputs import Outputs
from coursegen.importing.readers.notebooks.running import Plan, Session

_NOT_RUN = "Cells that cannot run in the browser, shown with their stored output"
# Links to the notebooks before and after, which every lesson now has.
_NAVIGATION = re.compile(r"(?>(<!--.*?-->|[\s|<>]|(?P<link>\[[^\]]*\]\([^()]*\.ipynb\)))+)")


class PageMaker:
    def __init__(self, intake: Intake, notebook: Notebook) -> None:
        self._intake = intake
        self._notebook = notebook
        self._session = Session(intake, notebook.path)
        self._outputs = Outputs(intake, notebook.path.removesuffix(".ipynb"))
        self._rules = [
            *html_rules(),
            *SLIP_RULES,
            ProseRule(r"\$\$(?s:.+?)\$\$|\$(?P<tex>[^$\n]++)\$(?!\d)", _formula),
            ProseRule(r"^#{1,6}(?=[^\W\d]\w* )", lambda marks, _at: f"{marks[0]} "),
        ]

    def page(self, lang: str, name: str) -> Page:
        body: list[Line] = []
        for cell in self._notebook.cells:
            if cell.kind == "code":
                body += self._code(cell)
            elif "remove-cell" not in cell.tags:
                body += self._text(cell)
            body += cell.at.saying("")
        return Page(lang, name, self._notebook.path, title_first(body))

    def _text(self, cell: Cell) -> list[Line]:
        if cell.kind != "markdown":
            return _listing(cell.at, "text", {}, cell.lines)
        text = text_of(cell.lines)
        if "|" in text and _NAVIGATION.fullmatch(text):
            return []
        lines = [line._replace(text=self._with_pictures(line, cell)) for line in cell.lines]
        return rewrite_prose(rewrite_blocks(lines, [], _closed), self._rules)

    def _with_pictures(self, line: Line, cell: Cell) -> str:
        def stored(address: re.Match[str]) -> str:
            data = cell.attachments.get(address[1]) or cell.attachments.get(unquote(address[1]))
            return self._outputs.picture(data or {}, line) or address[0]

        text = self._outputs.with_pictures_stored(line.text, line)
        return re.sub(r"""(?<=[("'])attachment:([^)"']+)""", stored, text)

    def _code(self, cell: Cell) -> list[Line]:
        is_shown = cell.tags.isdisjoint({"remove-cell", "remove-input"})
        plan = self._plan(cell, is_shown)
        lines = []
        if is_shown:
            code = trimmed(cell.at.saying(plan.code))
            lines = _listing(cell.at, self._notebook.language, plan.options, code)
        if plan.obstacle and lines:
            self._intake.report.add(_NOT_RUN, cell.at, plan.obstacle)
        if cell.tags.isdisjoint({"remove-cell", "remove-output"}):
            lines += rewrite_prose(self._outputs.lines(cell.outputs, cell.at), self._rules)
        return lines

    def _plan(self, cell: Cell, is_shown: bool) -> Plan:
        code = text_of(cell.lines)
        if self._notebook.language != "python":
            return Plan(code)
        error = next((output.ename for output in cell.outputs if output.ename), "")
        return self._session.plan(code, error, is_shown=is_shown)


def _listing(at: Line, language: str, options: dict[str, str], code: list[Line]) -> list[Line]:
    if not trimmed(code):
        return []
    return [*spelling.fenced(at, language, options, code), *at.saying("")]


def _closed(fence: Fence) -> list[Line]:
    """A cell's end closes a fence, which would otherwise take the cells after it."""
    return spelling.fenced(fence.line, "".join(fence.info.split()[:1]), {}, fence.code)


def _formula(match: re.Match[str], _at: Line) -> str | None:
    """Jupyter allows spaces inside the dollar signs."""
    if match["tex"] and match["tex"].strip():
        return f"${match['tex'].strip()}$"
    return None
