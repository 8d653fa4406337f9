"""Works out the notices on a translation: that it is unfinished, or that its source has changed."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from msgspec.structs import replace

from coursegen.model.compiled import ChangedSection, CompiledUnit, Heading, Outdated, Text
from coursegen.revisions.changes import Change, changes_since, combined, never_finished
from coursegen.revisions.parts import Part

_NOT_WORDS = re.compile(r"\]\([^()]*\)|<[^<>]*>|&#?\w+;|[\W_]")


class Revision:
    """A compiled source and its parts, to which its translations are compared."""

    def __init__(self, source: CompiledUnit, parts: list[Part]) -> None:
        self._source = source
        self._parts = parts

    def changes(self, recorded: list[dict[str, str]]) -> list[Change]:
        """Since the lock's records of a translation, taken together."""
        if not recorded:
            return []
        return changes_since(combined(recorded, self._parts), self._parts)

    def with_notices(
        self, translation: CompiledUnit, changes: list[Change], recorded: list[dict[str, str]]
    ) -> CompiledUnit:
        """What an unfinished translation has never had is no change to the source."""
        untranslated = []
        if translation.is_partial:
            untranslated = never_finished(changes, recorded)
        changes = [each for each in changes if each.part not in untranslated]
        outdated = self._outdated(translation, changes)
        return replace(translation, outdated=outdated, untranslated=untranslated)

    def _outdated(self, translation: CompiledUnit, changes: list[Change]) -> Outdated | None:
        if not changes:
            return None
        changed = {change.part for change in changes if change.change != "removed"}
        translated = _translated_headings(self._source.headings, translation.headings)
        sections = {}
        for key, heading in self._toc_entries.items():
            if key not in changed:
                continue
            title = Text(heading.text, self._source.lang)
            if heading.id in translated:
                title = Text(translated[heading.id], translation.lang)
            sections[heading.id] = ChangedSection(heading.id, title)
        return Outdated(list(sections.values()), [change.part for change in changes])

    @cached_property
    def _toc_entries(self) -> dict[str, Heading]:
        """The toc's heading over each section. A callout's or a tab's heading is in no toc."""
        headings = self._source.headings
        by_id: dict[str, list[int]] = defaultdict(list)
        by_words: dict[str, list[int]] = defaultdict(list)
        for index, heading in enumerate(headings):
            by_id[heading.id].append(index)
            by_words[_NOT_WORDS.sub("", heading.text)].append(index)
        position = -1
        entries = {}
        for part in self._parts:
            if part.section is None:
                continue
            same = []
            if part.section.typed_id:
                same = by_id[part.section.typed_id]
            elif part.section.heading:
                same = by_words[_NOT_WORDS.sub("", part.section.heading)]
            if same and same[-1] > position:
                position = same[bisect_right(same, position)]
            if position >= 0:
                entries[part.key] = headings[position]
        return entries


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
