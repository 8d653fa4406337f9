"""The list, kept in the output folder, of the files that coursegen may replace or remove there."""

import json
import os

from coursegen.model.diagnostic import UsageError

OWN_PREFIX = ".coursegen-"
MANIFEST = f"{OWN_PREFIX}manifest.json"
PARTIAL = f"{OWN_PREFIX}partial"


def read_manifest(output: str) -> set[str]:
    path = os.path.join(output, MANIFEST)
    try:
        with open(path, "rb") as file:
            paths = set(json.load(file)["files"])
        # No file of ours is hidden or absolute, which also rules out `..` and `.git`.
        joined = "/".join(["", *paths]).replace(os.sep, "/")
    except FileNotFoundError:
        return set()
    except (ValueError, KeyError, TypeError, RecursionError):
        joined = "//"
    if "/." in joined or "//" in joined or "\0" in joined or (os.name == "nt" and ":" in joined):
        raise UsageError(
            f"{path} is damaged, so coursegen cannot tell which files are its own. Empty the folder."
        )
    return paths


def write_manifest(output: str, paths: set[str]) -> None:
    partial = os.path.join(output, PARTIAL)
    with open(partial, "w", encoding="utf-8", newline="\n") as file:
        file.write(
            json.dumps({"version": 1, "files": sorted(paths)}, ensure_ascii=False, indent=0) + "\n"
        )
    os.replace(partial, os.path.join(output, MANIFEST))
