"""Records in translations.lock the imported translations that line up with their sources."""

from coursegen.importing import report
from coursegen.importing.lessons import Lesson
from coursegen.importing.markdown.lines import Line
from coursegen.load.languages import language_code
from coursegen.revisions.lock_editing import LockLine
from coursegen.translation.originals import CourseWork
from coursegen.translation.pairs import SegmentPair, UnitPair
from coursegen.translation.segmenting import segment_text
from coursegen.translation.segmenting.segments import CAPTION, HEADING


def find_behind(
    lessons: dict[tuple[str, str], Lesson], source_lang: str, losses: report.Report
) -> dict[tuple[str, str], Lesson]:
    """The translations that do not line up, by language and id. They are reported."""
    behind = {}
    shapes: dict[str, str] = {}
    for (lang, id_), lesson in lessons.items():
        original = lessons.get((source_lang, id_))
        if original is None or original is lesson:
            continue
        if id_ not in shapes:
            shapes[id_] = _shape(original)
        if reason := _difference(lesson, original, shapes[id_]):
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
                work.lock.put(LockLine(lang, original.id))
                unit = UnitPair(work, original, lang, work.language_file(original.id, lang))
                lagging = _lagging_parts(unit, lesson)
                parts = {p.key: p.digest for p in original.parts if p.key not in lagging}
                work.lock.put(LockLine(lang, original.id, parts))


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


def _shape(lesson: Lesson) -> str:
    """A translator may give a title to a callout that has none."""
    return segment_text(lesson.body, "markdown").shape.replace(CAPTION, "")


def _difference(lesson: Lesson, original: Lesson, source_shape: str) -> str:
    if lesson.page.untranslated:
        return f"{lesson.page.untranslated} of its texts are not translated"
    shape = _shape(lesson)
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
