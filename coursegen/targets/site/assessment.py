"""A checkpoint for each section that has one, and a course's final assessment."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.model.paths import extra_path
from coursegen.model.site import ASSESSMENTS, FINAL
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.outline import SectionView
    from coursegen.render.renderer import Renderer
    from coursegen.render.views import CourseView


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions:
        siblings = planner.catalogue.editions[edition.id].values()
        for section in edition.assessment_places:
            shown_in = [other.lang for other in siblings if section in other.assessment_places]
            units = [planner.linked(edition, ASSESSMENTS)]
            data = shown_in, planner.versions(edition, ASSESSMENTS).source_lang
            yield Job("assessment", edition.lang, edition.id, section, units, data)


def render(renderer: Renderer, job: Job) -> Files:
    from coursegen.content.units.assessments import has_part_of

    shown_in, source_lang = job.data
    course = renderer.course(job)
    entries = list(course.by_id.values())
    name = "final"
    section = None
    if job.subject != FINAL:
        name = f"checkpoint/{job.subject}"
        section = next(each for each in course.checkpoints if each.id == job.subject)
        entries = entries[: section.positions.stop]
    paths = {lang: extra_path(lang, job.course, name) for lang in shown_in}
    page = renderer.page(job, paths[job.lang], elsewhere=paths, is_indexed=False)
    html = renderer.resolver(page, job.units[0])
    outdated = html.unit.outdated
    yield page.render(
        "assessment.html",
        html=html,
        lesson=html.unit,
        questions=html.unit.quizzes[job.subject],
        section=section,
        outline=course.outline_around(entries[-1]),
        onward_url=section and _url_after(section, course),
        content_lang=html.lang,
        is_fallback=html.lang.code != job.lang,
        is_outdated=bool(outdated) and has_part_of(job.subject, outdated.parts),
        is_by_machine=html.unit.is_by_machine,
        is_partial=has_part_of(job.subject, html.unit.untranslated),
        source_lang=renderer.context.languages[source_lang],
        original_path=paths.get(source_lang),
    )


def _url_after(section: SectionView, course: CourseView) -> str:
    """The checkpoint of a section around it may come before the next lesson."""
    lessons = course.edition.assessment_places[section.id]
    checkpoints = course.checkpoints_after(lessons)
    urls = [each.checkpoint_url for each in checkpoints[checkpoints.index(section) + 1 :]]
    urls += [entry.url for entry in course.sequence[lessons:]]
    return next(iter(urls), course.final_url or course.url)
