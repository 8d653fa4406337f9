"""PO files, through Babel."""

import re
import secrets
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser, write_po

from coursegen.load.text import SAVE_AS_UTF8
from coursegen.model.codes import Code
from coursegen.model.diagnostic import UsageError
from coursegen.model.document import Unreadable
from coursegen.translation.marks import mark

_BASE = re.compile(r"coursegen-base:\s*([\w-]*)\.([\w-]*)(?: for ([\w-]+))?")
_OUR_CONTEXT = re.compile(r"[^/]+/.+ \S")
_CHARSET = re.compile(rb'^"Content-Type:.*charset=(?!CHARSET)([\w-]+)', re.MULTILINE)
_LANGUAGE = re.compile(r"^Language: *([^\s.]*)", re.MULTILINE)
_EXPORT_ID = re.compile(r"^Project-Id-Version: coursegen (\w+)", re.MULTILINE)
_WELL_FORMED = re.compile(
    rb'\s*(?:#.*|(?:msg(?:ctxt|id|id_plural|str(?:\[\d+\])?) +)?"(?>(?:[^"\\]++|\\.)*)")?\s*'
)
_HEADER = (
    "# Keep links, `code`, $formulas$ and <tags> as they are, and keep the coursegen-base comments."
)
_REPAIR = "Open it in a PO editor, or run 'msgfmt --check' on it."


class Base(NamedTuple):
    """Marks of the translation's file at the time of the export, which show up a later edit."""

    text: str = ""  # of the segment; empty if it had no translation
    layout: str = ""  # of all that lay outside the paired segments

    @classmethod
    def of(cls, translation: str, layout_mark: str) -> "Base":
        """For a segment whose translation is now `translation`."""
        if not translation:
            return cls(layout=layout_mark)
        return cls(mark(translation), layout_mark)


class Stray(NamedTuple):
    """A translation that matches no message. It goes in as an obsolete entry, to be copied from."""

    context: str
    text: str


class PoMessage(NamedTuple):
    """One segment of the source and its translation, as a PO file holds them."""

    context: str
    source: str
    translation: str
    is_fuzzy: bool
    base: Base
    line: int  # in the source when exported, and in the PO file when read
    path: str = ""
    note: str = ""
    previous: str = ""  # the source that a fuzzy translation was made from

    @property
    def is_reviewed(self) -> bool:
        return bool(self.translation) and not self.is_fuzzy

    @property
    def is_edited(self) -> bool:
        """Whether it has a reviewed translation other than the one that it was exported with."""
        return self.is_reviewed and mark(self.translation) != self.base.text

    @property
    def has_our_context(self) -> bool:
        """False if another tool has made the message, or has dropped its context."""
        return bool(_OUR_CONTEXT.match(self.context))


class PoFile(NamedTuple):
    """A PO file that has been read. Its messages are by context and source."""

    language: str
    export_id: str  # different for each export; empty if a platform has replaced the header
    messages: dict[tuple[str, str], PoMessage]
    exported_language: str = ""  # as the comments have it


def po_bytes(tag: str, messages: Iterable[PoMessage], strays: Iterable[Stray]) -> bytes:
    """A PO file for the language `tag`, with a new export id."""
    catalog = _empty_catalog(tag)
    for message in messages:
        # msgmerge keeps a translator's comment with its translation, and takes the others from the
        # newer file. Some platforms keep only those others. So the base goes in both.
        base = f"coursegen-base: {message.base.text}.{message.base.layout}"
        entry = catalog.add(
            message.source,
            message.translation,
            locations=[(message.path, message.line)],
            auto_comments=[message.note, f"{base} for {tag}"],
            user_comments=[base],
            previous_id=[message.previous] if message.previous else [],
            context=message.context,
        )
        # Babel takes "50% of" and "{x}" for placeholders, and msgfmt would then demand them of the
        # translation.
        entry.flags.clear()
        if message.is_fuzzy:
            entry.flags.add("fuzzy")
    for number, stray in enumerate(strays, 1):
        entry = Message(f"(no source {number})", stray.text, context=stray.context)
        catalog.obsolete[str(number)] = entry
    buffer = BytesIO()
    write_po(buffer, catalog, width=0, include_previous=True)
    return buffer.getvalue()


def _empty_catalog(tag: str) -> Catalog:
    catalog = Catalog(
        project="coursegen",
        version=secrets.token_hex(4),
        header_comment=_HEADER,
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )
    catalog.revision_date = catalog.creation_date
    try:
        catalog.locale = tag.replace("-", "_")
    except ValueError:
        # Babel could not read such a tag back, so only the comments name it.
        catalog.locale = None
    return catalog


class _Entries(Catalog):
    """Only lists what the parser finds.

    A real catalogue would join messages that have lost their contexts, and would refuse a whole
    file for a date or a language in its header.
    """

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Message] = []

    @property
    def num_plurals(self) -> int:
        return 6  # the most that any language has

    def __setitem__(self, _: object, message: Message) -> None:
        self.found.append(message)


def read_po_file(path: str) -> PoFile:
    """Raises `Unreadable` if it is not valid. Obsolete and plural entries are left out."""
    header = ""
    exported_language = ""
    messages = {}
    for entry in _parse(_checked_lines(path)):
        if not isinstance(entry.id, str) or not isinstance(entry.string, str):
            continue
        if not entry.id:
            header = header or entry.string
            continue
        base, language = _base_of(entry)
        exported_language = exported_language or language
        line = entry.lineno or 1
        context = entry.context or ""
        if (context, entry.id) in messages:
            context += f" (line {line})"
        messages[context, entry.id] = PoMessage(
            context=context,
            source=entry.id,
            translation=entry.string.strip(" \t\r\n"),
            is_fuzzy=entry.fuzzy,
            base=base,
            line=line,
            path=next((place for place, _ in entry.locations), ""),
        )
    return PoFile(
        _found(_LANGUAGE, header), _found(_EXPORT_ID, header), messages, exported_language
    )


def _found(pattern: re.Pattern[str], header: str) -> str:
    return next(iter(pattern.findall(header)), "")


def _checked_lines(path: str) -> list[bytes]:
    try:
        with open(path, "rb") as file:
            lines = file.read().removeprefix(b"\xef\xbb\xbf").splitlines()
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    # Babel lets a string with no closing quote through, less its last character.
    for number, line in enumerate(lines, 1):
        if b"\0" in line:
            message = "The file is UTF-16 or binary, not UTF-8 text."
            raise Unreadable(Code.BAD_PO, message, number, SAVE_AS_UTF8)
        if not _WELL_FORMED.fullmatch(line):
            raise Unreadable(Code.BAD_PO, "This line is not valid in a PO file.", number, _REPAIR)
    return lines


def _parse(lines: list[bytes]) -> list[Message]:
    stated = _CHARSET.search(b"\n".join(lines))
    charset = stated[1].decode() if stated else "utf-8"
    entries = _Entries()
    try:
        parser = PoFileParser(entries, ignore_obsolete=True, abort_invalid=True)
        parser.parse([line.decode(charset) for line in lines])
    except PoFileError as error:
        message = f"The PO file is not valid: {error}."
        raise Unreadable(Code.BAD_PO, message, error.lineno + 1, _REPAIR) from None
    except (ValueError, LookupError) as error:
        hint = "Save it as UTF-8, and check its header."
        raise Unreadable(Code.BAD_PO, f"The PO file cannot be read: {error}.", 1, hint) from None
    return entries.found


def _base_of(entry: Message) -> tuple[Base, str]:
    """With the language that it was exported for, if a comment says."""
    kept = _BASE.search(" ".join(entry.user_comments))
    newest = _BASE.search(" ".join(entry.auto_comments)) or kept
    if not newest:
        return Base(), ""
    return Base((kept or newest)[1], newest[2]), newest[3] or ""
