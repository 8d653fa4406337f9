"""Adds files to a site: all of them or none, inside its folder, and never over another."""

import os
from collections.abc import Mapping
from pathlib import Path

from coursegen.model.diagnostic import UsageError


def create_files(root: Path, files: Mapping[str, str | bytes]) -> None:
    """`files` are by their paths from `root`. Raises `UsageError` if any cannot be written."""
    created: list[Path] = []
    try:
        for name in files:
            _refuse_obstacle(root, name)
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = content.encode()
            with path.open("xb") as file:
                created.append(path)
                file.write(content)
    except OSError as error:
        for path in created:
            path.unlink()
        raise UsageError(
            f"{error.filename or root} cannot be written: {error.strerror}."
        ) from error


def _refuse_obstacle(root: Path, name: str) -> None:
    path = root / name
    if os.path.lexists(path):
        raise UsageError(f"{path} already exists, so nothing was written.")
    for folder in Path(name).parents[:-1]:
        if (root / folder).is_symlink():
            raise UsageError(
                f"{root / folder} is a symbolic link, and coursegen does not write through links."
            )
