"""The rules for a lesson's own fields. Its questions and its exercises have theirs."""

from unicodedata import normalize

from coursegen.content.lesson_record import LessonRecord
from coursegen.load.languages import language_code
from coursegen.model.codes import Code
from coursegen.model.compiled import Heading
from coursegen.model.paths import is_safe_name
from coursegen.model.resolved import Resolved
from coursegen.model.site import Unit

LARGEST_COUNT = 10**9


def check_lesson(lesson: Resolved[LessonRecord], unit: Unit, *, has_practice: bool) -> None:
    """A lesson that `has_practice`, a quiz or an exercise, needs no body."""
    record = lesson.record
    _check_names(lesson, unit)
    if record.html is not None and record.markdown is not None:
        hint = "Keep either 'html' or the Markdown."
        lesson.error(Code.TWO_BODIES, "The lesson has two bodies.", hint, "html")
    elif record.html is None and record.markdown is None and not has_practice:
        hint = "Add 'html' or 'markdown'. If this file is data, move it into data/ or assets/."
        lesson.error(Code.MISSING_KEY, "The lesson has no body.", hint)
    for key, number in (("words", record.words), ("readMinutes", record.read_minutes)):
        if number is not None and not 0 <= number < LARGEST_COUNT:
            hint = "Remove it to have it counted."
            lesson.error(Code.BAD_VALUE, f"'{key}' is out of range.", hint, key)
    for index, item in enumerate(record.further or []):
        if item.url is None and lesson.is_own("further"):
            hint = "Add the address."
            lesson.error(Code.MISSING_KEY, "'url' is missing.", hint, "further", index)


def _check_names(lesson: Resolved[LessonRecord], unit: Unit) -> None:
    record = lesson.record
    names = (
        ("id", normalize("NFC", record.id or ""), unit.id),
        ("courseId", normalize("NFC", record.course_id or ""), unit.course),
        ("lang", language_code(record.lang or ""), lesson.place.origin.language.code),
    )
    for key, stated, from_path in names:
        if stated and stated != from_path:
            message = f"'{key}' is '{stated}', but the file's path makes it '{from_path}'."
            lesson.error(Code.PATH_MISMATCH, message, f"Remove '{key}', or move the file.", key)
    for index, alias in enumerate(record.aliases):
        if not is_safe_name(alias):
            message = f"'{alias}' cannot be a lesson's id."
            hint = "List earlier ids, such as old-name."
            lesson.error(Code.BAD_VALUE, message, hint, "aliases", index)


def compare_lesson(own: Resolved[LessonRecord], source: LessonRecord) -> None:
    """Reports where a translation, before it inherits, disagrees with its source."""
    record = own.record
    links = record.further or []
    source_links = source.further or []
    if len(links) != len(source_links) and any(item.url is None for item in links):
        message = (
            f"The translation has {len(links)} links and its source {len(source_links)}, "
            "so addresses cannot be inherited."
        )
        hint = "Give each link its 'url', or translate each of the source's."
        own.error(Code.TRANSLATION_MISMATCH, message, hint, "further")
    if source.body.strip() and not record.body.strip():
        hint = "Write it, or set 'draft: true' to show the source instead."
        own.warn(Code.TRANSLATION_MISMATCH, "The translation has no body.", hint)
    source_kind = source.kind or "lesson"
    if record.kind not in (None, source_kind):
        message = f"'kind' is '{record.kind}' here and '{source_kind}' in the source."
        own.warn(Code.TRANSLATION_MISMATCH, message, "Leave it out to inherit it.", "kind")
    if record.exercise in (None, []) and source.exercise:
        message = "The source has an exercise, and this translation has none."
        hint = "Leave 'exercise' out to inherit it."
        own.warn(Code.TRANSLATION_MISMATCH, message, hint, "exercise")


def check_toc(lesson: Resolved[LessonRecord], headings: list[Heading]) -> None:
    """A stated toc must agree with the headings."""
    stated = lesson.record.toc
    if stated is None:
        return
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
            lesson.warn(Code.TOC_DRIFT, message, hint, "toc", index)
            return
    if len(stated) != len(derived):
        message = f"The toc has {len(stated)} entries, and the body {len(derived)} headings."
        lesson.warn(Code.TOC_DRIFT, message, hint, "toc")
