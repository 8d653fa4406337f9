"""questions.html, by which a teacher reads the identifiers and letters in an LMS's reports."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.render.jobs import Files, Job, LinkedUnit
from coursegen.render.planner import Planner
from coursegen.targets.scorm.interactions import Interaction, interactions_of
from coursegen.targets.sheets import Sheet, sheets_of, unit_ids

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions:
        units = [LinkedUnit(planner.summary(edition, unit).blob) for unit in unit_ids(edition)]
        yield Job("key", edition.lang, edition.id, units=units)


def render(renderer: Renderer, job: Job) -> Files:
    if sheets := interactions_by_sheet(renderer, job):
        yield renderer.page(job, "questions.html").render("scorm/key.html", sheets=sheets)


def interactions_by_sheet(renderer: Renderer, job: Job) -> list[tuple[Sheet, list[Interaction]]]:
    """Of the pages that have any. The job's units are those of `unit_ids`."""
    edition = renderer.course(job).edition
    units = dict(zip(unit_ids(edition), job.units, strict=True))
    sheets = sheets_of(edition, lambda unit: renderer.unit(units[unit]))
    return [
        (sheet, interactions)
        for sheet in sheets
        if (interactions := list(interactions_of(edition.id, sheet)))
    ]
