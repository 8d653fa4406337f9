"""A preview's first stage: the lessons that have just been edited, and the files that they use.

Their outputs plan the same jobs again with all the others, which takes longer than making these.
"""

from collections.abc import Iterator

from coursegen.render.jobs import Job
from coursegen.render.planner import Planner
from coursegen.targets.site.assets import asset_job
from coursegen.targets.site.lesson import has_own_page, lesson_job


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions_and_pages:
        for name, versions in planner.catalogue.versions[edition.id].items():
            summary = versions.shown(edition.lang)
            if not summary or summary.blob not in planner.new_blobs:
                continue
            yield from map(asset_job, summary.assets)
            if versions.is_lesson and has_own_page(edition, name):
                yield lesson_job(planner, edition, name)
