"""Zip files whose bytes depend only on what they hold."""

import io
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_UNIX = 3
_PLAIN_FILE = 0o100644
# An EPUB is known by its first bytes, so this file comes first and is not compressed.
_SIGNATURE = "mimetype"
_COMPRESSED_ALREADY = (".mp4", ".m4v", ".mov", ".webm", ".ogv", ".mp3", ".m4a", ".ogg", ".webp")


def write_zip(output: IO[bytes], files: Mapping[str, bytes | Path]) -> None:
    """With no trace of the time or of the system. A file on disk is never held in memory whole."""
    with ZipFile(output, "w") as archive:
        for name, content in sorted(files.items(), key=_order):
            entry = _entry(name)
            if isinstance(content, bytes):
                archive.writestr(entry, content)
                continue
            # The size decides whether the entry needs 64 bits.
            entry.file_size = content.stat().st_size
            with content.open("rb") as source, archive.open(entry, "w") as packed:
                shutil.copyfileobj(source, packed)


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    """A small archive, made in memory."""
    buffer = io.BytesIO()
    write_zip(buffer, files)
    return buffer.getvalue()


def _order(file: tuple[str, object]) -> tuple[bool, str]:
    name, _ = file
    return name != _SIGNATURE, name


def _entry(name: str) -> ZipInfo:
    entry = ZipInfo(name)
    entry.create_system = _UNIX
    entry.external_attr = _PLAIN_FILE << 16
    entry.compress_type = ZIP_DEFLATED
    if name == _SIGNATURE or name.endswith(_COMPRESSED_ALREADY):
        entry.compress_type = ZIP_STORED
    return entry
