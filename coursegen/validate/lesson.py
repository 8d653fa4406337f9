"""Rules for one lesson's record."""

from unicodedata import normalize

from msgspec import UNSET

from coursegen.load.languages import language_code
from coursegen.model.codes import Code
from coursegen.model.document import Document
from coursegen.model.lesson import Heading
from coursegen.model.paths import is_safe_name
from coursegen.model.records import LessonRecord, TocRecord
from coursegen.model.resolved import ResolvedLesson
from coursegen.model.site import Unit
from coursegen.validate.exercise import check_exercise, compare_exercise
from coursegen.validate.quiz import check_quiz, compare_quiz


def check_lesson(lesson: ResolvedLesson, unit: Unit, source: ResolvedLesson | None) -> None:
    record, origin = lesson.record, lesson.origin
    document = origin.document
    stated = (
        ("id", record.id and normalize("NFC", record.id), unit.id),
        ("courseId", record.course_id and normalize("NFC", record.course_id), unit.course),
        ("lang", record.lang and language_code(record.lang), origin.language.code),
    )
    for key, value, from_path in stated:
        if value and value != from_path:
            message = f"'{key}' is '{value}', but the file's path makes it '{from_path}'."
            document.error(
                Code.PATH_MISMATCH, message, (key,), f"Remove '{key}', or move the file."
            )
    if record.html is not None and record.markdown is not None:
        document.error(
            Code.TWO_BODIES,
            "The lesson has two bodies.",
            ("html",),
            "Keep either 'html' or the Markdown.",
        )
    elif record.html is None and record.markdown is None and not (lesson.quiz or lesson.exercise):
        hint = "Add 'html' or 'markdown'. If this file is data, move it into data/ or assets/."
        document.error(Code.MISSING_KEY, "The lesson has no body.", (), hint)
    for index, alias in enumerate(record.aliases):
        if not is_safe_name(alias):
            document.error(
                Code.BAD_VALUE,
                f"'{alias}' cannot be a lesson's id.",
                ("aliases", index),
                "List earlier ids, such as old-name.",
            )
    for key, number in (("words", record.words), ("readMinutes", record.read_minutes)):
        if number is not None and not 0 <= number < 10**9:
            document.error(
                Code.BAD_VALUE, f"'{key}' is out of range.", (key,), "Remove it to have it counted."
            )
    for index, item in enumerate(lesson.further if record.further else []):
        if item.url is None:
            document.error(
                Code.MISSING_KEY, "'url' is missing.", ("further", index), "Add the address."
            )

    check_quiz(lesson.quiz, origin, is_translation=source is not None)
    if lesson.exercise and record.exercise is not UNSET:
        check_exercise(lesson.exercise, origin)
    if source:
        compare_quiz(record.quiz, lesson.quiz, source.quiz, ("quiz",), document)
        if record.exercise is not UNSET:
            compare_exercise(record.exercise, source.exercise, document)
        stated_further = record.further or []
        if len(stated_further) != len(source.further) and any(
            item.url is None for item in stated_further
        ):
            message = f"The translation has {len(stated_further)} links and its source {len(source.further)}"
            hint = "Give each link its 'url', or translate each of the source's."
            document.error(
                Code.TRANSLATION_MISMATCH,
                f"{message}, so addresses cannot be inherited.",
                ("further",),
                hint,
            )
        if _is_blank(record) and not _is_blank(source.record):
            message, hint = (
                "The translation has no body.",
                "Write it, or set 'draft: true' to show the source instead.",
            )
            document.warn(Code.TRANSLATION_MISMATCH, message, (), hint)
        if lesson.kind != source.kind:
            message = f"'kind' is '{lesson.kind}' here and '{source.kind}' in the source."
            document.warn(
                Code.TRANSLATION_MISMATCH, message, ("kind",), "Leave it out to inherit it."
            )


def _is_blank(record: LessonRecord) -> bool:
    return not (record.html or record.markdown or "").strip()


def check_toc(stated: list[TocRecord], headings: list[Heading], document: Document) -> None:
    deepest = max((entry.level for entry in stated), default=2)
    derived = [heading for heading in headings if heading.level <= deepest]
    hint = "Remove 'toc' to have it derived from the headings."
    for index, (entry, heading) in enumerate(zip(stated, derived, strict=False)):
        said = normalize("NFC", entry.id), " ".join(entry.text.split()), entry.level
        if said != (heading.id, heading.text, heading.level):
            message = (
                f"The toc has '{entry.text}' (#{entry.id}, level {entry.level}) "
                f"where the body has '{heading.text}' (#{heading.id}, level {heading.level})."
            )
            document.warn(Code.TOC_DRIFT, message, ("toc", index), hint)
            return
    if len(stated) != len(derived):
        message = f"The toc has {len(stated)} entries, and the body {len(derived)} headings."
        document.warn(Code.TOC_DRIFT, message, ("toc",), hint)
