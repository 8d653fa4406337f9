"""The start of a build: all that it reads before it opens a lesson."""

import os
from typing import NamedTuple

from coursegen.assets.store import AssetStore
from coursegen.load.runtime import find_runtime
from coursegen.load.settings import site_settings_file
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.identity import Identity
from coursegen.model.runtime import Runtime
from coursegen.model.site import Site
from coursegen.pipeline.fingerprints import Fingerprints
from coursegen.pipeline.identity import IdentityFinder
from coursegen.render.theme import Theme, find_theme


class Groundwork(NamedTuple):
    """An edit to a lesson changes none of it."""

    site: Site
    theme: Theme
    runtime: Runtime
    identity: Identity
    diagnostics: list[Diagnostic]


class Edits(NamedTuple):
    """Only units' files have changed since a build that had this groundwork."""

    groundwork: Groundwork
    files: set[str]  # by their paths in the site


def load_groundwork(
    site: Site, diagnostics: list[Diagnostic], fingerprints: Fingerprints, assets: AssetStore
) -> Groundwork:
    """Adds to the site's `diagnostics`."""
    root = site.root
    name = site.settings.theme
    theme = find_theme(root, site.settings, site.languages, fingerprints.digest)
    if name != "default" and not os.path.isdir(os.path.join(root, "themes", name)):
        file = site_settings_file(root, diagnostics)
        hint = "Create that folder, or remove 'theme' to use the built-in one."
        file.error(Code.THEME, f"There is no folder themes/{name}.", ("theme",), hint)
    runtime, faults = find_runtime(root, fingerprints.digest)
    diagnostics += faults
    identity = IdentityFinder(site, fingerprints, assets, diagnostics).find()
    return Groundwork(site, theme, runtime, identity, diagnostics)
