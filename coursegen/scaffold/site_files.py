"""The files that a new site has beside its lessons, whether `init` or `import` makes it."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from coursegen.load.settings import SITE_SETTINGS
from coursegen.model.diagnostic import Diagnostic
from coursegen.revisions.lock import LOCK_NAME
from coursegen.scaffold import schemas
from coursegen.scaffold.files import Files, create_files
from coursegen.translation.accepting import Acceptance
from coursegen.translation.originals import CourseWork, open_courses
from coursegen.translation.yaml_edit import dump_yaml

STARTER = Path(__file__).parent / "starter"
# A repository may have these already, and the site works without ours.
_CONVENIENCES = {
    "README.md": "README.md",
    ".gitignore": "gitignore",
    ".gitattributes": "gitattributes",
    ".vscode/settings.json": "vscode-settings.json",
    ".vscode/extensions.json": "vscode-extensions.json",
}
_WORTH_ADDING = {
    ".gitignore": " Add /output/ and /vendor/ to it.",
    ".gitattributes": " Add 'translations.lock merge=union' to it.",
}


def has_settings(root: Path) -> bool:
    return any(os.path.lexists(root / name) for name in SITE_SETTINGS)


def holds_site(root: Path, files: Files) -> bool:
    """Some of `files`, which are about to be written, may be left from a try that was killed."""
    if has_settings(root):
        return True
    found = (path for path in root.glob("courses/*/**/[!.]*") if path.is_file())
    return any(path.relative_to(root).as_posix() not in files for path in found)


def starter_text(name: str) -> str:
    return (STARTER / name).read_text("utf-8")


def site_files(root: Path, settings: dict[str, Any], notes: list[str]) -> dict[str, str]:
    """coursegen.yaml comes last, so that a folder is a site only once all else is there."""
    files = {f"{schemas.FOLDER}/{name}": text for name, text in schemas.schema_files().items()}
    for name, source in _CONVENIENCES.items():
        if os.path.lexists(root / name):
            notes.append(f"Kept your {name}." + _WORTH_ADDING.get(name, ""))
        else:
            files[name] = starter_text(source)
    files[SITE_SETTINGS[0]] = schemas.schema_comment("site", 0) + dump_yaml(settings)
    return files


def lock_file(
    course_files: Files, diagnostics: list[Diagnostic], amend: Callable[[CourseWork], object]
) -> dict[str, bytes]:
    """The lock, by its path, of a course that is not yet written. Empty if it needs none.

    Each published translation is current in it, unless `amend` then says otherwise.
    """
    with TemporaryDirectory() as folder:
        root = Path(folder)
        create_files(root, course_files)
        for work in open_courses(root, diagnostics):
            if Acceptance(list(work.site.languages), [], diagnostics, is_forced=True).run([work]):
                amend(work)
                work.save_lock()
        locks = root.glob(f"courses/*/{LOCK_NAME}")
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in locks}
