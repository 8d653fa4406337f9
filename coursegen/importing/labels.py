"""Where callouts are labelled in English, translators type "Note" in their language as a title.

Here each language has its own labels, and such a title would stop a translation from lining up.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from coursegen.importing.course import Course, Page
from coursegen.importing.markdown.lines import text_of
from coursegen.importing.markdown.parsing import code_lines

_OPENING = re.compile(r"(?P<untitled>[ >]*:::(?P<name>\w+))(?: (?P<title>.*))?")
# A title that is typed this often, where the source has none, says nothing of its callout.
_OFTEN = 3


class _Callout(NamedTuple):
    page: Page
    place: int
    opening: re.Match[str]


def drop_typed_labels(course: Course) -> None:
    sources = {page.name: page for page in course.pages if page.lang == course.source_lang}
    in_source: dict[str, list[_Callout]] = {}
    uses: dict[tuple[str, str], list[_Callout]] = defaultdict(list)
    for page in course.pages:
        if page.lang == course.source_lang or page.name not in sources:
            continue
        if page.name not in in_source:
            in_source[page.name] = _callouts(sources[page.name])
        for callout in _titled_only_here(_callouts(page), in_source[page.name]):
            uses[page.lang, callout.opening[0].strip(" >")].append(callout)
    for callouts in uses.values():
        if len(callouts) >= _OFTEN:
            for page, place, opening in callouts:
                page.body[place] = page.body[place]._replace(text=opening["untitled"])


def _callouts(page: Page) -> list[_Callout]:
    in_code = code_lines(text_of(page.body))
    return [
        _Callout(page, place, opening)
        for place, line in enumerate(page.body)
        if (opening := _OPENING.fullmatch(line.text)) and place not in in_code
    ]


def _titled_only_here(own: list[_Callout], source: list[_Callout]) -> list[_Callout]:
    if len(own) != len(source):
        return []
    pairs = zip(own, source, strict=True)
    return [ours for ours, theirs in pairs if ours.opening["title"] and not theirs.opening["title"]]
