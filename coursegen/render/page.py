"""One page being rendered: its addresses, and the variables that every template gets."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup, escape

from coursegen.model import references
from coursegen.model.lesson import Fragment, Lesson
from coursegen.model.paths import course_path, to_url
from coursegen.model.site import Language
from coursegen.render.jobs import Job, Part
from coursegen.render.script_strings import with_strings

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

# Markup() would first ask whether the text is an object with markup of its own.
_as_markup = str.__new__


class Switch(NamedTuple):
    lang: Language
    url: str
    is_same_page: bool


class Page:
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
        """`elsewhere` is this page's path in each language that has it; `translations` are those for hreflang.

        A page that is `canonical` to another has no hreflang.
        """
        context, elsewhere = renderer.context, elsewhere or {}
        base = context.settings.base_url if is_indexed else ""
        course = renderer.course(job) if job.course else None
        self.kind, self.path, self.is_indexed = job.kind, path, is_indexed
        self.root = root or "../" * path.count("/") or "./"
        self.canonical = base and base + to_url(path if canonical is None else canonical)
        is_canonical = canonical in (None, path)
        listed = (
            (elsewhere if translations is None else translations) if base and is_canonical else ()
        )
        self.alternates = [
            (context.languages[lang].tag, base + to_url(elsewhere[lang])) for lang in listed
        ]
        if self.alternates and job.kind == "home":
            self.alternates.append(("x-default", base))
        self.switcher = []
        for lang, language in context.languages.items():
            nearest = (
                course_path(lang, job.course)
                if course and lang in course.edition.languages
                else f"{lang}/"
            )
            self.switcher.append(
                Switch(
                    language, self.root + to_url(elsewhere.get(lang, nearest)), lang in elsewhere
                )
            )
        self._renderer = renderer
        self.variables: dict[str, Any] = renderer.variables(job.lang) | {
            "page": self,
            "course": course,
            "root": self.root,
            "theme": self.root + context.theme.folder,
        }

    def render(self, template: str, **variables: Any) -> tuple[str, str]:
        self.variables |= variables
        file = self.path if self.path.endswith(".html") else f"{self.path}index.html"
        html = self._renderer.render_template(template, self.variables)
        return file, with_strings(html, self.variables["theme"], self.variables["lang"].code)

    def resolver(
        self,
        lesson: Lesson,
        part: Part,
        *,
        id_prefix: str = "",
        href: Callable[[str], str] | None = None,
        quiz_template: str = "partials/quiz.html",
        run_template: str | None = "partials/run.html",
    ) -> Callable[[Fragment], Markup]:
        """The templates' `html()`, which fills in a fragment's references.

        `href` turns a URL relative to the site's root into one for this page.
        """
        own_url = to_url(self.path)
        link = href or (
            lambda url: url[len(own_url) :] if url.startswith(f"{own_url}#") else self.root + url
        )

        def partial(template: str, **variables: Any) -> str:
            return self._renderer.render_template(
                template, self.variables | {"html": html, "lesson": lesson} | variables
            )

        def fill(kind: str, value: str) -> str:
            if kind == references.ID_PREFIX:
                return id_prefix
            if kind == references.ASSET:
                return self.root + value
            if kind == references.LINK:
                url = part.links[int(value)]
                return "" if url is None else f' href="{link(url)}"'
            if kind == references.STRING:
                lang, _, name = value.partition(":")
                return escape(self._renderer.strings(lang).gettext(references.CALLOUT_TITLES[name]))
            if kind == references.QUESTION:
                placed = lesson.placed[int(value)]
                return partial(
                    quiz_template,
                    questions=[question for question in lesson.quiz if question.id == placed],
                    is_placed=True,
                )
            return (
                partial(run_template, run=lesson.runs[int(value)], index=int(value))
                if run_template
                else ""
            )

        def html(fragment: Fragment) -> Markup:
            if references.MARK not in fragment:
                return _as_markup(Markup, fragment)
            pieces = fragment.split(references.MARK)
            pieces[1::2] = [fill(piece[0], piece[1:]) for piece in pieces[1::2]]
            return _as_markup(Markup, "".join(pieces))

        return html
