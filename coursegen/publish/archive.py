"""Zip files whose bytes depend only on what they hold."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3
_PLAIN_FILE = 0o100644


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    """An archive of `files`, by name, with no trace of the time or of the system that made it."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.create_system = _UNIX
            entry.external_attr = _PLAIN_FILE << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return buffer.getvalue()
