"""Runs jobs. It keeps what pages share: templates, strings and the views of courses."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from msgspec import msgpack

from coursegen.load.catalogue import pick
from coursegen.model.catalogue import Edition
from coursegen.model.lesson import Lesson, Text
from coursegen.model.paths import to_url
from coursegen.render.jobs import Context, Files, Job, Part
from coursegen.render.outputs import BY_KIND
from coursegen.render.page import Page
from coursegen.render.policy import content_security_policy
from coursegen.render.sources import ThemeSources
from coursegen.render.strings import Strings
from coursegen.render.views import CourseView, Label, SiteView, make_label

if TYPE_CHECKING:
    from jinja2 import Environment

_LESSONS_KEPT = 200
_SELDOM_USED = ("scorm/", "assessment", "flashcards", "glossary", "redirect", "puzzle")
_decode_lesson = msgpack.Decoder(Lesson).decode


class Renderer:
    def __init__(self, context: Context) -> None:
        self.context, self.sources = context, ThemeSources(context.theme)
        self.read_blob: Callable[[str], bytes]
        self._editions: dict[tuple[str, str], Edition] = {}
        self._courses: dict[tuple[str, str], CourseView] = {}
        self._lessons: dict[str, Lesson] = {}
        self._strings: dict[str, Strings] = {}
        self._variables: dict[str, dict[str, Any]] = {}

    def prepare(self, editions: list[Edition], read_blob: Callable[[str], bytes]) -> None:
        """Takes what the next jobs need, and forgets other courses."""
        self.read_blob = read_blob
        self._editions = {(edition.id, edition.lang): edition for edition in editions}
        self._courses = {
            key: view
            for key, view in self._courses.items()
            if view.edition == self._editions.get(key)
        }

    def warm_up(self) -> None:
        """Loads what nearly every site needs. A fault in the theme is reported by the job that meets it."""
        with suppress(Exception):
            for lang in self.context.languages:
                self.variables(lang)
                self.strings(lang).number(1)
            for name in self.context.theme.files:
                if name.startswith("templates/") and not any(word in name for word in _SELDOM_USED):
                    self._environment.get_template(name.removeprefix("templates/"))

    def run(self, job: Job) -> Files:
        files: Files = BY_KIND[job.kind].render(self, job)
        return files

    def lesson(self, part: Part) -> Lesson:
        """A lesson's page, its course's print page and its search data are made one after another."""
        if part.blob not in self._lessons:
            if len(self._lessons) >= _LESSONS_KEPT:
                self._lessons.clear()
            self._lessons[part.blob] = _decode_lesson(self.read_blob(part.blob))
        return self._lessons[part.blob]

    def course(self, job: Job) -> CourseView:
        key = job.course, job.lang
        if key not in self._courses:
            self._courses[key] = CourseView(
                self._editions[key], partial(self.label, job.lang), self.context.languages
            )
        return self._courses[key]

    def strings(self, lang: str) -> Strings:
        if lang not in self._strings:
            self._strings[lang] = Strings(self.context.theme, self.context.languages[lang])
        return self._strings[lang]

    def label(self, reader: str, text: Text | str, lang: str = "") -> Label:
        """A bare string is taken to be in `lang`, or else in the reader's language."""
        languages = self.context.languages
        return make_label(
            Text(text, lang or reader) if isinstance(text, str) else text,
            languages[reader],
            languages,
        )

    def site(self, lang: str) -> SiteView:
        settings, languages, _ = (
            self.context.settings,
            self.context.languages,
            self.strings(lang).gettext,
        )
        first = next(iter(languages))
        title, description = (
            pick(settings.title, lang, first),
            pick(settings.description, lang, first),
        )
        return SiteView(
            lang=languages[lang],
            title=self.label(lang, title or _("Courses")),
            description=self.label(lang, description) if description else None,
            license=settings.license,
            base_url=settings.base_url,
            languages=languages,
            gettext=_,
        )

    def edit_url(self, path: str) -> str:
        pattern, path = self.context.settings.edit_url, to_url(path)
        return (
            pattern.replace("{path}", path)
            if "{path}" in pattern
            else pattern and f"{pattern.rstrip('/')}/{path}"
        )

    def page(self, job: Job, path: str, **addresses: Any) -> Page:
        return Page(self, job, path, **addresses)

    def variables(self, lang: str) -> dict[str, Any]:
        """Those that are the same on every page of a language."""
        if lang not in self._variables:
            strings = self.strings(lang)
            self._variables[lang] = self._environment.globals | {
                "site": self.site(lang),
                "lang": self.context.languages[lang],
                "is_preview": self.context.is_preview,
                "_": strings.gettext,
                "ngettext": strings.ngettext,
                "number": strings.number,
                "label": partial(self.label, lang),
                "csp": partial(content_security_policy, self.context),
                "sources": self.sources,
                "runtime": self.context.runtime,
            }
        return self._variables[lang]

    @cached_property
    def _environment(self) -> "Environment":
        from coursegen.render.templates import make_environment

        return make_environment(self.context.theme)

    def render_template(self, name: str, variables: dict[str, Any]) -> str:
        try:
            return self._environment.get_template(name).render(variables)
        except Exception as error:  # a site's template can raise anything
            from coursegen.render.templates import template_fault

            raise (template_fault(error, self.context.theme) or error) from None
