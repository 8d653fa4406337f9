"""Runs jobs. It keeps what pages share: templates, strings and the views of courses."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from coursegen.load.texts import pick
from coursegen.model.catalogue import Edition
from coursegen.model.compiled import Text
from coursegen.model.paths import to_url
from coursegen.render.jobs import Context, Files, Job, LinkedUnit
from coursegen.render.label import Label, make_label
from coursegen.render.page import Page
from coursegen.render.pieces import Store
from coursegen.render.policy import content_security_policy
from coursegen.render.resolver import Resolver
from coursegen.render.sources import ThemeSources
from coursegen.render.stencils import Stencils
from coursegen.render.strings import Strings
from coursegen.render.views import CourseView, SiteView

if TYPE_CHECKING:
    from jinja2 import Environment
    from jinja2.environment import TemplateModule

_UNITS_KEPT = 200
_SELDOM_USED = (
    "moodle/",
    "scorm/",
    "epub/",
    "assessment",
    "flashcards",
    "glossary",
    "redirect",
    "report",
    "components/",
)


class Renderer:
    """One for each context. `prepare` comes before any job."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.sources = ThemeSources(context.theme)
        self.store: Store
        self._editions: dict[tuple[str, str], Edition] = {}
        self._courses: dict[tuple[str, str], CourseView] = {}
        self._units: dict[str, Any] = {}
        self._strings: dict[str, Strings] = {}
        self._variables: dict[str, dict[str, Any]] = {}
        self._macros: dict[tuple[str, str], TemplateModule] = {}
        self._policies: dict[tuple[tuple[str, ...], bool], str] = {}
        # A site's own templates may read anything of the page, so what they make is not shared.
        self.stencils: Stencils | None = None
        if not context.theme.has_own("directives"):
            self.stencils = Stencils()
        self._shares_partials = not context.theme.has_own("partials")
        self._last_included: dict[str, tuple[object, Markup]] = {}

    def prepare(self, editions: list[Edition], store: Store) -> None:
        """Takes what the next jobs need, and forgets other courses."""
        self.store = store
        self._editions = {(edition.id, edition.lang): edition for edition in editions}
        self._courses = {
            key: view
            for key, view in self._courses.items()
            if view.edition == self._editions.get(key)
        }

    def warm_up(self) -> None:
        """Loads what nearly every site needs. A theme's fault is left for the job that meets it."""
        with suppress(Exception):
            for lang in self.context.languages:
                self.variables(lang)
                self.strings(lang).number(1)
            for name in self.context.theme.files:
                is_seldom_used = any(word in name for word in _SELDOM_USED)
                if name.startswith("templates/") and not is_seldom_used:
                    self._environment.get_template(name.removeprefix("templates/"))

    def run(self, job: Job) -> Files:
        """Raises `ThemeFault` if the theme cannot render it."""
        files: Files = self.context.target.output(job.kind).render(self, job)
        return files

    def unit(self, linked: LinkedUnit) -> Any:
        """A `CompiledUnit` of its own kind. A lesson's page, print and search data share it."""
        if linked.blob not in self._units:
            # Imported only now, since a build that shows no unit afresh needs no kinds.
            from coursegen.content.unit import decode_unit

            if len(self._units) >= _UNITS_KEPT:
                self._units.clear()
            self._units[linked.blob] = decode_unit(self.store.get(linked.blob))
        return self._units[linked.blob]

    def course(self, job: Job) -> CourseView:
        """The job's edition, as templates see it."""
        key = job.course, job.lang
        if key not in self._courses:
            label = partial(self.label, job.lang)
            self._courses[key] = CourseView(
                self._editions[key], label, self.context.languages, self.context.target.links
            )
        return self._courses[key]

    def strings(self, lang: str) -> Strings:
        """The interface's, in one of the site's languages."""
        if lang not in self._strings:
            self._strings[lang] = Strings(self.context.theme, self.context.languages[lang])
        return self._strings[lang]

    def label(self, reader: str, text: Text | str, lang: str = "") -> Label:
        """A bare string is taken to be in `lang`, or else in the reader's language."""
        if isinstance(text, str):
            text = Text(text, lang or reader)
        return make_label(text, self.context.languages[reader], self.context.languages)

    def site(self, lang: str) -> SiteView:
        """The site, as templates see it."""
        settings = self.context.settings
        languages = self.context.languages
        _ = self.strings(lang).gettext
        first_lang = next(iter(languages))
        title = pick(settings.title, lang, first_lang)
        description = pick(settings.description, lang, first_lang)
        return SiteView(
            lang=languages[lang],
            title=self.label(lang, title or _("Courses")),
            description=self.label(lang, description) if description else None,
            license=settings.license,
            base_url=settings.base_url,
            languages=languages,
            gettext=_,
            is_by_machine=lang in self.context.by_machine,
        )

    def edit_url(self, path: str) -> str:
        """Where a file can be edited. Empty if the site does not say."""
        pattern = self.context.settings.edit_url
        if pattern and "{path}" not in pattern:
            pattern = pattern.rstrip("/") + "/{path}"
        return pattern.replace("{path}", to_url(path))

    def page(self, job: Job, path: str, **addresses: Any) -> Page:
        """See `Page`."""
        return Page(self, job, path, **addresses)

    def resolver(self, page: Page, linked: LinkedUnit) -> Resolver:
        """For a page that shows one unit, and so loads that unit's scripts."""
        page.scripts = self.unit(linked).scripts
        return Resolver(page, linked)

    def variables(self, lang: str) -> dict[str, Any]:
        """Those that are the same on every page of a language."""
        if lang not in self._variables:
            strings = self.strings(lang)
            self._variables[lang] = {
                "site": self.site(lang),
                "lang": self.context.languages[lang],
                "identity": self.context.identity,
                "site_scripts": self.context.settings.scripts,
                "target": self.context.target,
                "_": strings.gettext,
                "ngettext": strings.ngettext,
                "number": strings.number,
                "strings_of": self.strings,
                "label": partial(self.label, lang),
                "macros": partial(self._macros_of, lang),
                "csp": self._policy,
                "sources": self.sources,
                "runtime": self.context.runtime,
            }
        return self._variables[lang]

    def _policy(self, inline_scripts: Sequence[str] = (), runs_code: object = False) -> str:
        key = tuple(inline_scripts), bool(runs_code)
        if key not in self._policies:
            self._policies[key] = content_security_policy(self.context, *key)
        return self._policies[key]

    def _macros_of(self, lang: str, template: str) -> "TemplateModule":
        """Like Jinja's `import … with context`, which would run the template again at each use."""
        if (lang, template) not in self._macros:
            module = self._environment.get_template(template).make_module(self.variables(lang))
            self._macros[lang, template] = module
        return self._macros[lang, template]

    def include_once(self, page: Page, template: str, **variables: Any) -> Markup:
        """Like Jinja's `include`, for a partial that neighbouring pages of a course have alike.

        It may read `variables`, `course`, `root`, `theme`, and what the language's pages share.
        """
        inputs = (page.lang, page.root, page.course, variables)
        last_inputs, html = self._last_included.get(template, (None, Markup()))
        if inputs != last_inputs or not self._shares_partials:
            html = Markup(self.render_template(template, page.variables | variables))
            self._last_included[template] = inputs, html
        return html

    @cached_property
    def _environment(self) -> "Environment":
        from coursegen.render.templates import make_environment

        return make_environment(self.context.theme, self.context.target.layer)

    def render_template(self, name: str, variables: dict[str, Any]) -> str:
        """Raises `ThemeFault`, with the template's line, for whatever goes wrong in it."""
        try:
            return self._environment.get_template(name).render(variables)
        except Exception as error:  # a site's template can raise anything
            from coursegen.render.templates import template_fault

            raise (template_fault(error, self.context.theme) or error) from None
