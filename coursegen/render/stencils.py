"""Renders a self-contained component's template once, with blanks, and not at each use.

A course has thousands of listings and callouts, but only a few sets of options among them.
"""

from typing import TYPE_CHECKING

from markupsafe import Markup

from coursegen.model.compiled import Component
from coursegen.model.references import MARK

if TYPE_CHECKING:
    from coursegen.render.page import Page

Stencil = list[str]
"""Pieces of HTML, and between each two the name of the component's field that goes there."""

_BLANKS = ("title", "body", "attributes")


class Stencils:
    """Of one renderer."""

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], Stencil] = {}

    def of(self, component: Component, page: "Page", layer: str) -> Stencil:
        """`layer` is a folder in templates/ that has its own templates for some components."""
        key = (
            page.lang,
            page.root,
            layer,
            component.template,
            bool(component.title),
            bool(component.body),
            bool(component.attributes),
            *component.options.items(),
        )
        if key not in self._known:
            self._known[key] = _render(component, page, layer)
        return self._known[key]


def _render(component: Component, page: "Page", layer: str) -> Stencil:
    """The template is given nothing that the key leaves out, so reading more is an error."""
    renderer = page.renderer
    variables = renderer.variables(page.lang) | {
        "theme": page.theme_url,
        "options": component.options,
        "note": 0,
    }
    for name in _BLANKS:
        variables[name] = Markup()
        if getattr(component, name):
            variables[name] = Markup(f"{MARK}{name}{MARK}")
    template = renderer.context.theme.template_in(layer, component.template)
    return renderer.render_template(template, variables).split(MARK)
