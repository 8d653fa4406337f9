"""What a cell gave when it was last run: text, tables, formulas and pictures."""

import binascii
import re
from base64 import b64decode
from itertools import groupby
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from coursegen.importing.intake import Intake
from coursegen.importing.markdown import spelling
from coursegen.importing.markdown.lines import Line, trimmed
from coursegen.importing.readers.notebooks.notebook import Output, whole

_LIVE = "Outputs that need scripts or a kernel, which were left out"
_BAD_PICTURE = "Stored pictures that are damaged, and were left out"

_PICTURES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/svg+xml": "svg"}
_DATA_ADDRESS = re.compile(r"data:(image/(?:png|jpeg|gif));base64,([\w+/=\s]+)")
_COLOUR = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
_STAND_IN = re.compile(r"<(IPython\.|Figure size)[^<>]*>")


class Outputs:
    """Of one page. Its pictures are named after it."""

    def __init__(self, intake: Intake, name: str) -> None:
        self._intake = intake
        self._name = name
        self._pictures = 0

    def lines(self, outputs: list[Output], at: Line) -> list[Line]:
        """Texts that follow one another are one `output` block."""
        shown = [(self._rich(output.data, at), output) for output in outputs]
        lines = []
        for is_text, run in groupby(shown, lambda pair: pair[0] is None):
            if is_text:
                lines += _text_block("".join(_text(output) for _, output in run), at)
            else:
                lines += at.saying("".join(f"{markdown}\n\n" for markdown, _ in run))
        return lines

    def picture(self, data: dict[str, Any], at: Line) -> str:
        """Stores the one among `data`, and gives its address. Empty if there is none."""
        kind = next((kind for kind in _PICTURES if kind in data), None)
        if kind is None:
            return ""
        content = whole(data[kind]).encode()
        try:
            if not content.lstrip().startswith(b"<"):
                content = b64decode(content)
        except binascii.Error:
            self._intake.report.add(_BAD_PICTURE, at, kind)
            return ""
        self._pictures += 1
        return self._intake.add_asset(f"{self._name}-{self._pictures}.{_PICTURES[kind]}", content)

    def with_pictures_stored(self, text: str, at: Line) -> str:
        """With a file's address for each picture that is embedded in it."""
        return _DATA_ADDRESS.sub(lambda found: self.picture({found[1]: found[2]}, at), text)

    def _rich(self, data: dict[str, Any], at: Line) -> str | None:
        """As Markdown. None if its plain text is the best that can be shown."""
        if address := self.picture(data, at):
            return spelling.image(address, "")
        if "text/markdown" in data:
            return whole(data["text/markdown"])
        if "text/latex" in data and "text/html" not in data:
            return whole(data["text/latex"])
        if "text/html" in data and (markdown := self._html(whole(data["text/html"]), at)):
            return markdown
        is_stand_in = _STAND_IN.fullmatch(whole(data.get("text/plain")))
        is_live = any(kind.startswith("application/vnd") for kind in data)
        if is_stand_in or is_live or (data and "text/plain" not in data):
            self._intake.report.add(_LIVE, at, ", ".join(data))
            return ""
        return None

    def _html(self, html: str, at: Line) -> str:
        """Its tables, pictures and frames. The rest is mostly its library's styles and scripts."""
        page = LexborHTMLParser(self.with_pictures_stored(html, at))
        parts = []
        for node in page.css("table, img[src], iframe[src]"):
            if node.tag == "table":
                parts.append(_table(node))
            else:
                parts.append(node.html or "")
        return "\n\n".join(filter(None, parts))


def _text(output: Output) -> str:
    if output.output_type == "stream":
        return whole(output.text)
    if output.output_type == "error":
        return f"{output.ename}: {output.evalue}".removesuffix(": ") + "\n"
    return whole(output.data.get("text/plain")) + "\n"


def _text_block(text: str, at: Line) -> list[Line]:
    """As a terminal would leave it, where a progress bar writes over itself."""
    rows = [row.rstrip("\r").rpartition("\r")[2] for row in _COLOUR.sub("", text).split("\n")]
    lines = trimmed(at.saying(re.sub(r"[\x00-\x08\x0b-\x1f]", "", "\n".join(rows))))
    if not lines:
        return []
    return [*spelling.fenced(at, "output", {}, lines), *at.saying("")]


def _table(table: LexborNode) -> str:
    """In Markdown, where a cell that spans others is followed by empty ones."""
    grid: dict[tuple[int, int], str] = {}
    rows = table.css("tr")
    for row_number, row in enumerate(rows):
        column = 0
        for cell in row.css("th, td"):
            while (row_number, column) in grid:
                column += 1
            for down in range(_span(cell, "rowspan")):
                grid |= {(row_number + down, column + n): "" for n in range(_span(cell, "colspan"))}
            words = spelling.as_text(" ".join(cell.text().split()))
            grid[row_number, column] = re.sub(r"^(\d+)\\", r"\1", words).replace("|", r"\|")
    if not grid:
        return ""
    columns = range(max(column for _, column in grid) + 1)
    lines = [[grid.get((row, column), "") for column in columns] for row in range(len(rows))]
    lines.insert(1, ["---" for _ in columns])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _span(cell: LexborNode, name: str) -> int:
    typed = cell.attributes.get(name) or ""
    if re.fullmatch(r"[1-9]\d?", typed):
        return int(typed)
    return 1
