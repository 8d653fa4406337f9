"""Works out the notice on a translation whose source has changed since it was accepted."""

import re

from msgspec.structs import replace

from coursegen.load.assets import CourseAssets
from coursegen.load.revision import Part, changes_since, lesson_parts
from coursegen.model.lesson import ChangedSection, Heading, Lesson, Outdated, Text
from coursegen.model.resolved import ResolvedLesson

_NOT_WORDS = re.compile(r"\]\([^()]*\)|<[^<>]*>|&#?\w+;|[\W_]")


class Revision:
    """A compiled source, to which its translations are compared."""

    def __init__(self, source: Lesson, resolved: ResolvedLesson, files: CourseAssets) -> None:
        self._source = source
        self._parts = lesson_parts(resolved.record, files, resolved.origin.folders)

    def with_notice(self, translation: Lesson, recorded: list[dict[str, str]]) -> Lesson:
        changes = min(
            (changes_since(parts, self._parts) for parts in recorded), key=len, default=[]
        )
        if not changes:
            return translation
        changed, under = (
            {change.part for change in changes if change.change != "removed"},
            self._toc_entries(),
        )
        own = _lined_up(self._source.headings, translation.headings)
        sections = {
            heading.id: ChangedSection(
                heading.id,
                Text(own[heading.id], translation.lang)
                if heading.id in own
                else Text(heading.text, self._source.lang),
            )
            for key, heading in under.items()
            if key in changed
        }
        return replace(translation, outdated=Outdated(list(sections.values())))

    def _toc_entries(self) -> dict[str, Heading]:
        """The heading of the toc under which each section falls. A callout's or tab's heading is in no toc."""
        headings, position, under = self._source.headings, -1, {}
        for part in self._parts:
            if part.section:
                following = (
                    index
                    for index in range(position + 1, len(headings))
                    if _is_same(part, headings[index])
                )
                position = next(following, position)
                if position >= 0:
                    under[part.key] = headings[position]
        return under


def _is_same(part: Part, heading: Heading) -> bool:
    assert part.section
    if part.section.typed_id:
        return part.section.typed_id == heading.id
    return bool(part.section.heading) and _NOT_WORDS.sub(
        "", part.section.heading
    ) == _NOT_WORDS.sub("", heading.text)


def _lined_up(source: list[Heading], own: list[Heading]) -> dict[str, str]:
    """The translation's words for each of the source's headings, by id."""
    by_id = {heading.id: heading.text for heading in own}
    if [heading.level for heading in source] == [heading.level for heading in own]:
        known = {heading.id for heading in source}
        return {
            theirs.id: ours.text
            for theirs, ours in zip(source, own, strict=True)
            if ours.id not in known
        } | by_id
    return by_id
