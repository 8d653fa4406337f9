"""PO files, through Babel."""

import re
import secrets
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

from coursegen.load.text import SAVE_AS_UTF8
from coursegen.model.codes import Code
from coursegen.model.diagnostic import UsageError
from coursegen.model.document import Unreadable
from coursegen.translation.marks import mark

_BASE = re.compile(r"coursegen-base:\s*([\w-]*)\.([\w-]*)")
_WELL_FORMED = re.compile(
    rb'\s*(?:#.*|(?:msg(?:ctxt|id|id_plural|str(?:\[\d+\])?) +)?"(?:[^"\\]++|\\.)*+")?\s*'
)
_DATE_HEADER = re.compile(rb'^"(?:POT-Creation|PO-Revision)-Date:[^\\]*\\n"')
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


class PoFile(NamedTuple):
    """A PO file that has been read. Its messages are by context and source."""

    language: str
    export_id: str  # random, and different for each export
    messages: dict[tuple[str, str], PoMessage]


def po_bytes(tag: str, messages: Iterable[PoMessage], strays: Iterable[Stray]) -> bytes:
    """A PO file for the language `tag`, with a new export id."""
    catalog = _empty_catalog(tag)
    for message in messages:
        notes = [message.note]
        if any(message.base):
            notes.append(f"coursegen-base: {message.base.text}.{message.base.layout}")
        entry = catalog.add(
            message.source,
            message.translation,
            locations=[(message.path, message.line)],
            auto_comments=notes,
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
    write_po(buffer, catalog, width=0)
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
        # Babel could not read such a tag back, so the import will ask for it.
        catalog.locale = None
    return catalog


def read_po_file(path: str) -> PoFile:
    """Raises `Unreadable` if it is not valid. Obsolete and plural entries are left out."""
    catalog = _parse(_checked_lines(path))
    messages = {}
    for entry in catalog:
        if not entry.id or not isinstance(entry.id, str) or not isinstance(entry.string, str):
            continue
        context = entry.context or ""
        messages[context, entry.id] = PoMessage(
            context=context,
            source=entry.id,
            translation=entry.string.strip(" \t\r\n"),
            is_fuzzy=entry.fuzzy,
            base=_base_of(entry),
            line=entry.lineno or 1,
        )
    return PoFile(catalog.locale_identifier or "", catalog.version, messages)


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


def _parse(lines: list[bytes]) -> Catalog:
    # Babel refuses a whole file for a date in a form that gettext accepts, and no date is needed.
    lines = [_DATE_HEADER.sub(b'""', line) for line in lines]
    try:
        return read_po(lines, ignore_obsolete=True, abort_invalid=True)
    except PoFileError as error:
        message = f"The PO file is not valid: {error}."
        raise Unreadable(Code.BAD_PO, message, error.lineno + 1, _REPAIR) from None
    except (ValueError, LookupError) as error:
        hint = "Save it as UTF-8, and check its header."
        raise Unreadable(Code.BAD_PO, f"The PO file cannot be read: {error}.", 1, hint) from None


def _base_of(entry: Message) -> Base:
    found = _BASE.search(" ".join([*entry.auto_comments, *entry.user_comments]))
    if not found:
        return Base()
    return Base(*found.groups())
