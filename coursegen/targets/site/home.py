"""The language chooser at the root, and each language's home page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from coursegen.model.catalogue import Edition, nearest_edition
from coursegen.model.compiled import Text
from coursegen.model.paths import course_path
from coursegen.model.site import HOME_PAGE
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner
from coursegen.targets.site.course import course_job
from coursegen.targets.site.lesson import lesson_job, render_lesson

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


class Card(Struct, frozen=True):
    """A course in a catalogue. `lang` is not the reader's if the course lacks that language."""

    id: str
    lang: str
    path: str
    title: Text
    description: Text | None
    languages: list[str]
    # Those that count towards progress, in order, with their aliases.
    lessons: dict[str, tuple[str, ...]]
    minutes: int
    assessment_places: dict[str, int]
    exercises: dict[str, tuple[str, ...]]  # their ids, by lesson
    is_by_machine: bool


def plan(planner: Planner) -> Iterator[Job]:
    yield Job("home", planner.languages[0], subject="chooser")
    for lang in planner.languages:
        if edition := opening_course(planner, lang):
            yield course_job(planner, edition, is_home=True)
        elif _has_text(planner, lang):
            text = lesson_job(planner, planner.pages[lang], HOME_PAGE)
            yield replace(text, kind="home", data=(text.data, cards(planner, lang)))
        else:
            yield Job("home", lang, data=cards(planner, lang))


def opening_course(planner: Planner, lang: str) -> Edition | None:
    """A site with one course opens on it, unless it has a home page of its own."""
    theme = planner.context.theme
    has_own_template = not theme.is_builtin(theme.files["templates/catalogue.html"][0])
    courses = list(planner.catalogue.courses.values())
    if len(courses) != 1 or has_own_template or _has_text(planner, lang):
        return None
    return courses[0].get(lang)


def is_own_page(planner: Planner, lang: str) -> bool:
    """Whether a language's home page is canonical, and no copy of a course's or another's."""
    if _has_text(planner, lang):
        return lang in planner.versions(planner.pages[lang], HOME_PAGE).by_lang
    return opening_course(planner, lang) is None


def _has_text(planner: Planner, lang: str) -> bool:
    pages = planner.pages.get(lang)
    return pages is not None and any(entry.id == HOME_PAGE for entry in pages.entries)


def cards(planner: Planner, lang: str) -> list[Card]:
    """Of every course, and first those that have the language."""
    editions = [nearest_edition(each, lang) for each in planner.catalogue.courses.values()]
    editions.sort(key=lambda edition: edition.lang != lang)
    return [_card(planner, edition) for edition in editions]


def _card(planner: Planner, edition: Edition) -> Card:
    lessons = {entry.id: entry.aliases for entry in edition.entries if entry.kind != "page"}
    return Card(
        id=edition.id,
        lang=edition.lang,
        path=course_path(edition.lang, edition.id),
        title=edition.title,
        description=edition.description,
        languages=edition.languages,
        lessons=lessons,
        minutes=sum(planner.summary(edition, lesson).minutes for lesson in lessons),
        assessment_places=edition.assessment_places,
        exercises={each.id: each.exercises for each in edition.entries if each.exercises},
        is_by_machine=edition.is_by_machine,
    )


def render(renderer: Renderer, job: Job) -> Files:
    paths = {lang: f"{lang}/" for lang in renderer.context.languages}
    if job.subject == "chooser":
        sites = [renderer.site(lang) for lang in paths]
        yield renderer.page(job, "", elsewhere=paths).render("chooser.html", sites=sites)
    elif job.subject == HOME_PAGE:
        text, listed = job.data
        yield render_lesson(renderer, replace(job, data=text), "home.html", cards=listed)
    else:
        page = renderer.page(job, paths[job.lang], elsewhere=paths)
        yield page.render("catalogue.html", cards=job.data)
