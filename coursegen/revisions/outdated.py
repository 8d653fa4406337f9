"""Works out the notice on a translation whose source has changed since it was accepted."""

import re

from coursegen.model.compiled import ChangedSection, CompiledUnit, Heading, Outdated, Text
from coursegen.revisions.changes import changes_since
from coursegen.revisions.parts import Part
from coursegen.revisions.sections import BodySection

_NOT_WORDS = re.compile(r"\]\([^()]*\)|<[^<>]*>|&#?\w+;|[\W_]")


class Revision:
    """A compiled source and its parts, to which its translations are compared."""

    def __init__(self, source: CompiledUnit, parts: list[Part]) -> None:
        self._source = source
        self._parts = parts

    def notice(self, translation: CompiledUnit, recorded: list[dict[str, str]]) -> Outdated | None:
        """None if any of the lock's records of the translation is current."""
        changes = min((changes_since(parts, self._parts) for parts in recorded), key=len)
        if not changes:
            return None
        changed = {change.part for change in changes if change.change != "removed"}
        translated = _translated_headings(self._source.headings, translation.headings)
        sections = {}
        for key, heading in self._toc_entries().items():
            if key not in changed:
                continue
            title = Text(heading.text, self._source.lang)
            if heading.id in translated:
                title = Text(translated[heading.id], translation.lang)
            sections[heading.id] = ChangedSection(heading.id, title)
        return Outdated(list(sections.values()))

    def _toc_entries(self) -> dict[str, Heading]:
        """The toc's heading over each section. A callout's or a tab's heading is in no toc."""
        headings = self._source.headings
        position = -1
        entries = {}
        for part in self._parts:
            if part.section is None:
                continue
            for index in range(position + 1, len(headings)):
                if _is_same(part.section, headings[index]):
                    position = index
                    break
            if position >= 0:
                entries[part.key] = headings[position]
        return entries


def _is_same(section: BodySection, heading: Heading) -> bool:
    if section.typed_id:
        return section.typed_id == heading.id
    if not section.heading:
        return False
    return _NOT_WORDS.sub("", section.heading) == _NOT_WORDS.sub("", heading.text)


def _translated_headings(source: list[Heading], own: list[Heading]) -> dict[str, str]:
    """The translation's words for each of the source's headings, by id."""
    by_id = {heading.id: heading.text for heading in own}
    if [heading.level for heading in source] != [heading.level for heading in own]:
        return by_id
    source_ids = {heading.id for heading in source}
    by_position = {
        theirs.id: ours.text
        for theirs, ours in zip(source, own, strict=True)
        if ours.id not in source_ids
    }
    return by_position | by_id
