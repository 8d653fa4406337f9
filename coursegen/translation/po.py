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

_BASE = re.compile(r"coursegen-base:\s*([\w-]*)\.([\w-]*)")
_WELL_FORMED = re.compile(
    rb'\s*(?:#.*|(?:msg(?:ctxt|id|id_plural|str(?:\[\d+\])?) +)?"(?:[^"\\]++|\\.)*+")?\s*'
)
_REPAIR = "Open it in a PO editor, or run 'msgfmt --check' on it."


class Base(NamedTuple):
    """Marks of the translation's file at the time of the export, by which a later edit is noticed."""

    text: str = ""
    layout: str = ""


class PoMessage(NamedTuple):
    context: str
    source: str
    translation: str
    is_fuzzy: bool
    base: Base
    line: int  # in the source when exported, and in the PO file when read
    path: str = ""
    note: str = ""


class PoFile(NamedTuple):
    language: str
    export_id: str
    messages: dict[tuple[str, str], PoMessage]


def po_bytes(tag: str, messages: Iterable[PoMessage], strays: Iterable[tuple[str, str]]) -> bytes:
    """`strays` are translations that match no message. They go in as obsolete entries, to be copied from."""
    catalog = Catalog(
        project="coursegen",
        version=secrets.token_hex(4),
        header_comment="# Keep links, `code`, $formulas$ and <tags> as they are, and keep the coursegen-base comments.",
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
    for item in messages:
        notes = [item.note] + [f"coursegen-base: {item.base.text}.{item.base.layout}"] * any(
            item.base
        )
        message = catalog.add(
            item.source, item.translation, [(item.path, item.line)], (), notes, context=item.context
        )
        # Babel takes "50% of" and "{x}" for placeholders, and msgfmt would then demand them of the translation.
        message.flags = {"fuzzy"} if item.is_fuzzy else set()
    for number, (context, text) in enumerate(strays, 1):
        catalog.obsolete[str(number)] = Message(f"(no source {number})", text, context=context)
    buffer = BytesIO()
    write_po(buffer, catalog, width=0)
    return buffer.getvalue()


def read_po_file(path: str) -> PoFile:
    try:
        with open(path, "rb") as file:
            lines = file.read().removeprefix(b"\xef\xbb\xbf").splitlines()
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    # Babel lets a string with no closing quote through, less its last character.
    for number, line in enumerate(lines, 1):
        if b"\0" in line:
            raise Unreadable(
                Code.BAD_PO, "The file is UTF-16 or binary, not UTF-8 text.", number, SAVE_AS_UTF8
            )
        if not _WELL_FORMED.fullmatch(line):
            raise Unreadable(Code.BAD_PO, "This line is not valid in a PO file.", number, _REPAIR)
    try:
        catalog = read_po(lines, ignore_obsolete=True, abort_invalid=True)
    except PoFileError as error:
        raise Unreadable(
            Code.BAD_PO, f"The PO file is not valid: {error}.", error.lineno + 1, _REPAIR
        ) from None
    except (ValueError, LookupError) as error:
        hint = "Save it as UTF-8, and check its header."
        raise Unreadable(Code.BAD_PO, f"The PO file cannot be read: {error}.", 1, hint) from None
    messages = {}
    for message in catalog:
        if message.id and isinstance(message.id, str) and isinstance(message.string, str):
            found = _BASE.search(" ".join([*message.auto_comments, *message.user_comments]))
            base, context = Base(*found.groups()) if found else Base(), message.context or ""
            messages[context, message.id] = PoMessage(
                context,
                message.id,
                message.string.strip(" \t\r\n"),
                message.fuzzy,
                base,
                message.lineno or 1,
            )
    return PoFile(catalog.locale_identifier or "", catalog.version, messages)
