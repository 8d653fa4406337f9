"""Finds the pictures and pages that a site's settings name, and reports those that it cannot."""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple

from coursegen.assets.naming import made_asset
from coursegen.assets.store import AssetStore
from coursegen.load.header_links import header_links
from coursegen.load.settings import SettingsFile, site_settings_file
from coursegen.model.codes import Code
from coursegen.model.compiled import Asset, Recipe
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Unreadable
from coursegen.model.identity import Identity
from coursegen.model.paths import ASSETS
from coursegen.model.site import Site
from coursegen.pipeline.fingerprints import Fingerprints

# Outside the lessons' assets, so that each download of a course has them.
_ON_EVERY_PAGE = "-/site/"
_SVG = Recipe("svg", {"isolate_signs": False})
_LOGO = Recipe("emblem", {"width": 480, "height": 96})
_PREVIEW = Recipe("emblem", {"width": 1200, "height": 1200})
_ICON_SIDES = (64, 192, 512)


class _Named(NamedTuple):
    """A picture, as a settings file names it."""

    name: str
    file: SettingsFile
    key: str

    @property
    def is_svg(self) -> bool:
        return self.name.lower().endswith(".svg")


class IdentityFinder:
    """Adds faults to `diagnostics`."""

    def __init__(
        self, site: Site, digests: Fingerprints, store: AssetStore, diagnostics: list[Diagnostic]
    ) -> None:
        self._site = site
        self._digests = digests
        self._store = store
        self._diagnostics = diagnostics

    def find(self) -> Identity:
        """A site that names nothing reads no file."""
        site = self._site
        file = site_settings_file(site.root, self._diagnostics)
        logo = _Named(site.settings.logo, file, "logo")
        previews = {"": self._preview(_Named(site.settings.image, file, "image"))}
        for course in site.courses.values():
            own = SettingsFile(site.root, course.settings_path, self._diagnostics)
            previews[course.id] = self._preview(_Named(course.settings.image, own, "image"))
        return Identity(
            logo=self._made(logo, _SVG if logo.is_svg else _LOGO, _ON_EVERY_PAGE),
            icons=self._icons(_Named(site.settings.icon, file, "icon")),
            previews={course: asset for course, asset in previews.items() if asset},
            links=header_links(site, file),
        )

    def _icons(self, icon: _Named) -> dict[str, Asset]:
        recipes = {"any": _SVG}
        if not icon.is_svg:
            recipes = {
                f"{side}x{side}": Recipe(
                    "emblem", {"width": side, "height": side, "is_padded": True}
                )
                for side in _ICON_SIDES
            }
        made = {size: self._made(icon, recipe, _ON_EVERY_PAGE) for size, recipe in recipes.items()}
        return {size: asset for size, asset in made.items() if asset}

    def _preview(self, image: _Named) -> Asset | None:
        if image.is_svg:
            message = "Apps that preview a link do not show SVG."
            image.file.error(Code.BAD_VALUE, message, (image.key,), "Use a PNG or JPEG picture.")
            return None
        return self._made(image, _PREVIEW, ASSETS)

    def _made(self, picture: _Named, recipe: Recipe, folder: str) -> Asset | None:
        source = picture.name and self._source(picture)
        if not source:
            return None
        on_disk = os.path.join(self._site.root, source)
        source_digest = self._digests.digest(on_disk)
        try:
            product = self._store.product(on_disk, source_digest, recipe)
        except Unreadable as fault:
            message = f"'{picture.name}' cannot be used. {fault.message}"
            picture.file.error(Code.BAD_VALUE, message, (picture.key,), fault.hint)
            return None
        name = picture.key + posixpath.splitext(picture.name)[1]
        return made_asset(folder, name, source, source_digest, recipe, product)

    def _source(self, picture: _Named) -> str | None:
        """It lies beside the settings file, or in the assets/ folder there, and never outside."""
        root = Path(self._site.root)
        folder = root / posixpath.dirname(picture.file.path)
        for candidate in (folder / picture.name, folder / "assets" / picture.name):
            if not os.path.isfile(candidate) or not candidate.resolve().is_relative_to(root):
                continue
            source = candidate.resolve().relative_to(root)
            if not any(step.startswith(".") for step in source.parts):
                return source.as_posix()
        message = f"The picture '{picture.name}' is not in the site."
        hint = "Put it in an assets/ folder beside this file, and give its path from here."
        picture.file.error(Code.MISSING_FILE, message, (picture.key,), hint)
        return None
