"""Whether a file in one more language would displace a source, since the first language that has a lesson is that."""

from __future__ import annotations

from coursegen.load.site import folder_order
from coursegen.model.site import Course, Site


def takes_over_course(site: Site, course: Course, lang: str) -> bool:
    return (
        lang not in course.folders
        and not course.settings.source
        and _precedes(site, lang, course.source)
    )


def takes_over_lesson(site: Site, course: Course, lang: str, source: str) -> bool:
    """`source` is the lesson's present one."""
    return source != course.source and (lang == course.source or _precedes(site, lang, source))


def _precedes(site: Site, lang: str, other: str) -> bool:
    """In the site's order of languages, once `lang` is among them."""
    order = list(dict.fromkeys([*site.languages, lang]))
    if not site.settings.languages:
        order.sort(key=folder_order)
    return order.index(lang) < order.index(other)
