"""The page that an LMS launches, which frames the course's pages and tracks them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import to_builtins

from coursegen.model.digest import digest_of
from coursegen.model.site import FINAL
from coursegen.render.jobs import Files, Job, LinkedUnit
from coursegen.render.planner import Planner
from coursegen.targets.scorm.key import interactions_by_sheet
from coursegen.targets.sheets import unit_ids

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    pages = [path for path in planner.files if path.endswith("/index.html")]
    for edition in planner.editions:
        units = [LinkedUnit(planner.summary(edition, unit).blob) for unit in unit_ids(edition)]
        yield Job("player", edition.lang, edition.id, units=units, data=pages)


def render(renderer: Renderer, job: Job) -> Files:
    yield renderer.page(job, "").render(
        "scorm/player.html",
        plan=_tracking_plan(renderer, job),
        interactions=_interaction_plan(renderer, job),
    )


def _interaction_plan(renderer: Renderer, job: Job) -> dict[str, Any]:
    found = [each for _, on_sheet in interactions_by_sheet(renderer, job) for each in on_sheet]
    for_script = ("id", "key", "question", "weight", "form")
    return {
        "layout": digest_of([(each.key, each.question) for each in found])[:8],
        "interactions": [
            {name: to_builtins(getattr(each, name)) for name in for_script} for each in found
        ],
    }


def _tracking_plan(renderer: Renderer, job: Job) -> dict[str, Any]:
    course = renderer.course(job)
    units = dict(zip(unit_ids(course.edition), job.units, strict=True))
    lessons = []
    for entry in course.sequence:
        quiz = renderer.unit(units[entry.id]).quiz
        tracked = _tracked(entry.id, entry.url, entry.id, *entry.aliases)
        tracked["questions"] = [question.id for question in quiz]
        if any(question.points != 1 for question in quiz):
            tracked["points"] = [question.points for question in quiz]
        lessons.append(tracked | {"exercises": entry.exercises})
    urls = [(FINAL, course.final_url)]
    urls += [(section.id, section.checkpoint_url) for section in course.checkpoints]
    return {
        "home": course.url,
        "pages": job.data,
        "layout": digest_of([(lesson["id"], lesson["questions"]) for lesson in lessons])[:8],
        "exerciseLayout": digest_of([(each["id"], each["exercises"]) for each in lessons])[:8],
        "lessons": lessons,
        "assessments": [_tracked(name, url, f"-/{name}") for name, url in urls if url],
    }


def _tracked(name: str, url: str, *known_as: str) -> dict[str, Any]:
    """A key is a short name for the LMS to store. Earlier ids give further keys."""
    return {"id": name, "url": url, "keys": [digest_of(each)[:8] for each in known_as]}
