"""MDN's compatibility data, and whether the oldest supported browsers have a feature."""

import json
from functools import cache

from harness import NODE_MODULES

from coursegen.render.lowering import OLDEST_BROWSERS

MDN_NAMES = {"ios_saf": "safari_ios", "chrome": "chrome", "firefox": "firefox"}


@cache
def features():
    """Each feature's support, by a key such as `css.selectors.has`."""
    found = {}

    def add(key, node):
        for name, inner in node.items():
            if name == "__compat":
                found[key] = inner["support"]
            else:
                add(f"{key}.{name}", inner)

    data = json.loads((NODE_MODULES / "@mdn/browser-compat-data/data.json").read_bytes())
    for area in ("api", "css", "javascript"):
        add(area, data[area])
    return found


def as_numbers(version):
    return [int(part) for part in version.lstrip("≤").split(".")]


def covers(statement, version, prefixes):
    added = statement["version_added"]
    if not added or added == "preview" or statement.keys() & {"flags", "alternative_name"}:
        return False
    if statement.get("prefix", "") not in prefixes:
        return False
    removed = statement.get("version_removed")
    if removed and removed != "preview" and as_numbers(removed) <= as_numbers(version):
        return False
    return as_numbers(added) <= as_numbers(version)


def is_too_new(key, prefixes=("",)):
    """False for a name that MDN does not know, such as one of the theme's own."""
    if key not in features():
        return False
    for browser, version in OLDEST_BROWSERS.items():
        statements = features()[key][MDN_NAMES[browser]]
        if isinstance(statements, dict):
            statements = [statements]
        if not any(covers(statement, version, prefixes) for statement in statements):
            return True
    return False
