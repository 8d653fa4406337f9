"""Finds out whether a site is vendored, and whether its `vendor/` folder is whole."""

import os
from collections.abc import Callable
from pathlib import Path

from msgspec import DecodeError, json

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.digest import DIGEST_LENGTH, digest_of
from coursegen.model.paths import is_safe_name
from coursegen.model.runtime import (
    VENDOR_RECORD,
    Runtime,
    Vendored,
    described_by,
    pins,
    runtime_folder,
)


def read_vendored(folder: Path) -> Vendored | None:
    """None if the record is missing or damaged."""
    try:
        vendored = json.decode((folder / VENDOR_RECORD).read_bytes(), type=Vendored)
    except (OSError, DecodeError, UnicodeError):
        return None
    if not all(map(is_safe_name, vendored.files)):
        return None
    return vendored


def find_runtime(root: str, digest_file: Callable[[str], str]) -> tuple[Runtime, list[Diagnostic]]:
    """The site's runtime, and an error for each file of `vendor/` that is not as it was written."""
    folder = Path(root, "vendor")
    vendored = None
    faults = {}
    if os.path.exists(folder / VENDOR_RECORD):
        vendored = read_vendored(folder)
        if vendored is None:
            faults[VENDOR_RECORD] = "This file is damaged."
        elif not pins().files.items() <= vendored.files.items():
            faults[VENDOR_RECORD] = "Another version of coursegen filled vendor/."
        else:
            for name, sha256 in vendored.files.items():
                if digest_file(str(folder / name)) != sha256[:DIGEST_LENGTH]:
                    faults[name] = "This file is missing, or has changed since it was vendored."
    version = digest_of([digest_file(str(path)) for path in described_by()], vendored)
    hint = "Run 'coursegen vendor' again, or delete vendor/ to use the CDN."
    diagnostics = [
        Diagnostic(f"vendor/{name}", 1, "error", Code.VENDOR, text, hint=hint)
        for name, text in faults.items()
    ]
    return Runtime(runtime_folder(version), vendored), diagnostics
