"""The course and language that an export is of."""

from coursegen.load.languages import language_code
from coursegen.model.catalogue import Catalogue, nearest_edition
from coursegen.model.diagnostic import UsageError, suggest
from coursegen.render.target import Scope


def chosen_scope(catalogue: Catalogue, course: str | None, lang: str | None) -> Scope:
    """Either may be left out: for the only course, and for its source language."""
    courses = catalogue.courses
    choices = f"The published courses are: {', '.join(courses) or 'none'}."
    if course is None and len(courses) != 1:
        raise UsageError(f"Choose a course with --course. {choices}")
    if course is None:
        [course] = courses
    if course not in courses:
        raise UsageError(f"There is no course '{course}'. {suggest(course, courses, choices)}")
    editions = courses[course]
    if lang is None:
        return Scope(course, nearest_edition(editions, "").lang)
    if language_code(lang) not in editions:
        languages = ", ".join(editions)
        raise UsageError(f"{course} is not published in '{lang}'. Its languages are: {languages}.")
    return Scope(course, language_code(lang))
