"""Records translations as current."""

from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors
from coursegen.model.site import COURSE_TEXTS
from coursegen.revisions.lock_editing import LockLine
from coursegen.translation.marks import Snapshot, Snapshots
from coursegen.translation.originals import CourseWork, LanguageFile, Original
from coursegen.translation.pairs import UnitPair


def accept(
    courses: list[CourseWork],
    languages: list[str],
    wanted: list[str],
    diagnostics: list[Diagnostic],
) -> int:
    """Returns how many translations were not current before.

    If a file cannot be read, nothing is recorded.
    """
    found = 0
    accepted = 0
    for work in courses:
        for original in work.originals(wanted):
            translations = _translations(work, original, languages)
            found += len(translations)
            accepted += _accept(work, original, translations)
    if has_errors(diagnostics):
        return 0
    if wanted and not found:
        names = ", ".join(wanted)
        raise UsageError(f"There is no translation of {names} to accept. Drafts do not count.")
    for work in courses:
        work.save_lock()
    return accepted


def _translations(work: CourseWork, original: Original, languages: list[str]) -> list[LanguageFile]:
    """Those that are published."""
    files = [
        work.language_file(original.id, lang) for lang in languages if lang != original.source.lang
    ]
    return [file for file in files if file and file.data and not file.is_draft]


def _accept(work: CourseWork, original: Original, translations: list[LanguageFile]) -> int:
    """Returns how many of one unit's translations needed accepting."""
    accepted = 0
    snapshots = None  # the same for every language
    for translation in translations:
        parts = _parts_to_record(original, translation)
        line = work.lock.get(translation.lang, original.id, original.parts)
        is_current = line.parts is not None and list(line.parts.items()) == list(parts.items())
        if not is_current:
            if snapshots is None:
                snapshots = _stored_snapshots(UnitPair(work, original, translation.lang, None))
            line = LockLine(translation.lang, original.id, parts, snapshots)
            accepted += 1
        work.lock.put(line)
    return accepted


def _parts_to_record(original: Original, translation: LanguageFile) -> dict[str, str]:
    parts = original.parts
    if original.id == COURSE_TEXTS:
        # A text of course.yaml that the language lacks is still to be translated.
        parts = [part for part in parts if part.key in translation.data]
    return {part.key: part.digest for part in parts}


def _stored_snapshots(unit: UnitPair) -> str:
    of_texts = [(text.key, Snapshot.of(text.source)) for text in unit.texts]
    return Snapshots.stored([*of_texts, *unit.fields.snapshots])
