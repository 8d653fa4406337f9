"""Bytes into text."""

import codecs
import os

from coursegen.model.codes import Code
from coursegen.model.document import Unreadable
from coursegen.model.limits import MAX_RECORD_BYTES

SAVE_AS_UTF8 = "Save the file again with the encoding UTF-8."


def read_text(path: str | os.PathLike[str], limit: int | None = MAX_RECORD_BYTES) -> str:
    """A UTF-8 file's text, without a BOM and with line ends as `\\n`."""
    text = _decode(_read_bytes(path, limit))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text


def _read_bytes(path: str | os.PathLike[str], limit: int | None) -> bytes:
    try:
        with open(path, "rb") as file:
            if limit and os.fstat(file.fileno()).st_size > limit:
                message = f"The file is larger than the limit of {limit // 1_000_000} MB."
                hint = "Split it, and keep images and data in files of their own."
                raise Unreadable(Code.TOO_LARGE, message, 1, hint)
            return file.read()
    except OSError as error:
        message = f"The file cannot be read: {error.strerror}."
        raise Unreadable(Code.UNREADABLE, message, 1, "Check its permissions.") from None


def _decode(data: bytes) -> str:
    if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        first_nul = max(data.find(b"\0"), 0)
        message = "The file is UTF-16 or binary, not UTF-8 text."
        raise Unreadable(Code.ENCODING, message, _line_at(data, first_nul), SAVE_AS_UTF8)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        byte = error.object[error.start]
        message = f"The file is not UTF-8: byte 0x{byte:02X} is from another encoding."
        line = _line_at(data, error.start)
        raise Unreadable(Code.ENCODING, message, line, SAVE_AS_UTF8) from None


def _line_at(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1
