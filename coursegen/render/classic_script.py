"""Joins a theme's modules into one classic script.

Firefox before 147 runs no other kind of service worker. The modules share one scope, so their
top-level names must differ, and they may only import by name.
"""

import json
import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'\bimport\s*\{[^}]*\}\s*from\s*"([^"]+)";')
_EXPORT = re.compile(r"\bexport\s+(?=(?:async|class|const|function|let)\b)")


def classic_script(entry: str, read: Callable[[str], str], folder: str) -> str:
    """`read` gives a module's text by its name in the theme.

    `folder` leads from the script to the theme.
    """
    seen: set[str] = set()
    texts: list[str] = []

    def add(name: str) -> None:
        seen.add(name)
        text = read(name)
        for relative in _IMPORT.findall(text):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in seen:
                add(imported)
        own_url = f"new URL({json.dumps(folder + name)},location.href).href"
        text = _EXPORT.sub("", _IMPORT.sub("", text))
        texts.append(text.replace("import.meta.url", own_url))

    add(entry)
    return "\n".join(['"use strict";', *texts])
