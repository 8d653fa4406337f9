"""One page being rendered: its addresses, and the variables that every template gets."""

from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from coursegen.model.paths import course_path, to_url
from coursegen.model.site import Language
from coursegen.render.jobs import Job
from coursegen.render.required_tags import with_required_tags

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


class Switch(NamedTuple):
    """An item of the language menu."""

    lang: Language
    url: str
    is_same_page: bool


class Page:
    """`elsewhere` has its path in each language that has it, and hreflang lists `translations`.

    A page that is `canonical` to another has no hreflang.
    """

    def __init__(
        self,
        renderer: "Renderer",
        job: Job,
        path: str,
        *,
        elsewhere: dict[str, str] | None = None,
        translations: list[str] | None = None,
        canonical: str | None = None,
        root: str | None = None,
        is_indexed: bool = True,
    ) -> None:
        self.renderer = renderer
        self.kind = job.kind
        self.lang = job.lang
        self.path = path
        self.is_indexed = is_indexed
        self.root = root or "../" * path.count("/") or "./"
        self._elsewhere = elsewhere or {}
        self.scripts: list[str] = []  # that its questions and directives need
        self.canonical = ""
        self.alternates: list[tuple[str, str]] = []
        if is_indexed and renderer.context.settings.base_url:
            self._describe_for_search_engines(canonical or path, translations)
        self.theme_url = self.root + renderer.context.theme.folder
        self.course = renderer.course(job) if job.course else None
        self.switcher = [self._switch(each) for each in renderer.context.languages.values()]
        self.variables: dict[str, Any] = renderer.variables(job.lang) | {
            "page": self,
            "course": self.course,
            "root": self.root,
            "theme": self.theme_url,
        }

    def _describe_for_search_engines(self, canonical: str, translations: list[str] | None) -> None:
        context = self.renderer.context
        base = context.settings.base_url
        self.canonical = base + to_url(canonical)
        if canonical != self.path:
            return
        for lang in translations or self._elsewhere:
            url = base + to_url(self._elsewhere[lang])
            self.alternates.append((context.languages[lang].tag, url))
        if self.kind == "home":
            self.alternates.append(("x-default", base))

    def _switch(self, language: Language) -> Switch:
        """To this page, or else to the nearest that the language has."""
        lang = language.code
        course = self.course
        if lang in self._elsewhere:
            path = self._elsewhere[lang]
        elif course and lang in course.edition.languages:
            path = course_path(lang, course.id)
        else:
            path = f"{lang}/"
        return Switch(language, self.root + to_url(path), lang in self._elsewhere)

    def include_once(self, template: str, **variables: Any) -> Markup:
        """See `Renderer.include_once`."""
        return self.renderer.include_once(self, template, **variables)

    def render(self, template: str, **variables: Any) -> tuple[str, str]:
        """The path of its file, and its HTML."""
        self.variables |= variables
        html = self.renderer.render_template(template, self.variables)
        html = with_required_tags(html, self)
        if self.path.endswith(".html"):
            return self.path, html
        return f"{self.path}index.html", html
