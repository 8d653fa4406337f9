"""Records in translations.lock the imported translations that line up with their sources."""

from collections import Counter, defaultdict
from difflib import get_close_matches

from coursegen.importing import report
from coursegen.importing.lessons import Lesson
from coursegen.importing.markdown.lines import Line
from coursegen.load.languages import language_code
from coursegen.revisions.lock_editing import LockLine
from coursegen.translation.originals import CourseWork
from coursegen.translation.pairs import SegmentPair, UnitPair
from coursegen.translation.segmenting import segment_text
from coursegen.translation.segmenting.segments import ALT, CAPTION, HEADING, PARAGRAPH, Segment

_PAGES_WITH_A_NOTICE = 3
_TOP = 2  # segments: a title, and what follows it


def find_behind(
    lessons: dict[tuple[str, str], Lesson], source_lang: str, losses: report.Report
) -> dict[tuple[str, str], Lesson]:
    """The translations that do not line up, by language and id. They are reported."""
    behind = {}
    translated = {id_ for lang, id_ in lessons if lang != source_lang}
    segments = {key: _segments(lesson) for key, lesson in lessons.items() if key[1] in translated}
    notices = _notices(segments)
    for (lang, id_), lesson in lessons.items():
        original = lessons.get((source_lang, id_))
        if original is None or original is lesson:
            continue
        own, theirs = segments[lang, id_], segments[source_lang, id_]
        if notices[source_lang].isdisjoint(segment.text for segment in theirs):
            own = _without_notice(own, notices[lang])
        if reason := _difference(lesson, original, _shape(own), _shape(theirs)):
            losses.add(report.BEHIND, Line("", lesson.page.path, 1), f"{lang}/{id_}: {reason}")
            behind[lang, id_] = lesson
        else:
            losses.counts["tracked translation"] += 1
    return behind


def mark_behind(work: CourseWork, behind: dict[tuple[str, str], Lesson]) -> None:
    """Takes what they lack out of their lines in the lock, which makes them outdated there."""
    for original in work.originals():
        for tag in work.course.folders.values():
            lang = language_code(tag)
            if lesson := behind.get((tag, original.id)):
                layouts = work.lock.get(lang, original.id, original.parts).layouts
                work.lock.put(LockLine(lang, original.id))
                unit = UnitPair(work, original, lang, work.language_file(original.id, lang))
                lagging = _lagging_parts(unit, lesson)
                parts = {p.key: p.digest for p in original.parts if p.key not in lagging}
                work.lock.put(LockLine(lang, original.id, parts, layouts=layouts))


def _lagging_parts(unit: UnitPair, lesson: Lesson) -> set[str]:
    """Where no part can be singled out, it is all of them."""
    lagging = {
        pair.part
        for text in unit.texts
        if text.figure is None
        for pair in text.segments
        if pair.counterpart is None or (lesson.page.untranslated and _is_as_source(pair))
    }
    return lagging or {part.key for part in unit.original.parts}


def _is_as_source(pair: SegmentPair) -> bool:
    return pair.source.is_message and pair.translation in ("", pair.source.text)


def _segments(lesson: Lesson) -> list[Segment]:
    """A translator may give a title to a callout, or alt text to a picture, that has none."""
    segments = segment_text(lesson.body, "markdown").segments
    return [segment for segment in segments if segment.kind not in (CAPTION, ALT)]


def _notices(segments: dict[tuple[str, str], list[Segment]]) -> dict[str, set[str]]:
    """By language, what translators say at the top of page after page, such as who they are."""
    openings = Counter(
        (lang, segment.text)
        for (lang, _), own in segments.items()
        for segment in own[:_TOP]
        if segment.kind == PARAGRAPH
    )
    notices = defaultdict(set)
    for (lang, text), count in openings.items():
        if count >= _PAGES_WITH_A_NOTICE:
            notices[lang].add(text)
    return notices


def _without_notice(segments: list[Segment], notices: set[str]) -> list[Segment]:
    """It may be worded a little differently on this page."""
    top = [
        each for each in segments[:_TOP] if not get_close_matches(each.text, notices, cutoff=0.7)
    ]
    return top + segments[_TOP:]


def _shape(segments: list[Segment]) -> str:
    return "".join(segment.kind for segment in segments)


def _difference(lesson: Lesson, original: Lesson, shape: str, source_shape: str) -> str:
    if lesson.page.untranslated:
        return f"{lesson.page.untranslated} of its texts are not translated"
    counts = {
        "headings": (shape.count(HEADING), source_shape.count(HEADING)),
        "questions": (len(lesson.page.quiz), len(original.page.quiz)),
        "blocks": (len(shape), len(source_shape)),
    }
    for what, (own, wanted) in counts.items():
        if own != wanted:
            return f"{what}: {own}, and {wanted} in the source"
    if shape != source_shape:
        return "its blocks are of other kinds than the source's"
    return ""
