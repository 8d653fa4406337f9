"""Refuses an output folder in which a build could destroy something."""

import os
from pathlib import Path

from coursegen.model.diagnostic import UsageError
from coursegen.model.paths import MANIFEST, OWN_PREFIX

_SOURCES = ("courses", "themes", "vendor", ".coursegen", ".git")
BYSTANDERS = frozenset({".git", ".gitkeep", ".gitignore", ".nojekyll", "CNAME", ".DS_Store"})


def refuse_overlap(output: str, root: str, *other_sources: str) -> None:
    """Raises `UsageError` if the output folder holds the site's sources, or lies among them."""
    target = Path(output).resolve()
    sources = [Path(root, name).resolve() for name in _SOURCES]
    sources += [Path(path).resolve() for path in other_sources]
    holds_sources = any(path.is_relative_to(target) for path in [Path(root).resolve(), *sources])
    lies_in_sources = any(target.is_relative_to(path) for path in sources)
    if holds_sources or lies_in_sources:
        raise UsageError(
            f"The output folder {output} overlaps the site's sources. Choose another with -o."
        )


def refuse_foreign(output: str) -> None:
    """Raises `UsageError` if the output folder is in use, and not by an earlier build."""
    if not os.path.lexists(output):
        return
    if not os.path.isdir(output):
        raise UsageError(f"The output folder {output} is a file. Choose another with -o.")
    names = os.listdir(output)
    foreign = sorted(
        name for name in names if name not in BYSTANDERS and not name.startswith(OWN_PREFIX)
    )
    if foreign and MANIFEST not in names:
        raise UsageError(
            f"The output folder {output} holds files that coursegen did not write, "
            f"such as '{foreign[0]}'. Empty it, or choose another with -o."
        )
