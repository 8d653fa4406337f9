"""Does one piece of work for each course, or for each share of one, in the pipeline's workers."""

from collections.abc import Callable, Sequence
from contextlib import closing
from copy import copy
from functools import partial
from math import ceil
from typing import Any, TypeVar

from msgspec.structs import replace

from coursegen.model.diagnostic import Diagnostic
from coursegen.pipeline.workers import Workers, core_count
from coursegen.translation.originals import CourseWork

R = TypeVar("R")


def for_each_course(
    task: Callable[[CourseWork, Any], R], courses: list[CourseWork], inputs: Sequence[Any]
) -> list[R]:
    """The results of `task` for each course and its input. Of a course, only its files change."""
    jobs = [(_detached(work), each) for work, each in zip(courses, inputs, strict=True)]
    lessons = sum(len(work.units) for work in courses)
    with closing(Workers(core_count())) as workers:
        outcomes = list(workers.map(partial(_run, task), jobs, lessons=lessons))
    for work, (_, diagnostics) in zip(courses, outcomes, strict=True):
        work.diagnostics += diagnostics
    return [result for result, _ in outcomes]


def for_each_share(
    task: Callable[[CourseWork, list[str]], R], courses: list[CourseWork], wanted: list[str]
) -> list[tuple[CourseWork, R]]:
    """Likewise, with the courses cut up so that every core gets some of the `wanted` units.

    A share has its course's lock and files, but only some of its `units`, so it must not be saved.
    """
    chosen = [work.named_units(wanted) for work in courses]
    size = ceil(sum(map(len, chosen)) / core_count()) or 1
    shares = []
    for work, units in zip(courses, chosen, strict=True):
        for start in range(0, len(units), size):
            share = copy(work)
            share.units = units[start : start + size]
            shares.append(share)
    return list(zip(shares, for_each_course(task, shares, [wanted] * len(shares)), strict=True))


def _detached(work: CourseWork) -> CourseWork:
    """Without the site's other courses, which would be sent to a worker with each."""
    detached = copy(work)
    detached.site = replace(work.site, courses={})
    detached.diagnostics = []
    return detached


def _run(
    task: Callable[[CourseWork, Any], R], job: tuple[CourseWork, Any]
) -> tuple[R, list[Diagnostic]]:
    work, given = job
    return task(work, given), work.diagnostics
