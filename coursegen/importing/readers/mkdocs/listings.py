"""Blocks of code: their options, and the files that they show."""

import posixpath
import re
from html import unescape

from coursegen.importing import report
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.blocks import Block, Fence
from coursegen.importing.markdown.lines import Line, trimmed
from coursegen.importing.markdown.spelling import fenced, line_ranges, set_aside
from coursegen.importing.readers.mkdocs.includes import INCLUDE, Include, Includes
from coursegen.markup.options import parse_options

VARIANTS = re.compile(r"\{\* *(?P<path>\S+)(?P<options>.*)\*\}\s*$")

_LANGUAGE = re.compile(r"\{? *\.?(?P<language>[\w#+.-]+)(?![^\s{}])")
_ANNOTATION = re.compile(r"(?<=[#/*;-] \()(\d+\))!")
_COLOURS = re.compile(r"</?(?:font|span|b|u|i)(?: [^<>]*)?>")
_LONGEST_RANGE = 10_000
_NO_SUCH_LINE = "Highlights of lines that the code lacks, which were left out"


class Listings:
    """Of one page."""

    def __init__(self, intake: Intake, includes: Includes) -> None:
        self._intake = intake
        self._includes = includes

    def fence(self, fence: Fence) -> list[Line] | None:
        language = ""
        rest = fence.info
        if match := _LANGUAGE.match(rest):
            language = match["language"]
            rest = rest[match.end() :]
        options = self._options(parse_options(rest.strip("{} ")), fence.line)
        only = len(fence.code) == 1 and INCLUDE.match(fence.code[0].text.strip())
        if only:
            include = self._includes.named_by(only, fence.code[0])
            return self._of_file(include, language, options, fence.code[0])
        code = self._expanded(fence.code)
        if fence.info == language and code == fence.code:
            return None
        return fenced(fence.line, language, self._within(code, options, fence.line), code)

    def variants(self, block: Block) -> list[Line]:
        """`{* file ln[3:9] hl[4] title["…"] *}`, whose numbers are all the file's."""
        typed = dict(re.findall(r"(\w+)\[([^\]]*)\]", block.match["options"]))
        shown = sorted(_numbers(typed.get("ln", "")))
        marked = _numbers(typed.get("hl", ""))
        if shown:
            marked = {place for place, number in enumerate(shown, 1) if number in marked}
        options = {"title": typed.get("title", "").strip("\"'"), "highlight": line_ranges(marked)}
        spans = ",".join(_as_span(run) for run in line_ranges(shown).split(",") if run)
        include = Include(self._includes.find(block.match["path"], block.line), spans)
        language = posixpath.splitext(include.path)[1].lstrip(".")
        stated = {name: value for name, value in options.items() if value}
        return self._of_file(include, re.sub("^py$", "python", language), stated, block.line)

    def _options(self, typed: dict[str, str], at: Line) -> dict[str, str]:
        options = {}
        for name, value in typed.items():
            if name == "title" and value:
                options["title"] = value
            elif name == "hl_lines" and _numbers(value):
                options["highlight"] = line_ranges(_numbers(value))
            elif name == "linenums":
                if first := re.match(r"[1-9]\d*", value):
                    options["numbers"] = re.sub("^1$", "", first[0])
            elif name not in ("hl_lines", "title", "copy", "annotate"):
                self._intake.report.add(report.CODE_OPTION, at, name)
        return options

    def _of_file(
        self, include: Include, language: str, options: dict[str, str], at: Line
    ) -> list[Line]:
        """With `file=`, so that translations share the code, wherever that shows the same."""
        whole = self._intake.lines(include.path, at)
        if whole is None:
            return at.saying(set_aside(at.text.strip()))
        code = self._expanded(self._includes.part_of(include, whole, at))
        options = self._within(code, options, at)
        if not code or code != whole[code[0].number - 1 : code[-1].number]:
            return fenced(at, language, options, code)
        content = self._intake.source.read(include.path)
        named = {"file": self._intake.add_asset(include.path, content)}
        if code != whole:
            named["lines"] = line_ranges(line.number for line in code)
        return fenced(at, language, named | options, [])

    def _within(self, code: list[Line], options: dict[str, str], at: Line) -> dict[str, str]:
        """The old site passed over highlights beyond the code's end, and showed the others."""
        marked = _numbers(options.get("highlight", ""))
        beyond = {number for number in marked if not 1 <= number <= len(code)}
        if not beyond:
            return options
        self._intake.report.add(_NO_SUCH_LINE, at, line_ranges(beyond))
        options = options | {"highlight": line_ranges(marked - beyond)}
        if marked == beyond:
            del options["highlight"]
        return options

    def _expanded(self, code: list[Line]) -> list[Line]:
        expanded = []
        for line in code:
            if match := INCLUDE.match(line.text.lstrip()):
                expanded += self._included(self._includes.named_by(match, line), line)
            else:
                expanded.append(line._replace(text=_ANNOTATION.sub(r"\1", line.text)))
        return expanded

    def _included(self, include: Include, at: Line) -> list[Line]:
        def convert(lines: list[Line]) -> list[Line]:
            return self._expanded(self._includes.part_of(include, lines, at))

        lines = self._intake.include(include.path, at, convert)
        if lines is None:
            return [at]
        indent = at.text.removesuffix(at.text.lstrip())
        return [line._replace(text=indent + line.text) for line in lines]


def without_colours(fence: Fence) -> list[Line]:
    """In an animated terminal, the code is HTML, and one line stands for a progress bar."""
    code = [line._replace(text=unescape(_COLOURS.sub("", line.text))) for line in fence.code]
    shown = [line for line in code if line.text.strip() != "---> 100%"]
    return fenced(fence.line, fence.info, {}, trimmed(shown))


def _numbers(typed: str) -> set[int]:
    """Of `1 3-5`, or `1,3:5`."""
    numbers: set[int] = set()
    for first, last in re.findall(r"(\d+)(?:[-:](\d+))?", typed):
        numbers.update(range(int(first), int(last or first) + 1)[:_LONGEST_RANGE])
    return numbers


def _as_span(run: str) -> str:
    first, _, last = run.partition("-")
    return f"{first}:{last or first}"
