"""Drift: a translation whose code differs from its source's, or that lost a section or a figure."""

from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from coursegen.model.codes import Code
from coursegen.model.compiled import CompiledUnit, Listing
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import FieldPath
from coursegen.revisions.skeleton import CodeLine, code_skeleton

_MOST_NAMED = 5

Locate = Callable[[FieldPath, int], int]
"""From a field of the translation, and an offset in it, to a line of its file."""


class _Skeleton(NamedTuple):
    listing: Listing
    lines: list[CodeLine]

    @property
    def meaning(self) -> tuple[str, ...]:
        return tuple(line.meaning for line in self.lines)


def check_drift(source: CompiledUnit, own: CompiledUnit, locate: Locate) -> Iterator[Diagnostic]:
    """Compares a translation with its source."""

    def warning(
        code: Code, message: str, hint: str, line: int = 1, field: str = "body"
    ) -> Diagnostic:
        return Diagnostic(own.path, line, "warning", code, message, field, hint)

    if len(own.headings) < len(source.headings):
        hint = f"Compare its headings with those of {source.path}."
        yield warning(Code.LOST_SECTION, _lost_sections(source, own), hint)
    if own.figures < source.figures:
        message = f"The translation has {own.figures} of its source's {source.figures} figures."
        yield warning(Code.LOST_FIGURE, message, f"Compare it with {source.path}.")
    hint = f"Translate only comments and strings, and copy the rest from {source.path}."
    for field, is_body in (("body", True), ("exercise", False)):
        theirs = [listing for listing in source.listings if listing.is_in_body == is_body]
        ours = [listing for listing in own.listings if listing.is_in_body == is_body]
        # A translation that has no exercise is reported when it is compiled.
        if ours or is_body:
            for message, line in _differences(theirs, ours, locate):
                yield warning(Code.CODE_DRIFT, message, hint, line, field)


def _lost_sections(source: CompiledUnit, own: CompiledUnit) -> str:
    count = len(own.headings)
    wanted = len(source.headings)
    message = f"The translation has {count} of its source's {wanted} sections."
    ids = {heading.id for heading in own.headings}
    lost = [f"'{heading.text}'" for heading in source.headings if heading.id not in ids]
    if len(lost) != wanted - count:
        return message
    names = ", ".join(lost[:_MOST_NAMED])
    if len(lost) > _MOST_NAMED:
        names += " and more"
    return f"{message} It lacks {names}."


def _differences(
    source: list[Listing], own: list[Listing], locate: Locate
) -> Iterator[tuple[str, int]]:
    """A message for each of the source's listings that has no equal, with its line."""
    theirs = _unshared(source, own)
    ours = _unshared(own, source)
    matcher = SequenceMatcher(
        None, [each.meaning for each in theirs], [each.meaning for each in ours], autojunk=False
    )
    for operation, start, end, own_start, own_end in matcher.get_opcodes():
        if operation == "equal":
            continue
        for wanted, found in zip_longest(theirs[start:end], ours[own_start:own_end]):
            if wanted and found:
                yield _first_difference(wanted, found, locate)
            elif wanted:
                yield f"The source's code that starts '{wanted.lines[0].typed[:60]}' is missing.", 1


def _unshared(listings: list[Listing], others: list[Listing]) -> list[_Skeleton]:
    """Reading code is slow, so listings that both sides have letter for letter are passed over."""
    spare = Counter((other.language, other.code) for other in others)
    skeletons = []
    for listing in listings:
        if spare[listing.language, listing.code]:
            spare[listing.language, listing.code] -= 1
        elif lines := code_skeleton(listing.code, listing.language):
            skeletons.append(_Skeleton(listing, lines))
    return skeletons


def _first_difference(source: _Skeleton, own: _Skeleton, locate: Locate) -> tuple[str, int]:
    past_the_end = CodeLine(own.lines[-1].number, "", "")
    pairs = zip_longest(source.lines, own.lines, fillvalue=past_the_end)
    wanted, found = next(pair for pair in pairs if pair[0].meaning != pair[1].meaning)
    line = locate(own.listing.at, own.listing.offset + found.number)
    here = _quoted(found)
    there = _quoted(wanted)
    if here == there:
        return f"In the code, {here} is indented differently.", line
    return f"In the code, {here} stands where the source has {there}.", line


def _quoted(line: CodeLine) -> str:
    if not line.typed:
        return "nothing"
    return f"'{line.typed[:80]}'"
