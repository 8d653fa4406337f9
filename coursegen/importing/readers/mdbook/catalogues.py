"""Translates chapters from `po/`, before they are converted, as mdbook-gettext does."""

import posixpath
import re
from typing import NamedTuple

from coursegen.importing import report
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.headings import plain_words
from coursegen.importing.markdown.lines import Line, retyped, text_of
from coursegen.importing.names import language_tag
from coursegen.importing.readers.mdbook.book import Book
from coursegen.importing.source import as_map, joined
from coursegen.model.document import Unreadable
from coursegen.translation.by_text import TextCatalogue, text_key
from coursegen.translation.po import read_po_file
from coursegen.translation.segmenting import segment_text
from coursegen.translation.segmenting.segments import HEADING

_ONLY_DIRECTIVE = re.compile(r"\{\{.*\}\}|</?Listing\b.*")


class Original:
    """A chapter in the book's own language. `keys` are its messages', by their segments."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.text = segment_text(text_of(lines), "markdown")
        self.keys = {
            index: text_key(segment.text, self.text.references)
            for index, segment in enumerate(self.text.segments)
            if segment.is_message and not _ONLY_DIRECTIVE.fullmatch(segment.text)
        }


class Translated(NamedTuple):
    """A chapter in another language, as far as a catalogue goes."""

    lines: list[Line]
    heading: str  # the words of its first, if that is translated
    missing: int  # messages
    has_text: bool  # whether more than its first heading is translated, where it has more


class Translator:
    """`typed` is its language as the catalogue's name spells it."""

    def __init__(self, typed: str, lang: str, catalogue: TextCatalogue) -> None:
        self.typed = typed
        self.lang = lang
        self._catalogue = catalogue

    def line(self, markdown: str) -> str | None:
        return self._catalogue.prose(text_key(markdown))

    def translate(self, original: Original) -> Translated:
        found = {index: self._catalogue.prose(key) for index, key in original.keys.items()}
        texts = {index: text for index, text in found.items() if text is not None}
        heading = ""
        if 0 in texts and original.text.segments[0].kind == HEADING:
            heading = plain_words(texts[0])
        missing = len(found) - len(texts)
        has_text = len(texts) > bool(heading) or bool(texts and not missing)
        lines = _traced(original.text.filled(texts, {}), original.lines)
        return Translated(lines, heading, missing, has_text)

    def code(self, info: str, code: list[Line]) -> list[Line]:
        """With its comments and strings translated. The rest of the code cannot change."""
        if not code:
            return code
        return retyped(code, self._catalogue.code.translated(info, text_of(code)))


def _traced(text: str, original: list[Line]) -> list[Line]:
    """A translation's lines, each counted as typed where the original's was."""
    typed = [line.text for line in original]
    lines = []
    position = 0
    for part in text.split("\n"):
        if part in typed[position:]:
            position = typed.index(part, position) + 1
            lines.append(original[position - 1])
        elif original:
            lines.append(original[min(position, len(original) - 1)]._replace(text=part))
    return lines


def translators_of(intake: Intake, book: Book) -> list[Translator]:
    folder = str(as_map(book.preprocessors.get("gettext")).get("po-dir", "po"))
    translators: dict[str, Translator] = {}
    for path in intake.source.files(joined(book.folder, folder), depth=0):
        typed, suffix = posixpath.splitext(posixpath.basename(path))
        lang = language_tag(typed)
        if suffix != ".po" or lang in (None, book.lang) or intake.lines(path) is None:
            continue
        try:
            messages = read_po_file(str(intake.source.root / path)).messages.values()
        except Unreadable as fault:
            intake.report.add(report.UNREADABLE, Line("", path, fault.line), fault.message)
        else:
            translators[str(lang)] = Translator(typed, str(lang), TextCatalogue(messages))
    return list(translators.values())
