"""Works out each element's style in a drawing, since e-readers apply few of its rules or none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2
from cssselect2 import ElementWrapper, Matcher, SelectorError, compile_selector_list

from coursegen.targets.epub.styles import Declarations, declared, resolved

_IS_COMPUTED = re.compile(r"(var|light-dark)\(").search


def styles_in(root: Element, theme_css: str) -> dict[Element, Declarations]:
    """What the theme's rules, the drawing's own and its `style` attributes give each element.

    An attribute such as `fill="var(--color-accent)"` gets its value in place.
    """
    matcher = Matcher()
    for css in (theme_css, *(style.text or "" for style in root.iter("style"))):
        _add_rules(matcher, css)
    return dict(_cascade(ElementWrapper.from_xml_root(root), matcher, {}))


def _add_rules(matcher: Matcher, css: str) -> None:
    """Those under `@media` are for dark screens or for animation, and so are left out."""
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type != "qualified-rule":
            continue
        # A browser skips a rule that it cannot read too.
        with suppress(SelectorError):
            for selector in compile_selector_list(rule.prelude):
                matcher.add_selector(selector, declared(rule.content))


def _cascade(
    wrapper: ElementWrapper, matcher: Matcher, inherited: dict[str, list[Any]]
) -> Iterator[tuple[Element, Declarations]]:
    element = wrapper.etree_element
    declarations = []
    for _specificity, _order, pseudo_element, block in matcher.match(wrapper):
        if not pseudo_element:
            declarations += block
    declarations += declared(element.get("style", ""))
    declarations.sort(key=lambda each: each.important)
    variables = inherited | {each.name: each.value for each in declarations}
    for name, value in element.items():
        if _IS_COMPUTED(value):
            element.set(name, resolved(tinycss2.parse_component_value_list(value), variables))
    yield element, {each.lower_name: resolved(each.value, variables) for each in declarations}
    for child in wrapper.iter_children():
        yield from _cascade(child, matcher, variables)
