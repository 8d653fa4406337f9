"""Tells a lesson's translation from another lesson that only has its file name.

Words are no evidence, so this goes by what a translator leaves alone: ids, code and addresses.
"""

import re
from html import unescape
from typing import NamedTuple

from coursegen.revisions.sections import split_body
from coursegen.translation.originals import LanguageFile
from coursegen.translation.segmenting.segments import landmarks_in

_TAG = re.compile(r"<[^<>]*>")
# Fewer than this may all be lost by chance, as when a link leads to another language's page.
_ENOUGH_LANDMARKS = 3


class _Outline(NamedTuple):
    headings: int
    ids: set[str]
    landmarks: set[str]  # addresses, inline code and lines of code


def is_other_lesson(source: LanguageFile, translation: LanguageFile) -> bool:
    """Whether the translation has a body, and no sign of any of its source's sections."""
    theirs = _outline(source)
    ours = _outline(translation)
    if theirs is None or ours is None or not theirs.headings or theirs.ids & ours.ids:
        return False
    shared = len(theirs.landmarks & ours.landmarks)
    if shared and shared * 3 >= len(theirs.landmarks):
        return False
    # Two lessons on one subject may share an import or a function's name.
    if len(theirs.landmarks) >= _ENOUGH_LANDMARKS and shared * 6 < len(theirs.landmarks):
        return True
    if theirs.ids and ours.ids:
        return True
    fewer, more = sorted((theirs.headings, ours.headings))
    return more > 1 and fewer * 2 <= more


def _outline(file: LanguageFile) -> _Outline | None:
    """None for what has no body, such as a glossary."""
    if not isinstance(file.data, dict):
        return None
    body = file.data.get("html") or file.data.get("markdown") or ""
    if not body.strip():
        return None
    is_html = "html" in file.data
    sections = split_body(body, is_html=is_html)
    landmarks: set[str] = set()
    for section in sections:
        landmarks.update(landmarks_in(section.prose))
        landmarks.update(section.code)
    if is_html:
        landmarks = {unescape(_TAG.sub("", each)) for each in landmarks}
    landmarks = {each.strip() for each in landmarks} - {""}
    ids = {section.typed_id for section in sections if section.typed_id}
    return _Outline(len(sections) - 1, ids, landmarks)
