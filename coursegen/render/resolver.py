"""The templates' `html()`, which fills in a fragment's references for one page."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from coursegen.model import references
from coursegen.model.compiled import Component, Fragment
from coursegen.model.site import Language
from coursegen.render.jobs import LinkedUnit

if TYPE_CHECKING:
    from coursegen.render.page import Page


class Resolver:
    """Of one unit. `href` turns a URL from the root into one for this page.

    `layer` is a folder in templates/ that has its own templates for some components.
    """

    def __init__(
        self,
        page: "Page",
        linked: LinkedUnit,
        *,
        id_prefix: str = "",
        href: Callable[[str], str] | None = None,
        layer: str = "",
    ) -> None:
        context = page.renderer.context
        self.unit = page.renderer.unit(linked)
        self.linked = linked
        self.root = page.root
        self.id_prefix = id_prefix
        self.lang = context.languages[self.unit.lang]
        # Attributes for the unit's words, and for the interface's among them, on a fallback page.
        self.marks = self.interface_marks = Markup()
        if self.unit.lang != page.lang:
            self.marks = _language_marks(self.lang)
            self.interface_marks = _language_marks(context.languages[page.lang])
        self._page = page
        self._policy = context.target.links
        self._href = href or self._href_from_root
        self._layer = layer

    def __call__(self, fragment: Fragment) -> Markup:
        if references.MARK not in fragment:
            return Markup(fragment)
        return Markup(self._filled(fragment))

    def _filled(self, fragment: Fragment) -> str:
        if references.MARK not in fragment:
            return fragment
        pieces = fragment.split(references.MARK)
        pieces[1::2] = [self._fill(piece[0], piece[1:]) for piece in pieces[1::2]]
        return "".join(pieces)

    def component(self, component: Component, **variables: Any) -> Markup:
        """Renders it with its template, which gets `variables` too."""
        renderer = self._page.renderer
        own = self._variables_of(component) | {"html": self, "lesson": self.unit} | variables
        template = renderer.context.theme.template_in(self._layer, component.template)
        return Markup(renderer.render_template(template, self._page.variables | own))

    def _placed(self, component: Component) -> str:
        stencils = self._page.renderer.stencils
        if not stencils or not component.is_self_contained:
            return self.component(component)
        pieces = stencils.of(component, self._page, self._layer).copy()
        pieces[1::2] = [self._filled(getattr(component, name)) for name in pieces[1::2]]
        return "".join(pieces)

    def _variables_of(self, component: Component) -> dict[str, Any]:
        return {
            "title": self(component.title),
            "body": self(component.body),
            "options": component.options,
            "attributes": self(component.attributes),
            "parts": [self._variables_of(part) for part in component.parts],
            "note": component.note,
        }

    def _fill(self, kind: str, value: str) -> str:
        if kind == references.ID_PREFIX:
            return self.id_prefix
        if kind == references.ASSET:
            return self.root + value
        if kind == references.EQUATION:
            return escape(self.unit.cited_equations[int(value)])
        if kind == references.COMPONENT:
            return self._placed(self.unit.components[int(value)])
        return self._attribute(kind, value)

    def _attribute(self, kind: str, value: str) -> str:
        """After a space, or else nothing."""
        if kind == references.SIZES:
            return self._sizes(value)
        if kind == references.DEFAULT_TRACK and value == self._page.lang:
            return " default"
        if kind == references.LINK and (url := self.linked.links[int(value)]):
            return f' href="{self._href(url)}"'
        if kind == references.HOST_LINK and self._policy.has_host:
            return f' href="{value}"'
        return ""

    def _sizes(self, value: str) -> str:
        if not self._page.renderer.context.target.has_picture_sizes:
            return ""
        sizes, *choices = value.split(";")
        source_set = ", ".join(self.root + choice for choice in choices)
        return f' srcset="{source_set}" sizes="{sizes}"'

    def _href_from_root(self, url: str) -> str:
        address, _, anchor = url.partition("#")
        if anchor and address == self._policy.page_url(self._page.path):
            return f"#{anchor}"
        return self.root + url


def _language_marks(language: Language) -> Markup:
    marks = Markup(' lang="{}" dir="{}" data-script="{}"')
    return marks.format(language.tag, language.dir, language.script)
