"""Bytes into text."""

import codecs
import os

from coursegen.model.codes import Code
from coursegen.model.document import Unreadable
from coursegen.model.limits import MAX_RECORD_BYTES

SAVE_AS_UTF8 = "Save the file again with the encoding UTF-8."


def read_text(path: str | os.PathLike[str], limit: int | None = MAX_RECORD_BYTES) -> str:
    """A UTF-8 file's text, without a BOM and with line ends as `\\n`."""
    try:
        with open(path, "rb") as file:
            if limit and os.fstat(file.fileno()).st_size > limit:
                raise Unreadable(
                    Code.TOO_LARGE,
                    f"The file is larger than the limit of {limit // 1_000_000} MB.",
                    1,
                    "Split it, and keep images and data in files of their own.",
                )
            data = file.read()
    except OSError as error:
        raise Unreadable(
            Code.UNREADABLE,
            f"The file cannot be read: {error.strerror}.",
            1,
            "Check its permissions.",
        ) from None
    if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        line = data.count(b"\n", 0, max(data.find(b"\0"), 0)) + 1
        raise Unreadable(
            Code.ENCODING, "The file is UTF-16 or binary, not UTF-8 text.", line, SAVE_AS_UTF8
        )
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        message = f"The file is not UTF-8: byte 0x{error.object[error.start]:02X} is from another encoding."
        raise Unreadable(
            Code.ENCODING, message, data.count(b"\n", 0, error.start) + 1, SAVE_AS_UTF8
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
