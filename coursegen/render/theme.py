"""A theme's files: the site's own, over those of the built-in theme."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from coursegen.load.files import is_ignored
from coursegen.model.digest import digest_of
from coursegen.model.records import SiteRecord
from coursegen.model.site import Language

_COMPONENT = re.compile(r"templates/components/([\w-]+)\.html")
_PARTS = ("templates", "css", "js", "static", "locales")


class Theme(Struct, frozen=True):
    """Where a theme's files are. None has been read, except to hash it."""

    layers: list[str]  # folders, the site's first and the built-in one last
    # From a name such as css/10-base.css, to its copies in the order of the layers.
    files: dict[str, list[str]]
    digest: str
    # In the output. Its name changes with the files in it, so hosts may cache them for ever.
    folder: str
    accent: str  # as the site's settings have it

    @property
    def components(self) -> tuple[str, ...]:
        """The names of the site's own directives."""
        found = (_COMPONENT.fullmatch(name) for name in self.files)
        return tuple(match[1] for match in found if match)

    def template_in(self, layer: str, name: str) -> str:
        """The name of a template's copy in a layer's folder, if there is one, or else its own."""
        if layer and f"templates/{layer}/{name}" in self.files:
            return f"{layer}/{name}"
        return name

    def has_own(self, folder: str) -> bool:
        """Whether the site has a template in a folder of that name, in any target's layer."""
        names = (name for name in self.files if f"/{folder}/" in name)
        return not all(self.is_builtin(self.files[name][0]) for name in names)

    def is_builtin(self, path: str) -> bool:
        return path.startswith(self.layers[-1] + os.sep)


def builtin_theme() -> str:
    """In the wheel the theme is inside the package; in a checkout it is beside it."""
    package = Path(__file__).resolve().parent.parent
    packaged = package / "default_theme"
    return str(packaged if packaged.is_dir() else package.parent / "themes" / "default")


def find_theme(
    root: str,
    settings: SiteRecord,
    languages: dict[str, Language],
    digest_file: Callable[[str], str],
) -> Theme:
    """The built-in one, under the site's folder of that name if it has one."""
    layers = [builtin_theme()]
    own = os.path.realpath(os.path.join(root, "themes", settings.theme))
    if own not in layers and os.path.isdir(own):
        layers.insert(0, own)
    files: dict[str, list[str]] = {}
    for layer in layers:
        for file, path in _files_of(layer).items():
            files.setdefault(file, []).append(path)
    files = dict(sorted(files.items()))
    digests = {file: [digest_file(path) for path in paths] for file, paths in files.items()}
    served = [(file, each) for file, each in digests.items() if not file.startswith("templates/")]
    folder = f"-/theme/{digest_of(served, languages, settings.accent)[:12]}/"
    return Theme(layers, files, digest_of(digests), folder, settings.accent)


def _files_of(layer: str) -> dict[str, str]:
    """Their paths, by their names in the theme."""
    files = {}
    for part in _PARTS:
        for folder, subfolders, names in os.walk(os.path.join(layer, part)):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            prefix = folder[len(layer) + 1 :].replace(os.sep, "/")
            for name in names:
                if not is_ignored(name):
                    files[f"{prefix}/{name}"] = os.path.join(folder, name)
    return files
