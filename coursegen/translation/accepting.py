"""Records translations as current."""

from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors
from coursegen.model.site import COURSE_TEXTS
from coursegen.translation.lock import Entry
from coursegen.translation.marks import Trace, Traces
from coursegen.translation.originals import CourseWork, Original
from coursegen.translation.sheets import Pairing


def accept(
    courses: list[CourseWork],
    languages: list[str],
    wanted: list[str],
    diagnostics: list[Diagnostic],
) -> int:
    """The number of translations that were not current before. If a file cannot be read, nothing is recorded."""
    found = [
        _accept(work, original, languages)
        for work in courses
        for original in work.originals(wanted)
    ]
    if has_errors(diagnostics):
        return 0
    if wanted and not any(found):
        raise UsageError(
            f"There is no translation of {', '.join(wanted)} to accept. Drafts do not count."
        )
    for work in courses:
        work.save_lock()
    return sum(map(sum, found))


def _accept(work: CourseWork, original: Original, languages: list[str]) -> list[bool]:
    """For each translation, whether it needed accepting."""
    marks, results = None, []
    for lang in languages:
        own = work.version(original.id, lang) if lang != original.source.lang else None
        if own is None or own.is_draft or not own.data:
            continue
        # A text of course.yaml that the language lacks is still to be translated.
        parts = {
            part.key: part.digest
            for part in original.parts
            if original.id != COURSE_TEXTS or part.key in own.data
        }
        recorded = work.lock.get(lang, original.id, original.parts)
        results.append(
            list(parts.items()) != list((recorded.parts or {}).items()) or recorded.parts is None
        )
        if results[-1]:
            if marks is None:
                pairing = Pairing(work, original, lang, None)
                traces = [(sheet.key, Trace.of(sheet.source)) for sheet in pairing.sheets]
                marks = Traces.stored([*traces, *pairing.fields.traces])
            recorded = Entry(lang, original.id, parts, marks)
        work.lock.put(recorded)
    return results
