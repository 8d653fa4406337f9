"""Drift: a translation whose code differs from its source's, or that has lost a section or a figure."""

from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.lesson import Lesson, Listing

Skeleton = Callable[[str, str], list[tuple[str, str]]]
"""From code and its language to each line that holds more than words: what it does, and how it was typed."""


def check_drift(
    source: Lesson, own: Lesson, skeleton: Skeleton, find: Callable[[str], int]
) -> Iterator[Diagnostic]:
    """`find` gives the line of some text in the translation's file."""

    def warning(
        code: Code, message: str, hint: str, near: str = "", field: str = "body"
    ) -> Diagnostic:
        return Diagnostic(
            own.path, find(near) if near else 1, "warning", code, message, field, hint
        )

    if len(own.headings) < len(source.headings):
        message = f"The translation has {len(own.headings)} of its source's {len(source.headings)} sections."
        ids = {heading.id for heading in own.headings}
        lost = [f"'{heading.text}'" for heading in source.headings if heading.id not in ids]
        if len(lost) == len(source.headings) - len(own.headings):
            message += f" It lacks {', '.join(lost[:5])}{' and more' * (len(lost) > 5)}."
        yield warning(
            Code.LOST_SECTION, message, f"Compare its headings with those of {source.path}."
        )
    if own.figures < source.figures:
        message = f"The translation has {own.figures} of its source's {source.figures} figures."
        yield warning(Code.LOST_FIGURE, message, f"Compare it with {source.path}.")

    hint = f"Translate only comments and strings, and copy the rest from {source.path}."
    for field, theirs, ours in (
        ("body", source.listings, own.listings),
        ("exercise", _exercise_code(source), _exercise_code(own)),
    ):
        if theirs != ours and (field == "body" or ours):
            for message, near in _differences(theirs, ours, skeleton):
                yield warning(Code.CODE_DRIFT, message, hint, near, field)


def _exercise_code(lesson: Lesson) -> list[Listing]:
    if not (exercise := lesson.exercise):
        return []
    template = "".join(piece if isinstance(piece, str) else "_" for piece in exercise.template)
    programs = [
        *exercise.starter.items(),
        *exercise.solution.items(),
        (exercise.language, template),
    ]
    return [Listing(language, code) for language, code in programs if code]


def _differences(
    source: list[Listing], own: list[Listing], skeleton: Skeleton
) -> Iterator[tuple[str, str]]:
    """A message for each of the source's listings that has no equal, with a line of the translation that is near."""
    shared = Counter(source) & Counter(own)
    theirs, ours = (
        [
            lines
            for item in (Counter(side) - shared).elements()
            if (lines := skeleton(item.code, item.language))
        ]
        for side in (source, own)
    )
    before, after = (
        [tuple(meaning for meaning, _ in lines) for lines in side] for side in (theirs, ours)
    )
    for kind, start, end, own_start, own_end in SequenceMatcher(
        None, before, after, autojunk=False
    ).get_opcodes():
        if kind == "equal":
            continue
        candidates = ours[own_start:own_end]
        for lines in theirs[start:end]:
            if not candidates:
                yield f"The source's code that starts '{lines[0][1][:60]}' is missing.", ""
                continue
            other, nothing = candidates.pop(0), [("", "")]
            for wanted, found in zip(lines + nothing, other + nothing, strict=False):
                if wanted[0] != found[0]:
                    here, there = (
                        f"'{typed[:80]}'" if typed else "nothing" for _, typed in (found, wanted)
                    )
                    verdict = (
                        "is indented differently"
                        if here == there
                        else f"stands where the source has {there}"
                    )
                    yield f"In the code, {here} {verdict}.", found[1] or other[-1][1]
                    break
