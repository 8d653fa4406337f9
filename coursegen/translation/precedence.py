"""Whether a file in one more language would displace a source.

A lesson's source is in the first language that has it.
"""

from coursegen.load.site import folder_order
from coursegen.model.site import Course, Site


def takes_over_course(site: Site, course: Course, lang: str) -> bool:
    """Whether a first file in `lang` would make that the course's source language."""
    if lang in course.folders or course.settings.source:
        return False
    return _precedes(site, lang, course.source)


def takes_over_lesson(site: Site, course: Course, lang: str, source: str) -> bool:
    """Whether a file in `lang` would become the source of a lesson now written in `source`."""
    if source == course.source:
        return False
    return lang == course.source or _precedes(site, lang, source)


def _precedes(site: Site, lang: str, other: str) -> bool:
    """In the site's order of languages, once `lang` is among them."""
    order = list(dict.fromkeys([*site.languages, lang]))
    if not site.settings.languages:
        order.sort(key=folder_order)
    return order.index(lang) < order.index(other)
