"""The list, kept in the output folder, of the files that coursegen may replace or remove."""

import json
import os

from coursegen.model.diagnostic import UsageError
from coursegen.model.paths import MANIFEST, OWN_PREFIX

PARTIAL = f"{OWN_PREFIX}partial"


def read_manifest(output: str) -> set[str]:
    """Paths within the output folder. Raises `UsageError` rather than trust a damaged list."""
    path = os.path.join(output, MANIFEST)
    try:
        with open(path, "rb") as file:
            paths = set(json.load(file)["files"])
        if _could_be_ours(paths):
            return paths
    except FileNotFoundError:
        return set()
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise UsageError(
        f"{path} is damaged, so coursegen cannot tell which files are its own. Empty the folder."
    )


def _could_be_ours(paths: set[str]) -> bool:
    """No file of ours is hidden or absolute, which also rules out `..` and `.git`."""
    joined = "/".join(["", *paths]).replace(os.sep, "/")  # one search is faster than thousands
    forbidden = ["/.", "//", "\0"]
    if os.name == "nt":
        forbidden.append(":")
    return not any(text in joined for text in forbidden)


def write_manifest(output: str, paths: set[str]) -> None:
    """Replaces the list all at once."""
    text = json.dumps({"version": 1, "files": sorted(paths)}, ensure_ascii=False, indent=0)
    partial = os.path.join(output, PARTIAL)
    with open(partial, "w", encoding="utf-8", newline="\n") as file:
        file.write(text + "\n")
    os.replace(partial, os.path.join(output, MANIFEST))
