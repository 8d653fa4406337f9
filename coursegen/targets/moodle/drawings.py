"""A drawing that a page has inline, as a file that needs none of the page's styles."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from typing import Any

import tinycss2

from coursegen.markup.nodes import Node, classes_of, start_tag
from coursegen.recipes.svg import as_xml

_CLASS = re.compile(r'(?:\.|class\*="?)([\w-]+)')
_PAPER = "background:#fff;color:var(--color-text);font-family:var(--font-body)"


def drawing_as_file(svg: Node, theme_css: str, lang: str) -> str:
    """Painted by the theme as on a light page."""
    attributes = {name: value or "" for name, value in svg.attributes.items() if name != "xmlns"}
    attributes["class"] = " ".join(name for name in classes_of(svg) if name != "drawing")
    attributes["style"] = f"{_PAPER};{attributes.get('style', '')}"
    attributes = {"lang": lang} | attributes | {"data-scheme": "light"}
    classes = {name for node in svg.css("[class]") for name in classes_of(node)} - {"drawing"}
    css = "".join(_rules_for(classes, _parsed(theme_css)))
    style = f"<style>{escape(css, quote=False)}</style>"
    return as_xml(f"{start_tag('svg', attributes)}{style}{svg.inner_html}</svg>")


@lru_cache(maxsize=1)
def _parsed(css: str) -> list[Any]:
    return list(tinycss2.parse_stylesheet(css))


def _rules_for(classes: set[str], rules: list[Any]) -> Iterator[str]:
    """Those that declare the theme's colours, or name one of the classes."""
    for rule in rules:
        if rule.type == "qualified-rule":
            selector = tinycss2.serialize(rule.prelude)
            if ":root" in selector or _names_any(selector, classes):
                yield rule.serialize()
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("layer", "supports"):
            inner = "".join(_rules_for(classes, tinycss2.parse_rule_list(rule.content or [])))
            if inner:
                yield f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}{{{inner}}}"


def _names_any(selector: str, classes: set[str]) -> bool:
    beginnings = tuple(_CLASS.findall(selector))
    return any(name.startswith(beginnings) for name in classes)
