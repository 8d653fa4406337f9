"""Finds the source's licence files, and names the licences that they hold."""

import posixpath
import re

from coursegen.importing.source import Source

_FILE_NAME = re.compile(r"(licen[cs]e|copying|copyright|notice)([-._].*)?", re.IGNORECASE)
_CREATIVE_COMMONS = re.compile(
    r"Attribution(?P<NC>-NonCommercial)?(?P<SA>-ShareAlike)?(?P<ND>-NoDeriv\w+)?"
    r" (?P<version>\d\.\d)"
)
_BY_WORDING = {
    "Apache License Version 2.0": "Apache-2.0",
    "Permission is hereby granted, free of charge": "MIT",
    "CC0 1.0": "CC0 1.0",
    "Mozilla Public License Version 2.0": "MPL-2.0",
    "GNU GENERAL PUBLIC LICENSE Version 3": "GPL-3.0",
    "GNU GENERAL PUBLIC LICENSE Version 2": "GPL-2.0",
    "GNU Free Documentation License Version 1.3": "GFDL-1.3",
    "Redistribution and use in source and binary forms": "BSD",
}


def licence_files(source: Source, folder: str) -> list[str]:
    """Those in `folder`, or else in the nearest folder above it that has any."""
    while True:
        found = [
            path
            for path in source.files(folder, depth=0)
            if _FILE_NAME.fullmatch(posixpath.basename(path)) and source.has(path)
        ]
        if found or not folder:
            return found
        folder = posixpath.dirname(folder)


def licence_name(content: bytes) -> str:
    """Empty if it is none of the common ones."""
    opening = " ".join(content.decode(errors="replace").split())[:1500]
    if match := _CREATIVE_COMMONS.search(opening):
        terms = [term for term in ("NC", "SA", "ND") if match[term]]
        return f"CC {'-'.join(['BY', *terms])} {match['version']}"
    return next((name for words, name in _BY_WORDING.items() if words in opening), "")
